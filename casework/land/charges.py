"""What the Town claims against a parcel, for whoever answers a title search."""

from dataclasses import dataclass
from decimal import Decimal

from casework import registry
from casework.cases.models import Case
from casework.parcels.models import Parcel


@dataclass(frozen=True)
class Charge:
    title: str
    amount: Decimal
    particulars: str
    case: Case
    status: str
    is_lien: bool = False


def charges_on(parcel: Parcel) -> list[Charge]:
    """Those on the parcels from which it was made are found too: they stay with the land."""
    lineage, latest = {parcel}, [parcel]
    while latest := list(Parcel.objects.filter(successors__in=latest).distinct()):
        lineage.update(latest)
    return [charge for find in registry.PARCEL_CHARGES for charge in find(lineage)]
