from __future__ import annotations

from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from casework.documents.models import Upload
from casework.land.models import Ownership
from casework.parcels.models import Parcel
from casework.people.models import User


class Import(models.Model):
    """One file, from its upload to its result. The command adds one only when it has stored it."""

    class State(models.TextChoices):
        CHECKING = "checking", "Being checked"
        CHECKED = "checked", "Not yet imported"
        STORING = "storing", "Being imported"
        DONE = "done", "Imported"
        FAILED = "failed", "Nothing was stored"

    AT_WORK = (State.CHECKING, State.STORING)

    uuid = models.UUIDField(default=uuid4, unique=True)
    kind = models.CharField(max_length=30)
    file_name = models.CharField(max_length=200)
    upload = models.ForeignKey(Upload, models.PROTECT, null=True, related_name="imports")
    user = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Null from the command."
    )
    state = models.CharField(max_length=20, choices=State, default=State.CHECKING)
    turn = models.PositiveIntegerField(
        default=1, help_text="Counts the requests, so that a stale form or worker does nothing."
    )
    asked_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, help_text="When a worker took up this turn.")
    choices = models.JSONField(default=dict, help_text="A `running.Choices`.")
    report = models.JSONField(default=dict, help_text="A `report.Report`, with its lists cut.")
    remarks = models.JSONField(default=list, help_text="Every problem and warning.")
    failure = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["-asked_at", "-pk"]

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.uuid])

    @property
    def is_at_work(self) -> bool:
        return self.state in self.AT_WORK

    @property
    def is_ready(self) -> bool:
        """Its last check found no problem."""
        waits = self.state in {self.State.CHECKED, self.State.FAILED}
        return waits and self.report.get("problem_count") == 0


class FoundOwners(models.QuerySet["FoundOwner"]):
    def unrecorded(self) -> Self:
        """Nobody has been put on record since. If that entry is struck, it is unrecorded again."""
        later = Ownership.objects.current().filter(
            parcel=models.OuterRef("parcel"), place__gt=models.OuterRef("after_place")
        )
        return self.filter(~models.Exists(later), parcel__retired_on=None)

    def waiting(self) -> Self:
        return self.unrecorded().filter(dismissed_on=None)


class FoundOwner(models.Model):
    """Whom a parcel file names as the owner of land with live cases.

    A sale there moves duties and sends letters, and needs the date of the deed, so staff record it.
    """

    parcel = models.OneToOneField(Parcel, models.CASCADE, related_name="+")
    after_place = models.PositiveIntegerField(help_text="The former owner's, in the chain, or 0.")
    former = models.CharField(max_length=310)
    name = models.CharField(max_length=150)
    address = models.TextField(blank=True)
    file_name = models.CharField(max_length=200)
    found_on = models.DateField()
    dismissed_on = models.DateField(null=True)
    dismissed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    objects = FoundOwners.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
