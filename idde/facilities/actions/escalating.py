"""From a failed inspection, a refusal or an unmet requirement to an investigation."""

from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet

from casework.acts import Act, official_act
from casework.cases.investigation import Investigation, name_in_confidence
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.documents.models import Document
from casework.people.models import Role, User
from casework.refusals import Refused
from idde.discharges import opening
from idde.discharges.models import Discharge
from idde.facilities.models import Facility, Refusal, Requirement, Visit, Warrant

AnyGround = Visit | Refusal | Requirement
UNATTENDED = Q(struck_on=None, discharge=None, set_aside_on=None)


def party_of(case: Case) -> tuple[Successor, User | None]:
    """Whoever answers for a case and their account, whether or not they know of the case."""
    party = case.addressee
    if isinstance(case, Investigation) and not case.known_on:
        return Successor(**party.details(), takes_email=case.takes_email), case.account
    return Successor(**party.details(), takes_email=party.takes_email), party.user


def open_discharge_from(
    origin: Case, act: Act, source: Discharge.Source, *, on: date, why: str
) -> tuple[Discharge, Act]:
    """Its party comes along in confidence, and the origin's history tells only staff."""
    place = getattr(origin, "place", None)
    discharge, theirs = opening.begin(
        act.actor, source, address=origin.address, place=place, on=on, origin=origin
    )
    if origin.has_addressee:
        name_in_confidence(discharge, theirs, *party_of(origin))
    discharge.save()
    theirs.record(f"discharge.from_{origin.kind}", f"From {origin.number}. {why}", on=on)
    summary = f"Opened investigation {discharge.number}."
    act.record(f"{origin.kind}.investigated", summary, staff_only=True)
    return discharge, theirs


def grounds(facility: Facility) -> list[AnyGround]:
    """Those from which no investigation has been opened."""
    kinds = (
        facility.visits.standing().filter(passed=False),
        facility.refusals.standing(),
        facility.requirements.overdue().select_related("deadline"),
    )
    return [ground for rows in kinds for ground in rows.filter(discharge=None)]


def _later_visits(than: str) -> Exists:
    visits = Visit.objects.standing().filter(facility=OuterRef("facility"))
    return Exists(visits.filter(inspected_on__gt=OuterRef(than)))


def overdue_requirements() -> QuerySet[Requirement]:
    return Requirement.objects.overdue().filter(UNATTENDED)


def failed_visits() -> QuerySet[Visit]:
    """Until a later inspection takes its place."""
    return Visit.objects.filter(UNATTENDED, ~_later_visits("inspected_on"), passed=False)


def open_refusals() -> QuerySet[Refusal]:
    """Until a warrant is sought and not denied, or staff get in on a later day."""
    sought = Warrant.objects.standing().filter(refusal=OuterRef("pk")).exclude(issued=False)
    return Refusal.objects.filter(UNATTENDED, ~Exists(sought), ~_later_visits("happened_on"))


def unattended(facility: Facility) -> list[AnyGround]:
    """The grounds on which the next move is the Town's."""
    kinds = (failed_visits(), open_refusals(), overdue_requirements())
    return [ground for rows in kinds for ground in rows.filter(facility=facility)]


def _chosen(offered: list[AnyGround], ground: AnyGround) -> AnyGround:
    if ground not in offered:
        raise Refused("That has been settled, or is already being investigated.", "ground")
    return offered[offered.index(ground)]


def _account_of(ground: AnyGround) -> tuple[date, str]:
    match ground:
        case Visit():
            return ground.inspected_on, f"{ground}. {ground.findings}"
        case Refusal():
            return ground.happened_on, f"{ground}. {ground.account}"
        case _:
            return ground.deadline.lapses_on, f"Not met: {ground}."


@official_act(by=Role.REVIEWER, when=lambda facility: bool(grounds(facility)))
def open_discharge(facility: Facility, act: Act, *, ground: AnyGround) -> None:
    ground = _chosen(grounds(facility), ground)
    on, why = _account_of(ground)
    ground.discharge, theirs = open_discharge_from(
        facility, act, Discharge.Source.FACILITY, on=on, why=why
    )
    ground.save()
    if isinstance(ground, Visit):
        photos = [photo.upload for photo in ground.documents.unsealed()]
        theirs.file(photos, Document.Purpose.PHOTO, dated=on)


@official_act(by=Role.REVIEWER, when=lambda facility: bool(unattended(facility)))
def set_aside(facility: Facility, act: Act, *, ground: AnyGround, reason: str) -> None:
    """Take it off the dashboard. An investigation can still be opened from it."""
    ground = _chosen(unattended(facility), ground)
    ground.set_aside_on = act.today
    ground.save()
    act.record("facility.set_aside", f"No further action: {ground}. {reason}", staff_only=True)
