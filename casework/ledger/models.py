from __future__ import annotations

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from casework.cases.models import Case
from standards.money import from_cents
from standards.wording import dollars, short_date


class Purpose(models.TextChoices):
    PERMIT_FEE = "permit_fee", "Permit fee"
    REVIEW_COST = "review_cost", "Review costs"
    FEE_IN_LIEU = "fee_in_lieu", "Fee in lieu"
    CONSTRUCTION_GUARANTEE = "construction_guarantee", "Construction guarantee"
    MAINTENANCE_GUARANTEE = "maintenance_guarantee", "Maintenance guarantee"
    TOWN_WORK = "town_work", "Cost of work"
    EXPOSURE = "exposure", "Possible forfeiture"
    FORFEITURE = "forfeiture"
    PROSECUTION = "prosecution", "Costs of prosecution"
    ABATEMENT = "abatement", "Cost of abatement"
    FINE = "fine"


class Method(models.TextChoices):
    CHECK = "check"
    CASH = "cash"
    CARD = "card"
    TRANSFER = "transfer", "Bank transfer"
    OTHER = "other"


GUARANTEE = "guarantee"
ACCOUNTS = {
    Purpose.PERMIT_FEE: "fee",
    Purpose.FEE_IN_LIEU: "fee",
    Purpose.REVIEW_COST: "cost",
    Purpose.CONSTRUCTION_GUARANTEE: GUARANTEE,
    Purpose.MAINTENANCE_GUARANTEE: GUARANTEE,
    Purpose.TOWN_WORK: "cost",
    Purpose.EXPOSURE: "forfeiture",
    Purpose.FORFEITURE: "forfeiture",
    Purpose.PROSECUTION: "forfeiture",
    Purpose.ABATEMENT: "cost",
    Purpose.FINE: "cost",
}
HELD = [purpose for purpose, account in ACCOUNTS.items() if account == GUARANTEE]
BILLED = [purpose for purpose in Purpose if purpose not in (*HELD, Purpose.EXPOSURE)]


class Entries(models.QuerySet["LedgerEntry"]):
    def bills(self) -> Self:
        """What is owed to the Town and paid to it, as against what it holds or may yet be owed."""
        return self.exclude(account=GUARANTEE).exclude(purpose=Purpose.EXPOSURE)

    def cash(self) -> Self:
        """Payments and refunds, and the reversals of either."""
        return self.filter(models.Q(kind__in=CASH_KINDS) | models.Q(reverses__kind__in=CASH_KINDS))

    def standing(self) -> Self:
        """Neither reversed nor a reversal."""
        # SQLite would take `reverses IS NULL` for a unique key, and read the whole ledger by it.
        return self.filter(reversal=None).exclude(kind=LedgerEntry.Kind.REVERSAL)

    def refundable(self) -> Self:
        """The payments of which some is left to refund."""
        refunds = LedgerEntry.objects.filter(repays=models.OuterRef("pk"), reversal=None)
        sums = refunds.order_by().values("repays").annotate(cents=models.Sum("amount_cents"))
        payments = self.standing().filter(kind=LedgerEntry.Kind.PAYMENT)
        refunded = Coalesce(models.Subquery(sums.values("cents")), 0)
        return payments.alias(net=models.F("amount_cents") + refunded).filter(net__lt=0)

    def balance(self, purpose: Purpose) -> Decimal:
        """What is owed. Below zero, too much was paid."""
        cents = self.filter(purpose=purpose).aggregate(sum=models.Sum("amount_cents"))["sum"]
        return from_cents(cents or 0)

    def balances(self) -> dict[Purpose, Decimal]:
        """What is owed on each kind of bill."""
        sums = (
            self.bills().order_by().values_list("purpose").annotate(sum=models.Sum("amount_cents"))
        )
        return {Purpose(purpose): from_cents(cents) for purpose, cents in sums}

    def levied(self) -> dict[str, str]:
        """By purpose, in words: what was put on the land, and so is no longer in the balance."""
        kinds = (LedgerEntry.Kind.TAX_ROLL, LedgerEntry.Kind.ASSESSMENT)
        undone = {entry.reverses_id for entry in self}
        sums: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        for entry in self:
            if entry.kind in kinds and entry.pk not in undone:
                sums[entry.purpose, entry.get_kind_display().lower()] -= entry.amount
        return {purpose: f"{dollars(total)} {how}" for (purpose, how), total in sums.items()}

    def paid_on(self, purpose: Purpose) -> date | None:
        """The day on which the charges were first covered, by the true dates of the payments.

        A canceled charge covers itself on the day that it was canceled. A refund that uncovers
        them begins the count again, and one of an overpayment changes nothing.
        """
        entries, kind = self.filter(purpose=purpose), LedgerEntry.Kind
        owed = sum(entry.amount_cents for entry in entries.filter(kind=kind.CHARGE))
        moves = entries.filter(models.Q(amount_cents__lt=0) | models.Q(kind=kind.REFUND))
        standing = moves.filter(reversal=None).exclude(reverses__kind=kind.REFUND)
        covered_on = None
        for entry in standing.order_by("date", "pk"):
            owed += entry.amount_cents
            covered_on = (covered_on or entry.date) if owed <= 0 else None
        return covered_on


