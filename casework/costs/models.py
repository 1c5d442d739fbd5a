from __future__ import annotations

from decimal import Decimal
from typing import Self

from django.db import models

from casework.cases.models import Case
from casework.documents.models import Document
from casework.ledger.models import LedgerEntry
from standards.money import from_cents
from standards.wording import dollars


class Works(models.QuerySet["Work"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)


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
        return f"{self.description} ({self.finished_on:%m/%d/%Y}, {dollars(self.total)})"

    @property
    def total(self) -> Decimal:
        return from_cents(sum(item.amount_cents for item in self.items.all()))

    @property
    def recovered(self) -> Decimal:
        standing = self.recoveries.filter(reversal=None)
        return from_cents(sum(abs(entry.amount_cents) for entry in standing))

    @property
    def unrecovered(self) -> Decimal:
        return self.total - self.recovered


class CostItem(models.Model):
    """The database refuses to change one. A mistake is struck with its work, and entered anew."""

    class Kind(models.TextChoices):
        LABOR = "labor"
        EQUIPMENT = "equipment"
        MATERIALS = "materials"
        CONTRACTOR = "contractor"
        ENGINEERING = "engineering"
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
