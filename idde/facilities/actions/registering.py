"""Putting a facility on the list, correcting it, and closing it."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, can, first_use, official_act
from casework.cases import succession
from casework.cases.models import Case, CaseLink, Party
from casework.cases.succession import Successor
from casework.deadlines.models import Deadline
from casework.land.fields import on_record
from casework.parcels.models import Parcel
from casework.people.models import STAFF, User
from casework.refusals import Refused
from casework.town.models import StoredProfile
from idde.facilities import duties
from idde.facilities.models import VISIT, Facility
from permits.construction.models import Permit
from standards.places import Place


def is_open(facility: Facility) -> bool:
    return facility.is_open


def register(
    user: User, *, successor: Successor, key: UUID | None = None, **details: Any
) -> Facility | None:
    """Takes the details of `_describe`. Gives None if the form's key was already spent."""
    if not user.powers() & STAFF:
        raise PermissionDenied
    with transaction.atomic():
        if not first_use(key):
            return None
        facility = Facility(kind="facility", state=Facility.State.ACTIVE)
        act = Act(facility, user, timezone.localdate())
        _refuse_self(act, successor)
        facility.take_number(act.today)
        facility.save()
        _describe(facility, **details)
        succession.install(act, successor, act.today)
        facility.save()
        act.record("facility.registered", f"Listed, with {successor.name} as its operator.")
        succession.offer_an_account(act)
        return facility


def is_unlisted(permit: Permit) -> bool:
    listed = permit.links_in.filter(relation=CaseLink.Relation.FACILITY)
    return permit.state in Permit.OPEN and not listed.exists()


@official_act(by=STAFF, when=is_unlisted)
def register_site(permit: Permit, act: Act) -> None:
    """A permit's site is a construction facility, with the same land and people."""
    facility = Facility(
        state=Facility.State.ACTIVE,
        activity=Facility.Activity.CONSTRUCTION,
        profile=StoredProfile.current(),
    )
    facility.open_from(permit, CaseLink.Relation.FACILITY, act.today)
    facility.save()
    act.on(facility).record("facility.registered", f"Listed from permit {permit.number}.")
    act.record("facility.registered", f"Listed the site as facility {facility.number}.")


def _refuse_self(act: Act, successor: Successor) -> None:
    if successor.account == act.actor:
        raise Refused("You cannot name yourself. Someone else must handle this.", "email")


def _describe(
    facility: Facility,
    *,
    title: str,
    activity: str,
    site: str,
    description: str = "",
    entry_arrangements: str = "",
    place: Place | None = None,
    parcels: Sequence[Parcel] = (),
    permit: Case | None = None,
) -> None:
    if permit and activity != Facility.Activity.CONSTRUCTION:
        raise Refused("Only a construction site is tied to a permit.", "permit")
    facility.title, facility.activity, facility.address = title, activity, site
    facility.description, facility.entry_arrangements = description, entry_arrangements
    facility.place = place
    facility.parcels.set(on_record(parcels, "parcels"))
    facility.links_out.filter(relation=CaseLink.Relation.FACILITY).delete()
    if permit:
        other = Case.objects.filter(
            links_out__target=permit, links_out__relation=CaseLink.Relation.FACILITY
        ).first()
        if other:
            raise Refused(f"That permit's site is already listed as {other.number}.", "permit")
        facility.links_out.create(relation=CaseLink.Relation.FACILITY, target=permit)
    facility.reindex()


@official_act(by=STAFF)
def correct_details(facility: Facility, act: Act, *, reason: str, **details: Any) -> None:
    former = {name: getattr(facility, name) for name in ("title", "address", "description")}
    _describe(facility, **details)
    act.record("facility.corrected", f"Corrected the facility's details. {reason}", former=former)


@official_act(by=STAFF, when=is_open)
def correct_operator(
    facility: Facility, act: Act, *, successor: Successor, same: bool, reason: str
) -> None:
    """Mend the operator's details, or put someone else in their place."""
    _refuse_self(act, successor)
    if not same:
        succession.pass_to(act, successor, act.today, reason)
        succession.offer_an_account(act)
        if facility.proof:
            act.warn("The WPDES proof on file is the former operator's. Require a new one.")
        if facility.requirements.unmet().exists():
            act.warn(f"{successor.name} takes over unmet requirements, and has had no letter.")
        return
    party = facility.addressee
    former, took_email = party.details(), party.takes_email
    for name in Party.FIELDS:
        setattr(party, name, getattr(successor, name))
    moved = successor.email.lower() != former["email"].lower()
    party.user = successor.account if moved else party.user or successor.account
    party.takes_email = successor.takes_email
    party.save()
    if moved:
        facility.invitations.filter(used_at=None).update(used_at=timezone.now())
    if moved or took_email != party.takes_email:
        facility.by_mail = not (party.user and party.takes_email)
        succession.offer_an_account(act)
    facility.reindex()
    summary = f"Corrected the operator's details. {reason}"
    act.record("facility.operator_corrected", summary, former=former, corrected=party.details())


@official_act(by=STAFF, when=can(Facility.close))
def close(facility: Facility, act: Act, *, on: date, reason: str) -> None:
    """The activity has ended, or never belonged on the list. Nothing more falls due."""
    if unmet := facility.requirements.unmet().count():
        act.warn(f"Closing it ends the requirements that are not met: {unmet}.")
    if facility.devices.standing().filter(removed_on=None).exists():
        act.warn(f"The {facility.law.town.body} still has equipment on the site.")
    facility.close(act.true_date(on, "on"), reason)
    for visit in facility.deadlines.outstanding().filter(kind=VISIT):
        visit.close(Deadline.Status.VOID, act.today)
    duties.keep(facility, act)
    act.record("facility.closed", f"Closed. {reason}", on=on)


@official_act(by=STAFF, when=can(Facility.reopen))
def reopen(facility: Facility, act: Act, *, reason: str) -> None:
    facility.reopen()
    duties.keep(facility, act)
    act.record("facility.reopened", f"Reopened. {reason}")
