from __future__ import annotations

from datetime import date
from typing import Self

from django.db import models
from django_fsm import RETURN_VALUE, transition

from casework.cases.investigation import Investigation
from casework.cases.models import Case, party_to
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Stay
from casework.documents.models import Document
from casework.inspections.models import Inspection
from casework.notices.models import Notice
from casework.notices.warnings import BaseWarning
from casework.people.models import User
from enforcement.violations.hooks import NOTICE
from standards.wording import short_date

# The kind of deadline that a remedial step has.
STEP = "remedial_step"


class Violation(Investigation):
    """Work or runoff that does not comply (§ 266-14), from the day that staff suspect it."""

    NUMBER_PREFIX = "SWV"
    IS_MAPPED = True

    class State(models.TextChoices):
        SUSPECTED = "suspected", "Under investigation"
        CITED = "cited", "Notice issued"
        CORRECTED = "corrected"
        RESOLVED = "resolved", "Closed"
        DISMISSED = "dismissed"

    class Source(models.TextChoices):
        INSPECTION = "inspection", "An inspection"
        COMPLAINT = "complaint", "A complaint"
        OTHER = "other", "Staff saw it, or learned of it another way"

    OPEN = (State.SUSPECTED, State.CITED, State.CORRECTED)
    CONTINUING = (State.SUSPECTED, State.CITED)

    against = models.ForeignKey(
        Case,
        models.PROTECT,
        null=True,
        related_name="violations",
        help_text="A permit or a practice. Null for land that has neither.",
    )
    source = models.CharField(max_length=20, choices=Source, default=Source.OTHER)
    inspection = models.ForeignKey(Inspection, models.PROTECT, null=True, related_name="violations")
    nature = models.TextField()
    initiated_on = models.DateField(null=True, blank=True, help_text="The activity itself began.")
    began_on = models.DateField(help_text="The first day on which it is known to have existed.")
    ended_on = models.DateField(null=True, blank=True, help_text="The last.")
    cited_on = models.DateField(null=True, blank=True, help_text="Its notice was first mailed.")
    closed_on = models.DateField(null=True, blank=True, help_text="Or dismissed.")
    closed_because = models.TextField(blank=True)

    def locked(self) -> Self:
        """What it concerns is locked first, since an order here takes effect there."""
        if self.against:
            self.against.locked()
        return super().locked()

    @classmethod
    def about(cls, user: User) -> models.QuerySet[Self]:
        """Nor do staff see an investigation of a case that they are party to."""
        theirs = models.Q(account=user) | models.Q(against__in=party_to(user))
        return cls._base_manager.filter(theirs)

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def is_continuing(self) -> bool:
        return self.state in self.CONTINUING

    @property
    def predates_article(self) -> bool:
        """§ 266-14A reaches only what was initiated after the article took effect."""
        return self.initiated_on is not None and self.initiated_on <= self.law.town.adopted_on

    @property
    def stay(self) -> Stay | None:
        """The appeal that holds back action on its notice."""
        return Stay.objects.on(self).in_force().filter(decision__code=NOTICE).first()

    @property
    def steps(self) -> Steps:
        """Those of the notices that have been mailed."""
        mailed = Step.objects.filter(citation__violation=self).exclude(deadline=None)
        return mailed.select_related("deadline", "citation")

    @property
    def shares_kept_on(self) -> Case:
        return self.against.reread().shares_kept_on if self.against else self

    @transition("state", source=CONTINUING, target=State.CITED)
    def cite(self, on: date) -> None:
        self.cited_on = self.cited_on or on

    @transition("state", source=OPEN, target=State.CORRECTED)
    def end(self, on: date) -> None:
        self.ended_on = on

    @transition("state", source=State.CORRECTED, target=RETURN_VALUE(*CONTINUING))
    def resume(self) -> str:
        self.ended_on = None
        return self._state_while_open()

    @transition("state", source=State.CORRECTED, target=State.RESOLVED)
    def close(self, on: date, reason: str) -> None:
        self.closed_on, self.closed_because = on, reason

    # The board can reverse a notice after staff have closed the case.
    @transition("state", source=(*OPEN, State.RESOLVED), target=State.DISMISSED)
    def dismiss(self, on: date, reason: str) -> None:
        self.closed_on, self.closed_because = on, reason

    @transition("state", source=(State.RESOLVED, State.DISMISSED), target=RETURN_VALUE(*OPEN))
    def reopen(self) -> str:
        self.closed_on, self.closed_because = None, ""
        return self._state_while_open()

    def _state_while_open(self) -> str:
        if self.ended_on:
            return self.State.CORRECTED
        return self.State.CITED if self.cited_on else self.State.SUSPECTED


