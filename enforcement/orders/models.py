from __future__ import annotations

from typing import Self

from django.db import models

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.documents.models import Document
from casework.notices.models import Notice
from enforcement.violations.models import Violation
from standards.wording import short_date

# The kind of deadline that a directed repair has.
REPAIR_DUE = "directed_repair"


class Kind(models.TextChoices):
    STOP_WORK = "stop_work", "Stop-work order"
    INTENT = "intent", "Notice of intent to suspend or revoke"
    SUSPENSION = "suspension", "Suspension of the permit"
    REVOCATION = "revocation", "Revocation of the permit"
    REPAIR = "repair", "Order to repair"
    ENTRY = "entry", "Emergency entry"
    REFERRAL = "referral", "Referral for legal proceedings"
    CEASE_AND_DESIST = "cease_and_desist", "Cease-and-desist order"
    INJUNCTION = "injunction"

    @property
    def code(self) -> str:
        """Of its decision and its line in the history."""
        return f"order.{self.value}"


ON_THE_PERMIT = (Kind.SUSPENSION, Kind.REVOCATION)
OF_A_COURT = (Kind.CEASE_AND_DESIST, Kind.INJUNCTION)
# The Town's own decisions, each of which can be appealed.
DECIDED = (Kind.STOP_WORK, *ON_THE_PERMIT, Kind.REPAIR, Kind.ENTRY)
# These bind until they are ended (§ 266-14G). The others record something that happened.
BINDING = (Kind.STOP_WORK, *ON_THE_PERMIT, Kind.REPAIR, *OF_A_COURT)

# Where the profile has the section behind each.
SECTIONS = {
    Kind.STOP_WORK: "stop_work",
    Kind.INTENT: "conditions",
    Kind.SUSPENSION: "conditions",
    Kind.REVOCATION: "revocation",
    Kind.REPAIR: "repair_of_facilities",
    Kind.ENTRY: "emergency_entry",
    Kind.REFERRAL: "referral_to_attorney",
    Kind.CEASE_AND_DESIST: "stop_work",
    Kind.INJUNCTION: "injunction",
}


class Orders(models.QuerySet["Order"]):
    def standing(self, *kinds: Kind) -> Self:
        standing = self.filter(ended_on=None)
        return standing.filter(kind__in=kinds) if kinds else standing

    def in_force(self) -> Self:
        return self.standing(*BINDING)

    def against(self, case: Case) -> Self:
        """Under any violation of that permit or practice."""
        return self.filter(violation__against=case)

    def for_parties(self) -> Self:
        """What the Town asks of its attorney is between the two of them."""
        return self.exclude(kind=Kind.REFERRAL)


class Order(models.Model):
    """A step of enforcement beyond the notice of violation, by the Town or by a court."""

    class Ending(models.TextChoices):
        RETRACTED = "retracted"
        BY_COURT = "by_court", "Ended by a court"
        REVERSED = "reversed", "Reversed on appeal"
        DISMISSED = "dismissed", "Ended with the violation"
        DONE = "done", "Carried out"
        STRUCK = "struck", "Entered in error"

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="orders")
    kind = models.CharField(max_length=20, choices=Kind)
    issued_on = models.DateField()
    grounds = models.TextField(blank=True)
    terms = models.TextField(blank=True, help_text="What it requires, or what was done or asked.")
    release_terms = models.TextField(blank=True, help_text="What will get it retracted.")
    board_terms = models.TextField(blank=True, help_text="How the board modified it.")
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="order")
    letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    documents = models.ManyToManyField(Document, related_name="+")
    deadline = models.ForeignKey(Deadline, models.PROTECT, null=True, related_name="+")
    posted_on = models.DateField(null=True, blank=True, help_text="Of a stop-work placard.")
    not_before = models.DateField(
        null=True, blank=True, help_text="The first day for the step that a notice warns of."
    )
    notified_on = models.DateField(
        null=True, blank=True, help_text="When the written notice that it needed was served."
    )
    court = models.CharField(max_length=150, blank=True)
    docket = models.CharField("court's case number", max_length=50, blank=True)
    ended_on = models.DateField(null=True, blank=True)
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    ended_because = models.TextField(blank=True)

    objects = Orders.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["violation", "kind"],
                condition=models.Q(ended_on=None, kind__in=[Kind.STOP_WORK, *ON_THE_PERMIT]),
                name="one_such_order_in_force",
            )
        ]

    def __str__(self) -> str:
        return f"{self.title}, {short_date(self.issued_on)}"

    @property
    def title(self) -> str:
        return Kind(self.kind).label

    @property
    def in_a_sentence(self) -> str:
        return f"the {self.title.lower()} of {short_date(self.issued_on)}"

    @property
    def section(self) -> str:
        return str(getattr(self.violation.law.sections, SECTIONS[Kind(self.kind)]))

    @property
    def is_in_force(self) -> bool:
        return self.kind in BINDING and not self.ended_on

    @property
    def has_placard(self) -> bool:
        return self.kind == Kind.STOP_WORK and self.is_in_force

    @property
    def is_under_appeal(self) -> bool:
        return bool(self.decision and self.decision.stays.filter(ended_on=None).exists())
