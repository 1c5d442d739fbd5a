"""One year's special charges, and the batches in which they go to the county."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act
from casework.cases.models import Case, YearlyCounter
from casework.costs.stays import stay_on
from casework.formats import Row, Table
from casework.parcels.models import Parcel
from casework.people.models import Role, User
from casework.refusals import Refused
from enforcement.recovery.models import Batch, SpecialCharge
from standards.guarantee import NOTHING
from standards.wording import dollars

COLUMNS = ("line", "parcel", "owner", "code", "amount", "count", "case", "year", "batch", "status")


@dataclass(frozen=True)
class Total:
    """A control total. The one with no code is of all the charges."""

    code: str
    count: int
    amount: Decimal


def totals(charges: Sequence[SpecialCharge]) -> list[Total]:
    codes = sorted({charge.code for charge in charges})
    groups = [(code, [c for c in charges if c.code == code]) for code in codes] + [("", [*charges])]
    return [Total(code, len(of), sum((c.amount for c in of), NOTHING)) for code, of in groups]


def why_held(charge: SpecialCharge) -> str:
    """What keeps a charge out of the next batch, if anything does."""
    invoice = charge.invoice
    if stay := stay_on(invoice.work, invoice.decision):
        return f"{stay} is pending."
    if not invoice.work.is_recoverable:
        return "The violation was dismissed, so its invoice is to be canceled."
    if charge.parcel.retired_on:
        return "The parcel number is retired. Move the charge to the new numbers."
    if SpecialCharge.objects.to_correct().filter(invoice__work=invoice.work).exists():
        return "First tell the county of the canceled charge for the same work."
    return ""


def ready(year: int) -> list[SpecialCharge]:
    waiting = SpecialCharge.objects.unexported().filter(year=year).in_full()
    return [charge for charge in waiting if not why_held(charge)]


def digest(charges: Sequence[SpecialCharge]) -> str:
    return hashlib.sha256(repr([charge.pk for charge in charges]).encode()).hexdigest()


@transaction.atomic
def export(year: int, user: User, *, seen: str | None = None) -> Batch:
    """Close the charges that are ready into a batch. `seen` is the digest of those shown.

    This spans cases, so it is not an official act. It locks as a change to land does: the cases
    in order of primary key, and then the parcels.
    """
    if Role.CLERK not in user.powers():
        raise PermissionDenied
    counters = YearlyCounter.objects.select_for_update()
    counter, _ = counters.get_or_create(prefix="ROLL", year=year)
    waiting = SpecialCharge.objects.unexported().filter(year=year)
    involved = Case.objects.filter(pk__in=waiting.values("invoice__work__case"))
    cases = list(involved.select_for_update().order_by("pk"))
    list(Parcel.objects.select_for_update().filter(pk__in=waiting.values("parcel")))

    charges = [charge for charge in ready(year) if charge.invoice.work.case in cases]
    if not charges:
        raise Refused(f"No new charge is ready for the {year} roll. Earlier batches are below.")
    if seen not in (None, digest(charges)):
        raise Refused("The list changed while you were reading. Check it, and export again.")
    counter.last += 1
    counter.save()
    batch = Batch.objects.create(year=year, number=counter.last, made_by=user)
    for charge in charges:
        charge.exported_owner = charge.owner
        charge.batch = batch
        charge.save(update_fields=["exported_owner", "batch"])
    for case in cases:
        if own := [charge for charge in charges if charge.invoice.work.case == case]:
            text = f"Exported {dollars(totals(own)[-1].amount)} to the tax roll, in batch {batch}."
            act = Act(case, user, timezone.localdate())
            act.record("roll.exported", text, charges=[str(charge) for charge in own])
    return batch


def claim_original(batch: Batch) -> bool:
    """True for the first download, however many are asked for at once."""
    untouched = Batch.objects.filter(pk=batch.pk, downloaded_at=None)
    return bool(untouched.update(downloaded_at=timezone.now()))


def table(batch: Batch, *, copy: bool) -> Table:
    """The batch as it was made, and then its control totals. Every line of a copy says so."""
    charges = list(batch.charges.in_full())
    status, where = "COPY: do not enter again" if copy else "new", (batch.year, str(batch))

    def rows() -> Iterator[Row]:
        for charge in charges:
            note = f"CANCELED {charge.canceled_on}; " if charge.canceled_on else ""
            what = (charge.parcel.number, charge.owner, charge.code, charge.amount)
            yield "charge", *what, None, charge.invoice.work.case.number, *where, note + status
        for total in totals(charges):
            line = "total for code" if total.code else "total"
            yield line, None, None, total.code, total.amount, total.count, None, *where, status

    return Table(COLUMNS, rows)
