from __future__ import annotations

from decimal import Decimal
from typing import Self

from django.db import models

from casework.cases.models import Case
from casework.documents.models import Document
from casework.ledger.models import LedgerEntry
from casework.remembering import remembered
from standards.money import from_cents
from standards.wording import dollars, short_date

# The state of a violation that turned out not to be one, so that nobody owes the cost of it.
DISMISSED = "dismissed"


class Works(models.QuerySet["Work"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def recoverable(self) -> Self:
        return self.standing().exclude(case__state=DISMISSED)

    def with_sums(self) -> Self:
        """For reading only: the totals need no query, and do not see a later entry."""
        standing = LedgerEntry.objects.filter(reversal=None)
        return self.prefetch_related("items", models.Prefetch("recoveries", standing, "_standing"))


class Work(models.Model):
    """Work that the Town did at another's expense, with its detailed accounting (§ 266-14K)."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="works")
    section = models.CharField(max_length=60, help_text="What authorized it.")
    description = models.TextField()
    finished_on = models.DateField()
    documents = models.ManyToManyField(Document, related_name="+")
    recoveries = models.ManyToManyField(
        LedgerEntry, related_name="works", help_text="Entries, on any case, that go toward it."
    )
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = Works.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.description} ({short_date(self.finished_on)}, {dollars(self.total)})"

    @property
    @remembered
    def is_recoverable(self) -> bool:
        return Work.objects.recoverable().filter(pk=self.pk).exists()

    @property
    def total(self) -> Decimal:
        return from_cents(sum(item.amount_cents for item in self.items.all()))

    @property
    def legal_costs(self) -> Decimal:
        legal = (item for item in self.items.all() if item.kind == CostItem.Kind.LEGAL)
        return from_cents(sum(item.amount_cents for item in legal))

    def entered_as(self, *kinds: LedgerEntry.Kind) -> Decimal:
        if (standing := getattr(self, "_standing", None)) is None:
            standing = self.recoveries.filter(reversal=None)
        return from_cents(sum(abs(entry.amount_cents) for entry in standing if entry.kind in kinds))

    @property
    def drawn(self) -> Decimal:
        return self.entered_as(LedgerEntry.Kind.DRAW)

    @property
    def paid(self) -> Decimal:
        return self.entered_as(LedgerEntry.Kind.PAYMENT) - self.entered_as(LedgerEntry.Kind.REFUND)

    @property
    def invoiced(self) -> Decimal:
        return self.entered_as(LedgerEntry.Kind.CHARGE)

    @property
    def recovered(self) -> Decimal:
        """Drawn, paid, put on the tax roll or forgiven. An overpayment does not count."""
        kind = LedgerEntry.Kind
        return min(self.total, self.paid + self.entered_as(kind.DRAW, kind.TAX_ROLL, kind.CREDIT))

    @property
    def unrecovered(self) -> Decimal:
        return self.total - self.recovered

    @property
    def unclaimed(self) -> Decimal:
        """What a guarantee may still be drawn for: neither recovered nor on an invoice."""
        return min(self.unrecovered, self.total - self.drawn - self.invoiced)


class CostItem(models.Model):
    """The database refuses to change one. A mistake is struck with its work, and entered anew."""

    class Kind(models.TextChoices):
        LABOR = "labor"
        EQUIPMENT = "equipment"
        MATERIALS = "materials"
        CONTRACTOR = "contractor"
        ENGINEERING = "engineering"
        SAMPLING = "sampling", "Sampling and monitoring"
        ADMINISTRATION = "administration"
        INTEREST = "interest"
        LEGAL = "legal", "Legal costs"

    work = models.ForeignKey(Work, models.PROTECT, related_name="items")
    kind = models.CharField(max_length=20, choices=Kind)
    description = models.CharField(max_length=200)
    amount_cents = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.description}, {dollars(self.amount)}"

    @property
    def amount(self) -> Decimal:
        return from_cents(self.amount_cents)
