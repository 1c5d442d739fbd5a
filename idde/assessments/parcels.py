"""Liens, and cost notices that may become liens, on a parcel's page."""

from collections.abc import Iterator, Set

from casework.land.charges import Charge
from casework.parcels.models import Parcel
from enforcement.recovery.balance import under_live_numbers
from idde.assessments.models import Assessment, Bill
from standards.wording import dollars, in_a_row, long_date


def charges(parcels: Set[Parcel]) -> Iterator[Charge]:
    for lien in Assessment.objects.standing().filter(parcel__in=parcels):
        is_lien = lien.satisfied_on is None
        yield Charge(
            "Special assessment",
            lien.amount if is_lien else lien.levied,
            " ".join(_particulars(lien, parcels)),
            lien.bill.discharge,
            "Lien in force" if is_lien else "Paid and released",
            is_lien,
        )
    unpaid = Bill.objects.cost_notices().unpaid().exclude(mailed_on=None)
    for bill in unpaid.filter(parcels__in=parcels).distinct():
        land = in_a_row(map(str, bill.parcels.all()))
        particulars = f"Billed to {bill.full_name}, for abatement on {land}. {bill.hold}"
        yield Charge(bill.title, bill.owed, particulars, bill.discharge, "Unpaid; no lien yet")


def _particulars(lien: Assessment, parcels: Set[Parcel]) -> Iterator[str]:
    yield (
        f"{dollars(lien.levied)} was levied on parcel {lien.parcel} on "
        f"{long_date(lien.adopted_on)}, by resolution {lien.resolution}."
    )
    if lien.satisfied_on:
        yield f"It was paid on {long_date(lien.satisfied_on)}."
        return
    if lien.paid_in_part:
        yield f"{dollars(lien.paid_in_part)} has been paid."
    for parcel, share in under_live_numbers({lien.parcel: lien.amount}).items():
        if parcel != lien.parcel and parcel in parcels:
            yield f"Parcel {parcel} bears {dollars(share)} of it."
    if lien.sent_on:
        yield f"It went to the county on {long_date(lien.sent_on)}."