class LedgerEntry(models.Model):
    """A charge, posting or refund is positive, and a payment, release or draw negative.

    The database refuses to change any of them.
    """

    class Kind(models.TextChoices):
        CHARGE = "charge"
        PAYMENT = "payment"
        REFUND = "refund"
        POSTING = "posting"
        RELEASE = "release"
        DRAW = "draw"
        ACCRUAL = "accrual"
        CREDIT = "credit"
        TAX_ROLL = "tax_roll", "Put on the tax roll"
        ASSESSMENT = "assessment", "Levied as a special assessment"
        REVERSAL = "reversal"

    case = models.ForeignKey(Case, models.PROTECT, related_name="ledger")
    account = models.CharField(max_length=20)
    purpose = models.CharField(max_length=30, choices=Purpose)
    kind = models.CharField(max_length=20, choices=Kind)
    date = models.DateField()
    amount_cents = models.BigIntegerField()
    memo = models.TextField(blank=True)
    name = models.CharField(max_length=200, blank=True, help_text="Who paid, or was paid back.")
    method = models.CharField(max_length=20, choices=Method, blank=True)
    reference = models.CharField(max_length=40, blank=True, help_text="Such as a check's number.")
    repays = models.ForeignKey("self", models.PROTECT, null=True, related_name="refunds")
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    recorded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    recorded_at = models.DateTimeField(default=timezone.now)

    objects = Entries.as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["kind", "date"], name="ledger_kind_date"),
            models.Index(fields=["case", "kind"], name="ledger_case_kind"),
        ]
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        kind, amount = self.get_kind_display(), dollars(abs(self.amount))
        is_verb = self.kind in (self.Kind.TAX_ROLL, self.Kind.ASSESSMENT)
        what = f"{amount} {kind.lower()}" if is_verb else f"{kind} of {amount}"
        memo = f" ({self.memo})" if self.memo else ""
        return f"{what}, {self.get_purpose_display().lower()}, {short_date(self.date)}{memo}"

    @property
    def amount(self) -> Decimal:
        return from_cents(self.amount_cents)

    @property
    def kept(self) -> Decimal:
        """Of a payment, what has not been refunded."""
        return -self.amount - sum(refund.amount for refund in self.refunds.filter(reversal=None))

    @property
    def facts(self) -> dict[str, Any]:
        """What its line in the history keeps, and `verify` holds it to."""
        names = ("purpose", "amount", "memo", "name", "method", "reference")
        return {name: getattr(self, name) for name in names}

    @property
    def particulars(self) -> str:
        how = " ".join(filter(None, (self.get_method_display().lower(), self.reference)))
        return ", ".join(filter(None, (self.name, how, self.memo)))


CASH_KINDS = (LedgerEntry.Kind.PAYMENT, LedgerEntry.Kind.REFUND)


class OpenBalance(models.Model):
    """The sum of a case's entries for one purpose, unless it is zero. See `balances.py`."""

    pk = models.CompositePrimaryKey("case_id", "purpose")
    case = models.ForeignKey(Case, models.DO_NOTHING, related_name="+")
    purpose = models.CharField(max_length=30, choices=Purpose)
    cents = models.BigIntegerField()

    class Meta:
        managed = False

    def __str__(self) -> str:
        return f"{self.get_purpose_display()}: {dollars(from_cents(self.cents))}"


class RefundLetter(models.Model):
    """Ties a refund to its letter, which is written after the entry can no longer change."""

    refund = models.OneToOneField(LedgerEntry, models.PROTECT, related_name="+")
    notice = models.OneToOneField("notices.Notice", models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.refund)
