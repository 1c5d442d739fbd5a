from __future__ import annotations

import secrets
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from casework.documents.models import Document
from casework.parcels.models import Located
from casework.people.models import User
from idde.discharges.models import Discharge


def new_token() -> str:
    return secrets.token_hex(16)


class Reports(models.QuerySet["Report"]):
    def about(self, discharge: Discharge) -> Self:
        """Its own, and those of the duplicates that were merged into it."""
        return self.filter(
            models.Q(discharge=discharge) | models.Q(discharge__merged_into=discharge)
        )


class Report(Located):
    """What one person told the Town. All of it is for staff alone, and none is copied to the case.

    It stays on the case that it opened, even after a merge, so that a merge can be undone.
    """

    class Channel(models.TextChoices):
        WEB = "web", "On the web"
        PHONE = "phone", "By telephone"
        COUNTER = "counter", "In person"
        WRITING = "writing", "By letter or e-mail"

    class Sight(models.TextChoices):
        OIL = "oil", "Oil, fuel or a sheen"
        SEWAGE = "sewage", "Sewage or a bad smell"
        SUDS = "suds", "Suds, paint or colored water"
        MUD = "mud", "Mud or concrete washout"
        DUMPING = "dumping", "Dumping or a blocked ditch or stream"
        PIPE = "pipe", "A pipe or hose running in dry weather"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="reports")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    key = models.UUIDField(null=True, unique=True, help_text="Of the form that sent it.")
    channel = models.CharField(max_length=20, choices=Channel)
    received_on = models.DateField()
    entered_at = models.DateTimeField(default=timezone.now)
    taken_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    address = models.CharField(max_length=200, blank=True)
    sight = models.CharField(max_length=20, choices=Sight, blank=True)
    narrative = models.TextField(blank=True)
    ongoing = models.BooleanField(default=False)
    photos = models.ManyToManyField(Document, related_name="+")
    name = models.CharField(max_length=150, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    email = models.EmailField(blank=True)

    objects = Reports.as_manager()

    class Meta:
        ordering = ["received_on", "pk"]

    def __str__(self) -> str:
        return self.get_sight_display() or "Something else"

    def get_absolute_url(self) -> str:
        return reverse("follow_report", args=[self.token])

    @property
    def link(self) -> str:
        return settings.SITE_URL + self.get_absolute_url()

    @property
    def where(self) -> str:
        return self.address or str(self.place)

    @property
    def handled_as(self) -> Discharge:
        return self.discharge.merged_into or self.discharge
