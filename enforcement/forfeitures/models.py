from __future__ import annotations

from decimal import Decimal
from typing import Self

from django.conf import settings
from django.db import models

from casework.documents.models import Document
from casework.ledger.models import LedgerEntry
from casework.notices.models import Notice
from enforcement.violations.models import Violation
from standards.forfeiture import Span
from standards.money import from_cents
from standards.wording import dollars, short_date


class Rate(models.Model):
    """What the Town would ask for each day of a violation. Earlier rates are in its history."""

    violation = models.OneToOneField(Violation, models.PROTECT, related_name="forfeiture_rate")
    daily_cents = models.PositiveIntegerField()
    reason = models.TextField()
    set_on = models.DateField()
    set_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    accrued_on = models.DateField(
        null=True, help_text="When the ledger last agreed. It only spares the sweep some work."
    )

    def __str__(self) -> str:
        return f"{dollars(self.daily)} a day"

    @property
    def daily(self) -> Decimal:
        return from_cents(self.daily_cents)


class Judgments(models.QuerySet["Judgment"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)


class Judgment(models.Model):
    """A court's judgment or a settlement, which fixes the sum for the days that it covers."""

    class Kind(models.TextChoices):
        JUDGMENT = "judgment"
        SETTLEMENT = "settlement"

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="judgments")
    kind = models.CharField(max_length=20, choices=Kind)
    court = models.CharField(max_length=150, blank=True)
    docket = models.CharField("court's case number", max_length=50, blank=True)
    entered_on = models.DateField()
    first_day = models.DateField()
    last_day = models.DateField()
    forfeiture_cents = models.PositiveBigIntegerField()
    prosecution_cents = models.PositiveBigIntegerField()
    pay_by = models.DateField(null=True, blank=True)
    terms = models.TextField(blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    charges = models.ManyToManyField(LedgerEntry, related_name="+")
    letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    struck_on = models.DateField(null=True, blank=True, help_text="Mistaken, or set aside.")
    struck_because = models.TextField(blank=True)

    objects = Judgments.as_manager()

    class Meta:
        ordering = ["first_day", "pk"]

    def __str__(self) -> str:
        return (
            f"{self.get_kind_display()} of {short_date(self.entered_on)} for {dollars(self.total)}"
        )

    @property
    def days(self) -> Span:
        return Span(self.first_day, self.last_day)

    @property
    def forfeiture(self) -> Decimal:
        return from_cents(self.forfeiture_cents)

    @property
    def prosecution(self) -> Decimal:
        return from_cents(self.prosecution_cents)

    @property
    def total(self) -> Decimal:
        return self.forfeiture + self.prosecution
