"""Saying whose land it is, and who answers for it."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.investigation import name_in_confidence, rename
from casework.cases.succession import Successor
from casework.land.fields import on_record
from casework.notices import certified
from casework.notices.models import Notice
from casework.parcels.models import Parcel
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from idde.discharges import hooks
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.places import Place


def is_sought(discharge: Discharge) -> bool:
    return discharge.is_open and not (discharge.has_addressee or discharge.untraced_because)


def can_be_named(discharge: Discharge) -> bool:
    """After closing, only where there is a cost for them to bear."""
    matters = discharge.is_open or bool(hooks.abatements(discharge)) or discharge.works.exists()
    return matters and not discharge.has_addressee


@official_act(by=Role.REVIEWER, when=can_be_named)
def name_party(
    discharge: Discharge,
    act: Act,
    *,
    successor: Successor,
    site: str,
    parcels: Sequence[Parcel] = (),
) -> None:
    """`site` replaces the address, which until now may have been a reporter's words."""
    discharge.address, discharge.untraced_because = site, ""
    discharge.parcels.set(on_record(parcels, "parcels"))
    name_in_confidence(discharge, act, successor, successor.account)
    mind_the_reporter(discharge, act, site)
    # For staff only, since the one who reads the case in the end may be someone else.
    summary = f"Named {successor.name} as the responsible party."
    act.record("discharge.party_named", summary, staff_only=True)


@official_act(by=Role.REVIEWER, when=is_sought)
def leave_unnamed(discharge: Discharge, act: Act, *, reason: str) -> None:
    """Whoever dumped something in the night may never be found. Naming a party undoes this."""
    discharge.untraced_because = reason
    summary = f"No responsible party can be found. {reason}"
    act.record("discharge.party_unknown", summary, staff_only=True)


@official_act(by=Role.REVIEWER, when=lambda discharge: discharge.has_addressee)
def correct_party(
    discharge: Discharge, act: Act, *, successor: Successor, same: bool, reason: str
) -> None:
    """Open after closing too, since the notice of a cost may still have to reach them."""
    if discharge.notices.held(Notice.Hold.MAILING) or certified.on(discharge).unmailed():
        raise Refused("A signed notice is waiting. Record its mailing, or take it back, first.")
    mind_the_reporter(discharge, act, reason)
    if not same:
        _release(discharge, act)
    rename(discharge, act, successor, same=same, reason=reason)
    if not same:
        for after in hooks.AFTER_NEW_PARTY:
            after(discharge, act)


def _release(discharge: Discharge, act: Act) -> None:
    """Nothing that was asked of one party passes to the next."""
    ended = [release(discharge, act) for release in hooks.BEFORE_NEW_PARTY]
    if any(ended) and Role.DIRECTOR not in discharge.roles_of(act.officer):
        raise Refused(
            f"That would end what was required of {discharge.addressee.full_name}, so only the "
            f"{discharge.law.town.director_title} or a designee can do it."
        )


@official_act(by=STAFF, when=lambda discharge: discharge.state != Discharge.State.MERGED)
def correct_place(
    discharge: Discharge,
    act: Act,
    *,
    address: str,
    place: Place | None,
    parcels: Sequence[Parcel],
    reason: str = "",
) -> None:
    if not address and (discharge.has_addressee or not place):
        raise Refused("Enter an address, or say where it is.", "address")
    was = _whereabouts(discharge)
    discharge.address, discharge.place = address, place
    discharge.parcels.set(on_record(parcels, "parcels"))
    if (now := _whereabouts(discharge)) == was:
        raise Refused("Nothing differs from the place as it stands.")
    if now["parcels"] != was["parcels"] and is_charged(discharge):
        act.warn("A notice or a cost that is already entered stays with the parcels that it named.")
    discharge.reindex()
    mind_the_reporter(discharge, act, address)
    # For staff only, since what is being taken out may be a reporter's words.
    summary = f"Corrected the place. {reason}".strip()
    act.record("discharge.place_corrected", summary, staff_only=True, former=was, corrected=now)


def is_charged(discharge: Discharge) -> bool:
    return discharge.decisions.exists() or discharge.works.exists()


def _whereabouts(discharge: Discharge) -> dict[str, object]:
    parcels = [parcel.number for parcel in discharge.parcels.all()]
    return {"address": discharge.address, "place": str(discharge.place or ""), "parcels": parcels}


def land_sold(discharge: Discharge, act: Act, parcel: Parcel, buyer: Successor, on: date) -> None:
    """A sale does not say who did it, so staff decide whether the buyer now answers for it."""
    if not discharge.is_open:
        return
    summary = f"Parcel {parcel} passed to {buyer.name}."
    act.record("discharge.land_sold", summary, on=on, staff_only=True)
    if discharge.has_addressee and not discharge.addressee.goes_by(buyer.name, buyer.organization):
        advice = (
            f"{discharge.number} is open on parcel {parcel}, and {discharge.addressee.full_name} "
            f"stays its responsible party. If {buyer.name} now answers for it, correct the party."
        )
        act.email_staff("The land was sold", advice, Role.REVIEWER)
        if discharge.roles_of(act.officer):
            act.warn(advice)
