from __future__ import annotations

from typing import Self

from django.db import models
from django.urls import reverse

from casework.parcels.fields import SearchText
from standards.places import Place


class Located(models.Model):
    """Something with a point on the map, if anyone has given one."""

    latitude = models.DecimalField(max_digits=9, decimal_places=6, null=True, blank=True)
    longitude = models.DecimalField(max_digits=9, decimal_places=6, null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def place(self) -> Place | None:
        if self.latitude is None or self.longitude is None:
            return None
        return Place(self.latitude, self.longitude)

    @place.setter
    def place(self, place: Place | None) -> None:
        self.latitude = place.latitude if place else None
        self.longitude = place.longitude if place else None


class Parcels(models.QuerySet["Parcel"]):
    def live(self) -> Self:
        return self.filter(retired_on=None)

    def in_force(self) -> list[Parcel]:
        """These parcels under today's numbers: each retired one gives way to its successors."""
        found: set[Parcel] = set()
        parcels = list(self)
        while parcels:
            found.update(parcel for parcel in parcels if not parcel.retired_on)
            retired = [parcel for parcel in parcels if parcel.retired_on]
            parcels = list(Parcel.objects.filter(predecessors__in=retired).distinct())
        return sorted(found, key=lambda parcel: parcel.number)


class Parcel(Located):
    """A tax parcel. Its number is text, because leading zeros and letters matter."""

    number = models.CharField(max_length=40, unique=True)
    address = models.CharField("site address", max_length=200, blank=True)
    municipality = models.CharField(max_length=100, blank=True, help_text="As the county has it.")
    area_sf = models.DecimalField(max_digits=14, decimal_places=4, null=True, blank=True)
    outline = models.JSONField(null=True, blank=True, help_text="A GeoJSON geometry, in degrees.")
    retired_on = models.DateField(null=True, blank=True, help_text="By a split or a merge.")
    # Only a retired parcel has these, and each was live when it was named, so there is no cycle.
    successors = models.ManyToManyField("self", symmetrical=False, related_name="predecessors")
    search_text = SearchText(of=("number", "address"))

    objects = Parcels.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["latitude", "longitude"], name="parcels_by_place")]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("parcel", args=[self.pk])
