"""Recording a spill, correcting it, and saying who answers for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, first_use, official_act
from casework.cases.investigation import name_in_confidence, rename
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.documents.models import Document, Upload
from casework.land.fields import on_record
from casework.parcels.models import Parcel
from casework.people.models import STAFF, Role, User
from casework.refusals import Refused
from idde.discharges.models import Discharge
from idde.facilities.actions.escalating import party_of
from idde.facilities.models import Facility
from idde.spills import duties
from idde.spills.models import Notification, Spill
from standards.places import Place
from standards.wording import sentence


@dataclass(frozen=True)
class Word:
    """A notification that is yet to be entered."""

    method: str
    on: date
    at: time | None = None
    by: str = ""


def record(user: User, *, key: UUID | None = None, **particulars: Any) -> Spill | None:
    """Takes the arguments of `_open`. Gives None if the form's key was already spent."""
    if not user.powers() & STAFF:
        raise PermissionDenied
    with transaction.atomic():
        if not first_use(key):
            return None
        spill = Spill(kind="spill", state=Spill.State.OPEN)
        _open(spill, Act(spill, user, timezone.localdate()), **particulars)
        return spill


def may_have_spilled(case: Facility | Discharge) -> bool:
    if isinstance(case, Facility):
        return case.is_open
    standing = Spill.objects.filter(investigation=case).exclude(state=Spill.State.VOID)
    return case.is_open and not standing.exists()


@official_act(by=STAFF, when=may_have_spilled)
def record_on(case: Facility | Discharge, act: Act, **particulars: Any) -> None:
    """The same, as an act on the page of a facility or a discharge."""
    spill = Spill(kind="spill", state=Spill.State.OPEN)
    if isinstance(case, Discharge):
        spill.investigation = case
    else:
        particulars["establishment"] = case
    _open(spill, act.on(spill), **particulars)
    act.record(f"{case.kind}.spill", f"Recorded spill {spill.number}.", staff_only=True)


def _open(
    spill: Spill,
    act: Act,
    *,
    words: Sequence[Word] = (),
    successor: Successor | None = None,
    same_party_as: Case | None = None,
    uploads: Sequence[Upload] = (),
    parcels: Sequence[Parcel] = (),
    **details: Any,
) -> None:
    _describe(spill, act, **details)
    spill.take_number(act.today)
    spill.save()
    spill.parcels.set(on_record(parcels, "parcels"))
    if same_party_as:
        name_in_confidence(spill, act, *party_of(same_party_as))
    elif successor:
        name_in_confidence(spill, act, successor, successor.account)
    nature = "hazardous" if spill.hazardous else "nonhazardous"
    summary = sentence(f"Recorded a release of {nature} material, known on {spill.learned}")
    act.record("spill.recorded", summary)
    for word in words:
        dispatch = word.method == Notification.Method.DISPATCH
        note_word(spill, act, word, "dispatch_on" if dispatch else "told_on")
    act.file(uploads, Document.Purpose.PHOTO)
    duties.keep(spill, act)
    spill.reindex()
    spill.save()
    if spill.hazardous:
        act.email_staff(
            "Hazardous spill", f"{spill.title} at {spill.address}.", Role.REVIEWER, urgent=True
        )


def _true_moment(act: Act, on: date, at: time | None, field: str) -> date:
    if on == act.today and at and at > timezone.localtime().time():
        raise Refused("That time has not come yet. Check the date, and a.m. or p.m.", field)
    return act.true_date(on, field)


def _describe(
    spill: Spill,
    act: Act,
    *,
    hazardous: bool,
    material: str,
    site: str,
    from_business: bool,
    learned_on: date,
    learned_at: time | None = None,
    amount: str = "",
    description: str = "",
    place: Place | None = None,
    establishment: Facility | None = None,
) -> None:
    industrial = establishment and establishment.activity == Facility.Activity.INDUSTRIAL
    if industrial and not from_business:
        raise Refused("That facility is an industrial establishment.", "from_business")
    spill.hazardous, spill.material, spill.amount = hazardous, material, amount
    spill.title, spill.address, spill.place = f"Release of {material}", site, place
    spill.description, spill.from_business = description, from_business
    spill.learned_on = _true_moment(act, learned_on, learned_at, "learned_on")
    spill.learned_at, spill.establishment = learned_at, establishment


def note_word(spill: Spill, act: Act, word: Word, field: str) -> None:
    notification = spill.notifications.create(
        method=word.method,
        given_on=_true_moment(act, word.on, word.at, field),
        given_at=word.at,
        given_by=word.by,
    )
    duties.check_order(spill, field)
    act.record("spill.notified", sentence(notification), on=word.on)


def is_not_void(spill: Spill) -> bool:
    return spill.state != Spill.State.VOID


def _facts(spill: Spill) -> dict[str, Any]:
    names = ("hazardous", "material", "amount", "address", "description", "from_business")
    return {name: getattr(spill, name) for name in (*names, "learned")}


@official_act(by=STAFF, when=is_not_void)
def correct(
    spill: Spill, act: Act, *, reason: str, parcels: Sequence[Parcel] = (), **details: Any
) -> None:
    former, kept_through = _facts(spill), spill.record_kept_through
    _describe(spill, act, **details)
    spill.parcels.set(on_record(parcels, "parcels"))
    duties.check_order(spill, "learned_on")
    duties.keep(spill, act)
    if spill.known_on and spill.record_kept_through != kept_through:
        act.warn("This changes how long the record must be kept, so send another letter.")
    spill.reindex()
    summary = f"Corrected the details. {reason}"
    act.record("spill.corrected", summary, former=former, corrected=_facts(spill))


@official_act(by=STAFF, when=lambda spill: is_not_void(spill) and not spill.has_addressee)
def name_party(spill: Spill, act: Act, *, successor: Successor) -> None:
    name_in_confidence(spill, act, successor, successor.account)
    act.record("spill.party_named", f"Named {successor.name} as the responsible person.")


@official_act(by=STAFF, when=lambda spill: is_not_void(spill) and spill.has_addressee)
def correct_party(spill: Spill, act: Act, *, successor: Successor, same: bool, reason: str) -> None:
    rename(spill, act, successor, same=same, reason=reason)
