from __future__ import annotations

from typing import ClassVar, Self

from django.db import models

from casework.cases.models import Case, Party
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Stay
from casework.documents.models import Document
from casework.hearings.pleading import Pleading
from casework.people.models import User
from permits.applications.models import Application

COURT_REVIEW = "court_review"


class Appeal(Pleading):
    """An appeal from a decision, or a request for a variance (§ 266-15)."""

    NUMBER_PREFIX = "SWA"

    class Result(models.TextChoices):
        AFFIRMED = "affirm", "Affirmed"
        REVERSED = "reverse", "Reversed"
        MODIFIED = "modify", "Modified"
        REMANDED = "remand", "Remanded"
        LATE = "dismiss_late", "Dismissed as late"
        NO_STANDING = "dismiss_standing", "Dismissed for lack of standing"
        DENIED = "deny", "Variance denied"
        GRANTED = "grant", "Variance granted"

    concerns = models.ForeignKey(
        Case,
        models.PROTECT,
        null=True,
        related_name="appeals",
        help_text="The case appealed, or the application that a variance is for.",
    )
    decision = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="appeals")
    described = models.TextField(blank=True, help_text="A decision that the filer could not find.")
    matched_on = models.DateField(null=True, blank=True, help_text="The clerk looked for it.")
    section = models.CharField(max_length=60, blank=True, help_text="To be varied.")
    standard = models.CharField(max_length=40, blank=True, help_text="If the sheet checks it.")

    as_party = models.ForeignKey(
        Party,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The appellant's place on the case appealed, if they have one.",
    )
    office = models.CharField(max_length=150, blank=True, help_text="Of an officer who appeals.")
    grievance = models.TextField()
    grounds = models.TextField()
    relief = models.TextField()
    exhibits = models.ManyToManyField(Document, related_name="+")

    peril = models.TextField(blank=True, help_text="The facts of a certificate that stands.")
    result = models.CharField(max_length=20, choices=Result, blank=True)
    findings = models.JSONField(default=list, help_text="Each has a `section` and a `text`.")
    to_carry_out = models.BooleanField(default=False, help_text="The Director has yet to.")
    carried_out = models.TextField(blank=True, help_text="How, in the Director's words.")

    # The manager of every case is typed as giving plain cases.
    objects: ClassVar[models.Manager[Appeal]] = models.Manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["pk"]

    def locked(self) -> Self:
        """What a verdict acts on is locked first."""
        if self.concerns:
            lock_with_permit(self.concerns)
        return super().locked()

    @property
    def state_label(self) -> str:
        return self.get_result_display() or self.State(self.state).label

    @property
    def is_variance(self) -> bool:
        return bool(self.section)

    @property
    def noun(self) -> str:
        return "request for a variance" if self.is_variance else "appeal"

    @property
    def relief_label(self) -> str:
        return "Proposed instead" if self.is_variance else "Relief sought"

    @property
    def appellant(self) -> str:
        return self.styled(self.addressee)

    def styled(self, lead: Party) -> str:
        return f"{lead.full_name}, as {self.office}" if self.office else lead.full_name

    def is_brought_by(self, user: User) -> bool:
        return self.addressee.user_id == user.pk

    @property
    def stay(self) -> Stay | None:
        return Stay.objects.filter(appeal=self, decision=self.decision_id).last()

    @property
    def court_review(self) -> Deadline | None:
        return self.deadlines.filter(kind=COURT_REVIEW).last()


class Statement(models.Model):
    """An answer to the appeal, or anything else that a party puts before the board in writing."""

    appeal = models.ForeignKey(Appeal, models.PROTECT, related_name="statements")
    author = models.CharField(max_length=254)
    received_on = models.DateField()
    text = models.TextField()
    exhibits = models.ManyToManyField(Document, related_name="+")

    class Meta:
        ordering = ["received_on", "pk"]

    def __str__(self) -> str:
        return f"Statement of {self.author}"


def lock_with_permit(case: Case) -> Case:
    """In the order that the case's own acts take: an application, and then what it granted."""
    locked = case.locked()
    if isinstance(locked, Application) and (permit := locked.standing_permit):
        permit.locked()
    return locked
