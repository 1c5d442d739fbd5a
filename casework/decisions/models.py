from dataclasses import dataclass
from datetime import date
from typing import Self

from django.conf import settings
from django.db import models

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.people.models import Role
from standards.calendar import Period


@dataclass(frozen=True)
class Recourse:
    """Where a decision can be contested, and for how long. `kind` is that of the deadline."""

    board: Role
    body: str
    period: Period
    section: str
    kind: str = "appeal"
    title: str = "Last day to appeal"
    basis: str = "The decision was made"


class Decision(models.Model):
    """An order, decision or determination of the Town, any of which can be contested."""

    class OnAppeal(models.TextChoices):
        AFFIRMED = "affirmed"
        REVERSED = "reversed"
        MODIFIED = "modified"
        REMANDED = "remanded"

    case = models.ForeignKey(Case, models.PROTECT, related_name="decisions")
    code = models.CharField(max_length=60)
    title = models.CharField(max_length=200)
    section = models.CharField(max_length=60)
    decided_on = models.DateField()
    officer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    reasons = models.JSONField(default=list, help_text="Each has a `section` and a `text`.")
    documents = models.ManyToManyField(Document, related_name="decisions")
    heard_by = models.CharField(
        max_length=20, default=Role.ZONING_BOARD.value, help_text="The role of the board's members."
    )
    appeal_body = models.CharField(max_length=100)
    appeal_deadline = models.OneToOneField(Deadline, models.PROTECT, related_name="decision")
    voided_on = models.DateField(null=True, blank=True)
    on_appeal = models.CharField(max_length=20, choices=OnAppeal, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, {self.decided_on}"

    @property
    def stands(self) -> bool:
        return not self.voided_on and self.on_appeal != self.OnAppeal.REVERSED

    def void(self, on: date) -> None:
        """It was recorded in error, so there is nothing to appeal."""
        self.voided_on = on
        self.save(update_fields=["voided_on"])
        self.appeal_deadline.close(Deadline.Status.VOID, on)


@dataclass(frozen=True)
class Verdict:
    """What a board's written decision does to the decision that was appealed."""

    outcome: Decision.OnAppeal
    terms: str
    filed_on: date
    appeal: Case


class Stays(models.QuerySet["Stay"]):
    def in_force(self) -> Self:
        """A decision that is void or reversed leaves nothing to hold."""
        held = self.filter(ended_on=None, lifted_on=None, decision__voided_on=None)
        return held.exclude(decision__on_appeal=Decision.OnAppeal.REVERSED)

    def on(self, case: Case) -> Self:
        return self.filter(decision__case=case).select_related("decision", "appeal")


class Stay(models.Model):
    """An appeal holds further action on a decision, which itself stands."""

    decision = models.ForeignKey(Decision, models.PROTECT, related_name="stays")
    appeal = models.ForeignKey(Case, models.PROTECT, related_name="+")
    since = models.DateField(help_text="The day that the appeal was filed.")
    lifted_on = models.DateField(null=True, blank=True, help_text="By a certificate of peril.")
    ended_on = models.DateField(null=True, blank=True, help_text="The appeal's own last day.")

    objects = Stays.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Appeal {self.appeal.number} of “{self.decision.title}”"
