"""Who still owes what on an invoice. Nothing here is stored.

A draw or a payment pays for the work first and for legal costs last, so that legal costs cannot
reach the tax roll by the back door.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from casework.costs.models import Work
from casework.land import shares
from casework.parcels.models import Parcel
from enforcement.recovery.models import Invoice
from standards.guarantee import NOTHING
from standards.money import divide, from_cents

Amounts = dict[Parcel, Decimal]


@dataclass(frozen=True)
class Balance:
    """`parcels` has the live parcels that owe something. Legal costs fall on none of them."""

    parcels: Amounts
    legal: Decimal

    @property
    def chargeable(self) -> Decimal:
        return sum(self.parcels.values(), NOTHING)

    @property
    def total(self) -> Decimal:
        return self.chargeable + self.legal


def to_invoice(work: Work) -> Balance:
    """What an invoice would ask for today."""
    amount = work.total - work.drawn
    legal = min(work.legal_costs, amount)
    parts = shares.apportion(work.case.reread(), amount - legal) if amount > legal else {}
    return Balance({parcel: part for parcel, part in parts.items() if part}, legal)


def owed_on(invoice: Invoice) -> Balance:
    """What is neither paid, forgiven nor on the tax roll."""
    if invoice.canceled_on:
        return Balance({}, NOTHING)
    sums: Amounts = defaultdict(Decimal)
    spare = NOTHING
    for portion in invoice.work.portions.filter(entry__reversal=None).select_related("parcel"):
        if portion.parcel:
            sums[portion.parcel] += from_cents(portion.amount_cents)
        else:
            spare -= from_cents(portion.amount_cents)
    for charge in invoice.charges.standing().select_related("parcel", "entry"):
        sums[charge.parcel] -= charge.amount

    live = under_live_numbers(sums)
    spare -= sum((amount for amount in live.values() if amount < 0), NOTHING)
    owing = {parcel: amount for parcel, amount in live.items() if amount > 0}
    covered = spread(spare, owing)
    left = {parcel: amount - covered.get(parcel, NOTHING) for parcel, amount in owing.items()}
    legal = from_cents(invoice.legal_cents) - (spare - sum(covered.values(), NOTHING))
    return Balance({p: amount for p, amount in left.items() if amount}, max(legal, NOTHING))


def spread(amount: Decimal, owing: Amounts) -> Amounts:
    """As much of an amount as the parcels owe, in proportion to what each owes."""
    usable = min(amount, sum(owing.values(), NOTHING))
    parts = divide(usable, {p: Fraction(owed) for p, owed in owing.items()}) if usable else {}
    return {parcel: part for parcel, part in parts.items() if part}


def under_live_numbers(amounts: Mapping[Parcel, Decimal]) -> Amounts:
    """A retired parcel's amount passes to its successors as its cost share did.

    The splits are taken in the order that they were entered, so each amount is divided once.
    """
    found = dict(amounts)
    while retired := [parcel for parcel in found if parcel.retired_on]:
        parcel = min(retired, key=_retired_by)
        successors = list(parcel.successors.all())
        outlots = list(parcel.successors.filter(outlot_in__isnull=False))
        weights = shares.passed_on({parcel: Fraction(1)}, [parcel], successors, outlots)
        for successor, part in divide(found.pop(parcel), weights).items():
            found[successor] = found.get(successor, NOTHING) + part
    return {parcel: found[parcel] for parcel in sorted(found, key=str)}


def _retired_by(parcel: Parcel) -> int:
    return max(parcel.parent_in.values_list("pk", flat=True), default=0)
