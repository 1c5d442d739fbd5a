from __future__ import annotations

from datetime import date
from typing import Self

from django.db import models

from casework.cases.models import Party
from casework.costs.models import Work
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices.models import Delivery, Notice
from permits.construction.models import Permit
from standards.guarantee import Guarantee, Part
from standards.wording import dollars, in_a_sentence, short_date

# A kind of deadline: the last day on which an instrument is good.
EXPIRY = "guarantee_expiry"

PURPOSES = {
    Part.CONSTRUCTION: Purpose.CONSTRUCTION_GUARANTEE,
    Part.MAINTENANCE: Purpose.MAINTENANCE_GUARANTEE,
}


class Instrument(models.Model):
    """A deposit, bond or letter of credit. What it secures is the sum of its lines."""

    class Kind(models.TextChoices):
        CASH = "cash", "Cash"
        BOND = "bond", "Bond"
        LETTER_OF_CREDIT = "letter_of_credit", "Letter of credit"

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="instruments")
    kind = models.CharField(max_length=20, choices=Kind)
    issuer = models.CharField(max_length=100, blank=True)
    number = models.CharField(max_length=50, blank=True)
    posted_by = models.ForeignKey(
        Party, models.PROTECT, related_name="+", help_text="To whom it goes back."
    )
    received_on = models.DateField()
    expires_on = models.DateField(null=True, blank=True, help_text="Its last good day, if any.")
    expiry = models.OneToOneField(Deadline, models.PROTECT, null=True, related_name="instrument")
    documents = models.ManyToManyField(Document, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.is_cash:
            check = f", no. {self.number}" if self.number else ""
            return f"Cash deposit of {short_date(self.received_on)}{check}"
        return f"{self.get_kind_display()} {self.number} from {self.issuer}"

    @property
    def is_cash(self) -> bool:
        return self.kind == self.Kind.CASH

    @property
    def in_a_sentence(self) -> str:
        return in_a_sentence(self)

    def expiry_as_of(self, day: date) -> date | None:
        """The date that it bore on that day, before any later renewal."""
        later = (renewal for renewal in self.renewals.all() if renewal.received_on > day)
        return next((renewal.was_expiring_on for renewal in later), self.expires_on)


class Renewal(models.Model):
    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="renewals")
    received_on = models.DateField()
    was_expiring_on = models.DateField()

    class Meta:
        ordering = ["received_on", "pk"]

    def __str__(self) -> str:
        return f"Renewed on {short_date(self.received_on)}"


class Copies(models.QuerySet["Copy"]):
    def waiting(self) -> Self:
        return self.filter(answered_on=None)


class Copy(models.Model):
    """An instrument or a renewal that the holder has sent. It secures nothing until accepted."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="guarantee_copies")
    sent_on = models.DateField()
    remarks = models.TextField(blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    answered_on = models.DateField(null=True, blank=True)
    declined_because = models.TextField(blank=True)

    objects = Copies.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.documents.all()))}, sent on {short_date(self.sent_on)}"


class DefaultNotices(models.QuerySet["DefaultNotice"]):
    def standing(self) -> Self:
        """A notice to a former responsible party is no notice to the present one."""
        return self.filter(withdrawn_on=None, party__until=None)


class DefaultNotice(models.Model):
    """Written notice that the requirements have not been met, which a draw needs (§ 266-12A)."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="default_notices")
    party = models.ForeignKey(Party, models.PROTECT, related_name="+")
    letter = models.OneToOneField(Notice, models.PROTECT, related_name="+")
    failures = models.JSONField()
    cure_by = models.DateField(null=True, blank=True)
    withdrawn_on = models.DateField(null=True, blank=True)

    objects = DefaultNotices.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Notice of {short_date(self.letter.dated)}: {self.failures[0]}"

    @property
    def served_on(self) -> date | None:
        """Where the letter goes on paper, an e-mailed copy does not count."""
        deliveries = list(self.letter.deliveries.all())
        on_paper = [each for each in deliveries if each.method not in Delivery.ELECTRONIC]
        days = (each.served_on for each in on_paper or deliveries)
        return min(filter(None, days), default=None)


class Movements(models.QuerySet["Movement"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)


class Movement(models.Model):
    """One act's entries in the ledger, which stand or are reversed together."""

    class Kind(models.TextChoices):
        POSTING = "posting"
        BROUGHT_IN = "brought_in", "Balance from earlier records"
        REPLACEMENT = "replacement"
        STAGE = "stage", "Release for a stage"
        AS_BUILTS = "as_builts", "Release on as-built drawings"
        HANDOVER = "handover", "Release on handing over maintenance"
        EXCESS = "excess", "Release of more than is required"
        VOID = "void", "Release under a void permit"
        DRAW = "draw"

    DEPOSITS = (Kind.POSTING, Kind.BROUGHT_IN, Kind.REPLACEMENT)
    # Releases that the holder has earned, and so need not post again.
    EARNED = (Kind.STAGE, Kind.AS_BUILTS, Kind.HANDOVER)
    RELEASES = (*EARNED, Kind.EXCESS, Kind.VOID)

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="movements")
    kind = models.CharField(max_length=20, choices=Kind)
    dated = models.DateField()
    memo = models.TextField(blank=True)
    old_id = models.CharField(max_length=60, blank=True, help_text="In the earlier records.")
    work = models.ForeignKey(Work, models.PROTECT, null=True, related_name="draws")
    letter = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="+")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")
    struck_because = models.TextField(blank=True)

    objects = Movements.as_manager()

    class Meta:
        ordering = ["dated", "pk"]

    def __str__(self) -> str:
        amount = dollars(self.amount.total)
        return f"{self.get_kind_display()}, {amount}, {short_date(self.dated)}"

    @property
    def first_lines(self) -> list[Line]:
        """As it was entered, without any reversal."""
        return [line for line in self.lines.all() if not line.entry.reverses_id]

    @property
    def amount(self) -> Guarantee:
        """What came in, or else what went out. Never negative."""
        incoming = [line.change for line in self.first_lines if line.entry.amount > 0]
        return sum(incoming or [-line.change for line in self.first_lines], Guarantee())


class Line(models.Model):
    """Ties a ledger entry to the instrument that it changes."""

    entry = models.OneToOneField(LedgerEntry, models.PROTECT, related_name="+")
    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="lines")
    movement = models.ForeignKey(Movement, models.PROTECT, related_name="lines")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.entry)

    @property
    def part(self) -> Part:
        return next(part for part in Part if PURPOSES[part] == self.entry.purpose)

    @property
    def change(self) -> Guarantee:
        return Guarantee.only(self.part, self.entry.amount)
