"""Opening a discharge, however the Town learned of it."""

from datetime import date

from django.utils import timezone

from casework.acts import Act
from casework.cases.models import Case, CaseLink
from casework.people.models import User
from idde.discharges.models import Discharge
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
    discharge.take_number(on or act.today)
    discharge.save()
    if origin:
        discharge.parcels.set(origin.parcels.in_force())
        discharge.links_out.create(relation=CaseLink.Relation.DISCHARGE, target=origin)
    discharge.reindex()
    discharge.save()
    act.record("discharge.opened", "Opened.", on=on)
    return discharge, act
