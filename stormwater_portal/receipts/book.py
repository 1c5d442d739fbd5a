"""The money that came in and went back out, as the clerk matches it to the bank's deposits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Exists, OuterRef, Q, Subquery

from casework.cases.models import Case
from casework.ledger.models import CASH_KINDS, Entries, LedgerEntry, Method, Purpose
from casework.ledger.payers import how_paid, payer_of, with_payers
from casework.people.models import User
from permits.guarantees.models import Instrument, Line, Movement
from standards.guarantee import NOTHING

Kind = LedgerEntry.Kind
WITHHELD = "Withheld"


@dataclass(frozen=True)
class Receipt:
    """Money in is positive. With no `case`, the reader may not see whose it is."""

    pk: int
    day: date
    what: str
    account: str
    purpose: str
    method: str
    amount: Decimal
    case: Case | None = None
    name: str = WITHHELD
    reference: str = ""
    memo: str = ""
    is_refundable: bool = False

    @property
    def is_taken_in(self) -> bool:
        return self.what in ("Payment", "Deposit")

    @property
    def note(self) -> str:
        """The memo, unless it says only how the money came."""
        is_repeated = self.memo.casefold() == f"{self.method} {self.reference}".strip().casefold()
        return "" if is_repeated else self.memo

    @property
    def is_refund(self) -> bool:
        return self.what in ("Refund", "Refund reversed")


@dataclass
class Total:
    received: Decimal = NOTHING
    reversed: Decimal = NOTHING
    refunded: Decimal = NOTHING

    @property
    def net(self) -> Decimal:
        return self.received + self.reversed + self.refunded

    def add(self, receipt: Receipt) -> None:
        if receipt.is_taken_in:
            self.received += receipt.amount
        elif receipt.is_refund:
            self.refunded += receipt.amount
        else:
            self.reversed += receipt.amount


def totals(receipts: Iterable[Receipt], by: Callable[[Receipt], str]) -> list[tuple[str, Total]]:
    found: dict[str, Total] = defaultdict(Total)
    for receipt in receipts:
        found[by(receipt)].add(receipt)
    return sorted(found.items())


def total(receipts: Iterable[Receipt]) -> Total:
    return dict(totals(receipts, lambda receipt: "")).get("", Total())


def entries_between(first: date, last: date) -> Entries:
    """A bond, a draw and a balance from earlier records put nothing in the bank."""
    deposits = Line.objects.filter(
        instrument__kind=Instrument.Kind.CASH,
        movement__kind__in=[Movement.Kind.POSTING, Movement.Kind.REPLACEMENT],
    )
    posted = Q(kind=Kind.POSTING) | Q(reverses__kind=Kind.POSTING)
    paid = Q(kind__in=CASH_KINDS) | Q(reverses__kind__in=CASH_KINDS)
    return LedgerEntry.objects.filter(
        paid | (posted & Q(pk__in=deposits.values("entry"))),
        kind__in=[*CASH_KINDS, Kind.POSTING, Kind.REVERSAL],
        date__range=(first, last),
    ).order_by("date", "pk")


def receipts(entries: Entries, reader: User) -> Iterator[Receipt]:
    """Money on the reader's own cases is counted, or the totals would be wrong, but not named."""
    line = Line.objects.filter(entry=OuterRef("pk"))
    known = entries.annotate(
        is_seen=Exists(Case.objects.for_staff(reader).filter(pk=OuterRef("case"))),
        is_refundable=Exists(LedgerEntry.objects.refundable().filter(pk=OuterRef("pk"))),
        depositor=Subquery(line.values("instrument__posted_by__name")),
        depositors_company=Subquery(line.values("instrument__posted_by__organization")),
        deposit_number=Subquery(line.values("instrument__number")),
    )
    return map(_receipt, with_payers(known).iterator(chunk_size=2000))


def _receipt(entry: Any) -> Receipt:
    first = entry.reverses or entry
    if first.kind == Kind.POSTING:
        what, amount = "Deposit", entry.amount
        name = ", ".join(filter(None, (entry.depositor, entry.depositors_company)))
        method, reference = Method.CHECK.value if entry.deposit_number else "", entry.deposit_number
        memo = entry.memo if entry.reverses else ""
    else:
        what, amount = first.get_kind_display(), -entry.amount
        name, (method, reference), memo = payer_of(first), how_paid(first), entry.memo
    counted = Receipt(
        pk=entry.pk,
        day=entry.date,
        what=f"{what} reversed" if entry.reverses else what,
        account=entry.account,
        purpose=Purpose(entry.purpose).label,
        method=Method(method).label if method else "Not recorded",
        amount=amount,
    )
    if not entry.is_seen:
        return counted
    named = {"case": entry.case, "name": name, "reference": reference, "memo": memo}
    return replace(counted, is_refundable=entry.is_refundable, **named)
