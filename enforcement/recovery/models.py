from __future__ import annotations

from decimal import Decimal
from typing import Self

from django.db import models
from django.utils import timezone

from casework.costs.models import Work
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.land.owners import owner_of
from casework.ledger.models import LedgerEntry
from casework.notices.models import Notice
from casework.parcels.models import Parcel
from casework.people.models import User
from standards.money import from_cents
from standards.wording import dollars

# The kind of an invoice's deadline.
TO_PAY = "work_invoice"


class Invoices(models.QuerySet["Invoice"]):
    def standing(self) -> Self:
        return self.filter(canceled_on=None)


class Invoice(models.Model):
    """The bill for one piece of work, less what a guarantee paid."""

    work = models.ForeignKey(Work, models.PROTECT, related_name="invoices")
    number = models.CharField(max_length=30, unique=True)
    entry = models.OneToOneField(LedgerEntry, models.PROTECT, related_name="+")
    legal_cents = models.PositiveBigIntegerField(help_text="The part that no parcel bears.")
    decision = models.OneToOneField(Decision, models.PROTECT, related_name="+")
    deadline = models.OneToOneField(Deadline, models.PROTECT, related_name="+")
    letter = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="+")
    canceled_on = models.DateField(null=True, blank=True)
    canceled_because = models.TextField(blank=True)

    objects = Invoices.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["work"], condition=models.Q(canceled_on=None), name="one_invoice_for_work"
            )
        ]

    def __str__(self) -> str:
        return f"Invoice {self.number} for {dollars(self.amount)}: {self.work.description}"

    @property
    def amount(self) -> Decimal:
        return self.entry.amount

    @property
    def is_past_due(self) -> bool:
        return timezone.localdate() > self.deadline.due_on


class Portion(models.Model):
    """One parcel's part of an invoice, or of a payment or a reduction, which are negative.

    It hangs from the work, so that a payment outlives a canceled invoice and counts on the next.
    """

    work = models.ForeignKey(Work, models.PROTECT, related_name="portions")
    entry = models.ForeignKey(LedgerEntry, models.PROTECT, related_name="+")
    parcel = models.ForeignKey(
        Parcel, models.PROTECT, null=True, related_name="+", help_text="Null for what is left over."
    )
    amount_cents = models.BigIntegerField()
    earmarked = models.BooleanField(default=False, help_text="It was paid for this parcel alone.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{dollars(abs(from_cents(self.amount_cents)))} of the cost of {self.work}"


class Batch(models.Model):
    """The special charges that went to the county together."""

    year = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    made_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    downloaded_at = models.DateTimeField(null=True, help_text="Every later download is a copy.")

    class Meta:
        ordering = ["year", "number"]
        verbose_name_plural = "batches"
        constraints = [models.UniqueConstraint(fields=["year", "number"], name="one_batch_number")]

    def __str__(self) -> str:
        return f"{self.year}-{self.number}"


class SpecialCharges(models.QuerySet["SpecialCharge"]):
    def standing(self) -> Self:
        return self.filter(canceled_on=None)

    def unexported(self) -> Self:
        return self.standing().filter(batch=None)

    def misnumbered(self) -> Self:
        """The parcel was split or merged before the charge went to the county."""
        return self.unexported().exclude(parcel__retired_on=None)

    def to_correct(self) -> Self:
        """Canceled after the county got it, and the county has not been told."""
        return self.exclude(canceled_on=None).exclude(batch=None).filter(county_told_on=None)

    def in_full(self) -> Self:
        related = self.select_related("entry", "parcel", "batch", "invoice__work__case")
        return related.order_by("parcel__number", "pk")


class SpecialCharge(models.Model):
    """One parcel's delinquent part of an invoice, on one year's tax roll (Wis. Stat. 66.0627)."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="charges")
    entry = models.OneToOneField(LedgerEntry, models.PROTECT, related_name="+")
    parcel = models.ForeignKey(Parcel, models.PROTECT, related_name="special_charges")
    year = models.PositiveSmallIntegerField(db_index=True)
    code = models.CharField(max_length=40)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="charges")
    exported_owner = models.CharField(max_length=310, blank=True)
    canceled_on = models.DateField(null=True, blank=True)
    canceled_because = models.TextField(blank=True)
    county_told_on = models.DateField(null=True, blank=True, help_text="Of the cancellation.")

    objects = SpecialCharges.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{dollars(self.amount)} on parcel {self.parcel}, {self.year} tax roll"

    @property
    def amount(self) -> Decimal:
        return -self.entry.amount

    @property
    def owner(self) -> str:
        """The owner of record today, or as the county was told."""
        return self.exported_owner if self.batch_id else str(owner_of(self.parcel) or "")
