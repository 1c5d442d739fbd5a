"""Saying whose land it is, and who answers for it."""

from collections.abc import Sequence

from casework.acts import Act, official_act
from casework.cases.investigation import name_in_confidence
from casework.cases.succession import Successor
from casework.land.fields import on_record
from casework.parcels.models import Parcel
from casework.people.models import Role
from idde.discharges.models import Discharge


@official_act(by=Role.REVIEWER, when=lambda case: case.is_open and not case.has_addressee)
def name_party(
    discharge: Discharge,
    act: Act,
    *,
    successor: Successor,
    site: str,
    parcels: Sequence[Parcel] = (),
) -> None:
    """`site` replaces the address, which until now may have been a reporter's words."""
    discharge.address = site
    discharge.parcels.set(on_record(parcels, "parcels"))
    name_in_confidence(discharge, act, successor, successor.account)
    act.record("discharge.party_named", f"Named {successor.name} as the responsible party.")
