"""Parcel outlines, which make a map where there is no tile server."""

import math
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import FloatField, Q
from django.db.models.functions import Abs, Cast

from casework.parcels.models import Parcel

MOST = 2_000
# A parcel is found by its point, which may be out of view while its edge is in view. These are
# how far out to look, in degrees: about 350 feet for a lot and half a mile for a farm.
LOT_REACH, FARM_REACH = 0.001, 0.008
LARGEST_LOT_SF = 100_000


@dataclass(frozen=True)
class Box:
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            west, south, east, north = map(float, text.split(","))
        except ValueError:
            west = south = east = north = math.nan
        if not (-180 <= west <= east <= 180 and -90 <= south <= north <= 90):
            raise ValueError("Give bbox as west,south,east,north in degrees.")
        return cls(west, south, east, north)

    def holds(self, reach: float) -> Q:
        return Q(
            latitude__range=(f"{self.south - reach:.6f}", f"{self.north + reach:.6f}"),
            longitude__range=(f"{self.west - reach:.6f}", f"{self.east + reach:.6f}"),
        )


def are_on_record() -> bool:
    return Parcel.objects.live().filter(latitude__isnull=False).exists()


def within(box: Box) -> dict[str, Any]:
    """A GeoJSON collection. If there are too many, it has those nearest the middle, and says so."""
    may_be_large = Q(area_sf=None) | Q(area_sf__gt=LARGEST_LOT_SF)
    near = Parcel.objects.live().filter(box.holds(FARM_REACH), box.holds(LOT_REACH) | may_be_large)
    north = Abs(Cast("latitude", FloatField()) - (box.south + box.north) / 2)
    east = Abs(Cast("longitude", FloatField()) - (box.west + box.east) / 2)
    nearest = near.order_by(north + east).values("pk")[: MOST + 1]
    found = list(Parcel.objects.filter(pk__in=nearest))
    features = [feature(parcel) for parcel in found[:MOST]]
    return {"type": "FeatureCollection", "features": features, "crowded": len(found) > MOST}


def feature(parcel: Parcel) -> dict[str, Any]:
    """Nothing but what the county's own map shows. With no outline, the parcel is its point."""
    place = parcel.place
    point = [float(place.longitude), float(place.latitude)] if place else None
    return {
        "type": "Feature",
        "id": parcel.pk,
        "geometry": parcel.outline or {"type": "Point", "coordinates": point},
        "properties": {"number": parcel.number, "address": parcel.address, "point": point},
    }
