from __future__ import annotations

from typing import Self

from django.db import models

from casework.cases.models import Party
from casework.notices.models import Notice
from idde.citations.models import Citation
from idde.discharges.models import Discharge
from standards.wording import short_date


class Abatements(models.QuerySet["Abatement"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def under_way(self) -> Self:
        return self.standing().filter(finished_on=None)

    def untold(self) -> Self:
        """Done before anyone was known to answer for it."""
        return self.standing().filter(letter__isnull=False, told=None)


class Abatement(models.Model):
    """The Town's own work to end a violation (§§ 266-23, 266-30B and 266-32)."""

    class Ground(models.TextChoices):
        NOTICE = "notice", "Abatement after notice"
        NUISANCE = "nuisance", "Summary abatement of a nuisance"
        SUSPENSION = "suspension", "Emergency steps"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="abatements")
    ground = models.CharField(max_length=20, choices=Ground, default=Ground.NOTICE)
    section = models.CharField(max_length=60, help_text="What authorized it.")
    citation = models.ForeignKey(
        Citation, models.PROTECT, null=True, related_name="abatements", help_text="Left unmet."
    )
    reasons = models.TextField(blank=True, help_text="Why it could not wait.")
    description = models.TextField(help_text="What was done.")
    entered_on = models.DateField()
    finished_on = models.DateField(null=True, blank=True)
    letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    told = models.ForeignKey(Party, models.PROTECT, null=True, related_name="+")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = Abatements.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Abatement begun on {short_date(self.entered_on)}"

    def answers(self, citation: Citation) -> bool:
        """Whether the Town finished this work while that notice was out, on whatever ground."""
        return bool(self.finished_on and self.finished_on >= citation.signed_on)


class EntriesOnLand(models.QuerySet["Entry"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def correctable(self) -> Self:
        """An abatement's first entry stands or falls with it."""
        return self.standing().filter(is_first=False)


class Entry(models.Model):
    """One day's entry on the land and the right by which it was made, or an entry refused."""

    class Access(models.TextChoices):
        CONSENT = "consent", "With consent"
        WARRANT = "warrant", "Under a warrant"
        EMERGENCY = "emergency", "In an emergency"
        REFUSED = "refused", "Entry refused"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="entries")
    abatement = models.ForeignKey(
        Abatement, models.PROTECT, null=True, related_name="entries", help_text="None if refused."
    )
    is_first = models.BooleanField(default=False)
    on = models.DateField()
    access = models.CharField(max_length=20, choices=Access)
    particulars = models.TextField(help_text="Who agreed or refused, which warrant, or the danger.")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = EntriesOnLand.as_manager()

    class Meta:
        ordering = ["on", "pk"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{short_date(self.on)}: {self.get_access_display().lower()}"
