"""Special charges on a parcel's page."""

from collections.abc import Iterator, Set

from casework.land.charges import Charge
from casework.parcels.models import Parcel
from enforcement.recovery.models import SpecialCharge


def charges(parcels: Set[Parcel]) -> Iterator[Charge]:
    for charge in SpecialCharge.objects.standing().filter(parcel__in=parcels).in_full():
        sent = "The county knows whether it is paid." if charge.batch else "It is not yet exported."
        yield Charge(
            "Special charge",
            charge.amount,
            f"Charged to parcel {charge.parcel}. {sent}",
            charge.invoice.work.case,
            f"{charge.year} tax roll",
        )
