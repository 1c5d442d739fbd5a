from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Self

from django.db import models

from casework.cases.models import Party
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Stay
from casework.ledger.models import LedgerEntry
from casework.notices.models import Notice
from casework.notices.warnings import BaseWarning
from casework.people.models import User
from idde.discharges.models import Discharge
from standards.money import from_cents
from standards.wording import in_a_sentence, written_date

# Kinds of deadline.
CURE, WAIT = "discharge_cure", "discharge_entry_wait"
# The key, in the profile, of the one demand that is for money.
FINE = "fine"


class WarningGiven(BaseWarning):
    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="warnings")
    asked_by = models.DateField(null=True, blank=True, help_text="A request, and no deadline.")


class Citations(models.QuerySet["Citation"]):
    def unmailed(self) -> Self:
        return self.filter(decision=None, ending="")

    def standing(self) -> Self:
        """Served, and not since withdrawn or undone by the board."""
        return self.filter(decision__isnull=False, ending="")

    def in_force(self) -> Self:
        """Standing against whoever answers for the discharge now."""
        return self.standing().filter(party__until=None)

    def first_served_on(self) -> date | None:
        return self.standing().aggregate(on=models.Min("decision__decided_on"))["on"]

    def in_full(self) -> Self:
        related = self.select_related("party", "cure", "wait", "decision__appeal_deadline")
        return related.prefetch_related("demands", "decision__stays__appeal")


class Citation(models.Model):
    """A notice of violation (§ 266-29). It becomes a `Decision` on the day that it is served."""

    class Ending(models.TextChoices):
        WITHDRAWN = "withdrawn"
        REVERSED = "reversed", "Reversed on appeal"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="citations")
    party = models.ForeignKey(Party, models.PROTECT, related_name="+")
    title = models.CharField(max_length=60)
    section = models.CharField(max_length=60, help_text="The one that was broken.")
    nature = models.TextField()
    officer = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_on = models.DateField()
    set_for = models.DateField(null=True, blank=True, help_text="The deadline in the letter.")
    letter = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="+")
    decision = models.OneToOneField(
        Decision, models.PROTECT, null=True, related_name="discharge_citation"
    )
    cure = models.OneToOneField(
        Deadline, models.PROTECT, null=True, related_name="+", help_text="As it now stands."
    )
    wait = models.OneToOneField(
        Deadline, models.PROTECT, null=True, related_name="+", help_text="After a lost appeal."
    )
    board_terms = models.TextField(blank=True, help_text="How the board modified it.")
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    ended_on = models.DateField(null=True, blank=True)

    objects = Citations.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title} of {written_date(self.served_on or self.signed_on)}"

    @property
    def in_a_sentence(self) -> str:
        return in_a_sentence(self)

    @property
    def served_on(self) -> date | None:
        """The notice's date in law."""
        return self.decision.decided_on if self.decision else None

    @property
    def is_in_force(self) -> bool:
        return bool(self.decision) and not self.ending and self.party.until is None

    @property
    def stays(self) -> list[Stay]:
        return list(self.decision.stays.all()) if self.decision else []

    @property
    def pending_stay(self) -> Stay | None:
        return next((stay for stay in self.stays if not stay.ended_on), None)

    @property
    def owed(self) -> list[Demand]:
        return [demand for demand in self.demands.all() if not demand.outcome]

    @property
    def abates(self) -> bool:
        return any(demand.abates for demand in self.demands.all())

    @property
    def fine(self) -> Demand | None:
        return next((demand for demand in self.demands.all() if demand.key == FINE), None)


class Demands(models.QuerySet["Demand"]):
    def on(self, discharge: Discharge) -> Self:
        return self.filter(citation__in=discharge.citations.in_force())

    def tasks(self) -> Self:
        """All but fines, which only the ledger settles."""
        return self.exclude(key=FINE)

    def owed(self) -> Self:
        return self.filter(outcome="")

    def settled(self) -> Self:
        return self.exclude(outcome="")


class Demand(models.Model):
    """One thing that a notice requires (§ 266-29A)."""

    class Outcome(models.TextChoices):
        MET = "met"
        DROPPED = "dropped", "No longer required"

    citation = models.ForeignKey(Citation, models.PROTECT, related_name="demands")
    key = models.CharField(max_length=30, help_text="In the profile.")
    title = models.CharField(max_length=200)
    section = models.CharField(max_length=60)
    abates = models.BooleanField(help_text="The Town may do it if the party does not.")
    particulars = models.TextField()
    amount_cents = models.PositiveBigIntegerField(default=0, help_text="Of a fine.")
    charge = models.OneToOneField(LedgerEntry, models.PROTECT, null=True, related_name="+")
    credits = models.ManyToManyField(
        LedgerEntry, related_name="fines", help_text="Its party's payments, and what was waived."
    )
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    settled_on = models.DateField(null=True, blank=True)

    objects = Demands.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def amount(self) -> Decimal:
        return from_cents(self.amount_cents)

    def is_owed_on(self, day: date) -> bool:
        return self.settled_on is None or self.settled_on > day

    def settle(self, outcome: str, on: date | None) -> None:
        """With no outcome and no date, it is owed again."""
        self.outcome, self.settled_on = outcome, on
        self.save(update_fields=["outcome", "settled_on"])
