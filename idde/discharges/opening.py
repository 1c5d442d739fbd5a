"""Opening a discharge, however the Town learned of it."""

from datetime import date
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, can, first_use, official_act
from casework.cases.models import Case, CaseLink
from casework.people.models import STAFF, Role, User
from casework.refusals import Refused
from idde.discharges.models import Discharge, Observation
from standards.places import Place

UNCLASSIFIED = "Possible illicit discharge"


def begin(
    actor: User | None,
    source: Discharge.Source,
    *,
    address: str = "",
    place: Place | None = None,
    on: date | None = None,
    origin: Case | None = None,
) -> tuple[Discharge, Act]:
    """Call inside a transaction, with the actor checked, and save the case after changing it.

    `on` is the day that the Town learned of it, and `origin` a facility or a spill.
    """
    state = Discharge.State.REPORTED
    if source != Discharge.Source.REPORT:
        state = Discharge.State.INVESTIGATING
    discharge = Discharge(
        kind="discharge", state=state, source=source, title=UNCLASSIFIED, address=address
    )
    discharge.place = place
    act = Act(discharge, actor, timezone.localdate())
    discharge.learned_on = on or act.today
    discharge.take_number(discharge.learned_on)
    discharge.save()
    if origin:
        discharge.parcels.set(origin.parcels.in_force())
        discharge.links_out.create(relation=CaseLink.Relation.DISCHARGE, target=origin)
    discharge.reindex()
    discharge.save()
    act.record("discharge.opened", "Opened.", on=on)
    return discharge, act


@transaction.atomic
def open_by_staff(
    user: User, *, address: str, place: Place | None, on: date, seen: str, key: UUID | None = None
) -> Discharge | None:
    """What staff came upon themselves. Gives None if the form's key was already spent."""
    if not user.powers() & STAFF:
        raise PermissionDenied
    if not (address or place):
        raise Refused("Say where it is, or mark it on the map.", "address")
    Act(Discharge(), user, timezone.localdate()).true_date(on, "on")
    if not first_use(key):
        return None
    discharge, _ = begin(user, Discharge.Source.STAFF, address=address, place=place, on=on)
    discharge.observations.create(
        kind=Observation.Kind.SIGHTING,
        observed_on=on,
        observer=str(user),
        where=address or str(place),
        notes=seen,
    )
    return discharge


@official_act(by=Role.REVIEWER, when=can(Discharge.investigate))
def take_up(discharge: Discharge, act: Act) -> None:
    start_investigating(discharge, act)


def start_investigating(discharge: Discharge, act: Act) -> None:
    if discharge.state == Discharge.State.REPORTED:
        discharge.investigate()
        act.record("discharge.taken_up", "Began the investigation.")