class Complaint(models.Model):
    """Who complained, and in what words. Only staff and the attorney's record read this table."""

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="complaints")
    received_on = models.DateField()
    name = models.CharField(max_length=150, blank=True)
    contact = models.CharField(max_length=300, blank=True)
    words = models.TextField()
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    class Meta:
        ordering = ["received_on", "pk"]

    def __str__(self) -> str:
        return f"Complaint of {short_date(self.received_on)}"


class Evidence(models.Model):
    """What someone saw or obtained on one day."""

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="evidence")
    observed_on = models.DateField()
    observer = models.CharField(max_length=254)
    description = models.TextField()
    documents = models.ManyToManyField(Document, related_name="+")
    staff_only = models.BooleanField(default=False)
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    class Meta:
        ordering = ["observed_on", "pk"]
        verbose_name_plural = "evidence"

    def __str__(self) -> str:
        return f"{short_date(self.observed_on)}, {self.observer}: {self.description[:80]}"


class WarningGiven(BaseWarning):
    violation = models.ForeignKey(Violation, models.PROTECT, related_name="warnings")


class Citations(models.QuerySet["Citation"]):
    def unmailed(self) -> Self:
        return self.filter(mailed_on=None, taken_back_on=None)

    def mailed(self) -> Self:
        return self.exclude(mailed_on=None)


class Citation(models.Model):
    """A notice of violation (§ 266-14B). It is signed first, and takes effect when it is mailed."""

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="citations")
    title = models.CharField(max_length=200)
    nature = models.TextField()
    provisions = models.CharField(max_length=300, blank=True, help_text="What is not met.")
    further_actions = models.JSONField(help_text="Each has a `section` and a `text`.")
    amends = models.BooleanField(default=False, help_text="Its steps replace those still owed.")
    officer = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_on = models.DateField()
    letter = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="citation")
    copies = models.ManyToManyField(Notice, related_name="+", help_text="To owners of record.")
    mailed_on = models.DateField(null=True, blank=True, db_index=True)
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="citation")
    taken_back_on = models.DateField(null=True, blank=True)

    objects = Citations.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, signed {short_date(self.signed_on)}"

    @property
    def first_date(self) -> date:
        return min(step.set_for for step in self.steps.all())


class Steps(models.QuerySet["Step"]):
    def owed(self) -> Self:
        return self.filter(outcome="").exclude(deadline=None)

    def to_check(self) -> Self:
        return self.owed().exclude(reported_on=None)

    def undone(self) -> Self:
        return self.owed().filter(reported_on=None)


class Step(models.Model):
    """A remedial action and its date (§ 266-14C). The party reports it, and the Town settles it."""

    class Outcome(models.TextChoices):
        VERIFIED = "verified", "Verified as done"
        DROPPED = "dropped", "No longer required"
        REPLACED = "replaced", "Replaced by an amended notice"
        ENDED = "ended", "Ended with the violation"

    citation = models.ForeignKey(Citation, models.PROTECT, related_name="steps")
    text = models.TextField()
    set_for = models.DateField(help_text="The date in the notice.")
    deadline = models.OneToOneField(
        Deadline, models.PROTECT, null=True, related_name="step", help_text="Once it is mailed."
    )
    reported_on = models.DateField(null=True, blank=True)
    remarks = models.TextField(blank=True, help_text="The party's, on reporting it.")
    photos = models.ManyToManyField(Document, related_name="+")
    rejected_because = models.TextField(blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    settled_on = models.DateField(null=True, blank=True)

    objects = Steps.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def due_on(self) -> date:
        return self.deadline.due_on if self.deadline else self.set_for

    @property
    def is_overdue(self) -> bool:
        lapsed = self.deadline is not None and self.deadline.status == Deadline.Status.LAPSED
        return lapsed and not (self.outcome or self.reported_on)

    def settle(self, outcome: Step.Outcome, on: date) -> None:
        """A date that was missed stays missed."""
        assert self.deadline
        self.outcome, self.settled_on = outcome, on
        self.save()
        if outcome == self.Outcome.VERIFIED and min(self.reported_on or on, on) <= self.due_on:
            self.deadline.close(Deadline.Status.MET, on)
        elif on <= self.due_on:
            self.deadline.close(Deadline.Status.VOID, on)
