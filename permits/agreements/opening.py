"""Opening an agreement from another case, and finding the one that governs."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import QuerySet

from casework.acts import Act
from casework.cases.models import Case, CaseLink, Party
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from casework.remembering import remembered
from casework.town.models import Town
from permits.agreements.models import Agreement
from permits.agreements.particulars import Facility, Particulars, Person
from permits.construction.models import Permit
from standards.wording import long_date


def in_force_for(permit: Permit) -> Agreement | None:
    """The recorded original. Its `as_amended` has the terms that govern today."""
    standing = standing_for(permit)
    return standing if standing and standing.is_recorded else None


@remembered
def standing_for(permit: Permit) -> Agreement | None:
    """The permit's original agreement, at whatever stage it is."""
    return all_standing(permit).filter(amends=None).first()


def all_standing(permit: Permit) -> QuerySet[Agreement]:
    """With its amendments, and without whatever was canceled."""
    under = Agreement.objects.filter(under_permit=permit)
    return under.exclude(state=Agreement.State.CANCELED).order_by("pk")


def recorded_as(document_number: str) -> Agreement | None:
    recorded = Agreement.objects.filter(state=Agreement.State.RECORDED, amends=None)
    return recorded.filter(document_number=" ".join(document_number.split())).first()


def open_for(act: Act, facilities: Iterable[Facility], *, legal_description: str = "") -> Agreement:
    """Open a draft for `act.case`, such as an older practice that had no permit."""
    particulars = known_of(act.case, facilities, legal_description)
    agreement = begin(act, Agreement(state=Agreement.State.DRAFTED), particulars, act.today)
    act.record("agreement.opened", f"Opened maintenance agreement {agreement.number}.")
    return agreement


def enter_recorded(
    act: Act,
    facilities: Iterable[Facility],
    *,
    document_number: str,
    recorded_on: date,
    uploads: Sequence[Upload] = (),
    under_permit: Permit | None = None,
) -> Agreement:
    """Put on file an agreement that was recorded without the portal. Nobody gets a letter."""
    if recorded_on > act.today:  # It may well be older than the ordinance.
        raise Refused(f"{long_date(recorded_on)} is in the future. Check the year.", "recorded_on")
    agreement = Agreement(
        state=Agreement.State.RECORDED,
        document_number=checked_number(document_number),
        recorded_on=recorded_on,
        under_permit=under_permit,
    )
    land = under_permit.legal_description if under_permit else ""
    begin(act, agreement, known_of(act.case, facilities, land), act.today)
    own = act.on(agreement)
    copies = own.file(uploads, Document.Purpose.AGREEMENT)
    agreement.recorded_copies.set(copies)
    summary = f"recorded on {long_date(recorded_on)} as document {agreement.document_number}."
    own.record(
        "agreement.recorded",
        f"Entered as already {summary}",
        documents=[copy.fingerprint() for copy in copies],
    )
    act.record("agreement.entered", f"Maintenance agreement {agreement.number} was {summary}")
    return agreement


def checked_number(document_number: str) -> str:
    if not (number := " ".join(document_number.split())):
        raise Refused("Enter the document number.", "document_number")
    return number


def begin(act: Act, agreement: Agreement, particulars: Particulars, on: date) -> Agreement:
    """Number and save an agreement or an amendment that follows from `act.case`."""
    relation = CaseLink.Relation.AMENDMENT if agreement.amends else CaseLink.Relation.AGREEMENT
    agreement.open_from(act.case, relation, on)
    agreement.take(particulars)
    if agreement.under_permit:
        agreement.take_plan()
    agreement.save()
    act.on(agreement).record("agreement.opened", f"Opened from {act.case.number}.", on=on)
    return agreement


def known_of(
    case: Case, facilities: Iterable[Facility], legal_description: str = ""
) -> Particulars:
    """A first draft. The responsible party stands in for an owner or maintainer not named."""

    def person(role: Party.Role) -> Person:
        named = case.parties.current().filter(role=role).exclude(address="").last()
        return Person.of(named or case.addressee)

    return Particulars(
        title=case.title,
        address=case.address,
        parcels=tuple(parcel.number for parcel in case.parcels.in_force()),
        legal_description=legal_description,
        owner=person(Party.Role.OWNER),
        maintainer=person(Party.Role.MAINTAINER),
        facilities=tuple(facilities),
        return_address=office_address(case),
        town_signer=usual_signer(case),
    )


def office_address(case: Case) -> str:
    """The original is best returned to the Town, which must know that it was recorded."""
    address = Town.get().address
    return address and "\n".join([case.law.town.name, *address.splitlines()])


def usual_signer(case: Case) -> str:
    director = case.staff(Role.DIRECTOR).filter(groups__name=Role.DIRECTOR).order_by("pk").first()
    return f"{director}, {case.law.town.director_title}" if director else ""
