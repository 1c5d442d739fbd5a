"""What may be wrong with a cost notice, for the Director who signs it and the board."""

from casework.land.owners import owner_of
from idde.abatement import gate
from idde.assessments.models import Bill
from standards.wording import long_date


def of_the_work(bill: Bill) -> list[str]:
    """Why the Town may have had no right to do it."""
    found = (doubt for basis in bill.bases.all() for doubt in gate.doubts(basis.abatement))
    return list(dict.fromkeys(found))


def sales(bill: Bill) -> list[str]:
    owners = ((parcel, owner_of(parcel)) for parcel in bill.parcels.in_force())
    return [
        f"{owner} now owns parcel {parcel}. The notice is addressed to {bill.full_name}."
        for parcel, owner in owners
        if owner and owner.full_name.casefold() != bill.full_name.casefold()
    ]


def cautions(bill: Bill) -> list[str]:
    """What the board should know before it acts."""
    found, director = of_the_work(bill), bill.discharge.law.town.director_title
    found += dict.fromkeys(
        f"The {director} kept the cost notice on {long_date(basis.kept_on)}: {basis.kept_because}"
        for basis in bill.bases.all()
        if basis.kept_on
    )
    if missed := bill.missed:
        found.append(f"The cost notice was late: it was due by {long_date(missed.due_on)}.")
    if bill.letter and not bill.received_on:
        to_owner = bill.letter.deliveries.first()
        if to_owner and to_owner.returned_on:
            found.append("The cost notice came back undelivered.")
    return found + sales(bill)
