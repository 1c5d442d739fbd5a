"""How a practice joins the inventory, and how its record is kept true."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, can, first_use, official_act, settle
from casework.cases.models import CaseLink, Party
from casework.cases.succession import Successor, install, offer_an_account
from casework.documents.models import Document, Upload
from casework.inspections.actions.corrections import end_inspections
from casework.land.fields import on_record
from casework.notices import service
from casework.parcels.models import Parcel
from casework.people.models import Role, User
from casework.refusals import Refused
from permits.agreements import opening
from permits.construction.actions.older import not_in_the_future
from permits.construction.models import Permit, WorkNotice
from permits.maintenance import schedule
from permits.maintenance.actions.responsibility import (
    follow_earlier_sale,
    tell_of_duties,
    the_town,
    weigh_handover,
)
from permits.maintenance.models import Duty, Keeper, Practice
from standards.places import Place
from standards.profile import Provision
from standards.wording import every, in_a_row

KEEPERS = {Role.REVIEWER, Role.CLERK}


def is_working(practice: Practice) -> bool:
    return practice.is_working


def take_in(permit: Permit, act: Act) -> None:
    """Each practice of a permit that has closed. Its holder maintains them (§ 266-9D(6))."""
    assert permit.closed_on
    as_builts, completion = (
        permit.standing_as_builts,
        permit.work_notice(WorkNotice.Kind.COMPLETION),
    )
    drawings = [d.upload for d in as_builts.documents.unsealed()] if as_builts else []
    final, parcels = permit.final_inspection, permit.parcels.in_force()
    assert final
    built = []
    for planned in permit.planned.all():
        practice = Practice(
            state=Practice.State.IN_SERVICE,
            title=f"{planned.name}, {permit.title}"[:200],
            name=planned.name,
            type=planned.kind,
            description=planned.description,
            drainage_sf=planned.drainage_sf,
            maintenance_plan=planned.maintenance_plan,
            built_on=completion.event_on if completion else None,
            inspected_before=final.inspected_on,
            sits_on=parcels[0] if len(parcels) == 1 else None,
            under_permit=permit,
            under_agreement=opening.in_force_for(permit),
        )
        practice.place = planned.place
        practice.open_from(permit, CaseLink.Relation.PRACTICE, permit.closed_on)
        practice.parties.exclude(role__in=Party.LEADS).delete()  # The builders' work is done.
        own = act.on(practice)
        own.record("practice.built", f"Built under permit {permit.number}.", on=permit.closed_on)
        own.file(drawings, Document.Purpose.AS_BUILT)
        schedule.start(practice, own)
        practice.reindex()
        practice.save()
        built.append(practice)
    for made in built:
        with act.also(made) as (practice, own):
            follow_earlier_sale(practice, own)
    permit.refresh_from_db(fields=["maintenance_handed_over_on"])


def enter_practice(
    user: User,
    *,
    address: str,
    parcels: Sequence[Parcel],
    maintained_by: Keeper,
    successor: Successor | None = None,
    inspected_before: date | None = None,
    uploads: Sequence[Upload] = (),
    send_letter: bool = False,
    key: UUID | None = None,
    **details: Any,
) -> Practice | None:
    """Add one that is older than the portal, or the Town's own. None if the key was spent."""
    if not user.powers() & KEEPERS:
        raise PermissionDenied
    with transaction.atomic():
        if not first_use(key):
            return None
        practice = Practice(kind="practice", state=Practice.State.IN_SERVICE)
        practice.maintained_by, practice.inspected_before = maintained_by, inspected_before
        act = Act(practice, user, timezone.localdate())
        not_in_the_future(act, inspected_before=inspected_before)
        served = on_record(parcels, "parcels")
        _describe(practice, act, address=address, **details)
        put_on_file(practice, act, served, successor)
        act.record("practice.entered", f"Entered in the inventory: {practice.title}.")
        act.file(uploads, Document.Purpose.AS_BUILT)
        schedule.start(practice, act)
        if send_letter and not practice.is_towns_own:
            tell_of_duties(practice, act)
            offer_an_account(act)
        practice.save()
    settle(practice)
    return practice


def put_on_file(
    practice: Practice, act: Act, served: Sequence[Parcel], successor: Successor | None
) -> None:
    """Number a practice that no permit's closing brought in, and give it its land and its party."""
    if practice.sits_on is None and len(served) == 1:
        practice.sits_on = served[0]
    practice.take_number(act.today)
    practice.save()
    practice.parcels.add(*served, *filter(None, [practice.sits_on]))
    if (party := the_town(practice) if practice.is_towns_own else successor) is None:
        raise Refused("Name the responsible party.", "maintained_by")
    install(act, party, act.today)
    practice.by_mail &= not practice.is_towns_own


def _describe(
    practice: Practice,
    act: Act,
    *,
    name: str,
    kind: str,
    address: str,
    project: str = "",
    description: str = "",
    drainage_sf: Decimal | None = None,
    place: Place | None = None,
    maintenance_plan: str = "",
    built_on: date | None = None,
    sits_on: Parcel | None = None,
) -> None:
    if kind not in practice.law.practices:
        raise Refused("Choose a kind of practice from the list.", "kind")
    not_in_the_future(act, built_on=built_on)
    practice.title = ", ".join(filter(None, (name, project)))[:200]
    practice.name, practice.type, practice.description = name, kind, description
    practice.address, practice.place, practice.drainage_sf = address, place, drainage_sf
    practice.maintenance_plan, practice.built_on = maintenance_plan, built_on
    practice.sits_on = on_record([sits_on], "sits_on")[0] if sits_on else None


@official_act(by=KEEPERS)
def correct_details(practice: Practice, act: Act, **details: Any) -> None:
    before = practice.details()
    _describe(practice, act, **details)
    changes = {name: now for name, now in practice.details().items() if now != before[name]}
    if not changes:
        raise Refused("Nothing was changed.")
    if practice.sits_on:
        practice.parcels.add(practice.sits_on)
    practice.reindex()
    was = {name: before[name] for name in changes}
    act.record("practice.corrected", f"Changed its {in_a_row([*changes])}.", was=was, now=changes)
    if "parcel" in changes:
        follow_earlier_sale(practice, act)


@official_act(by=KEEPERS)
def add_drawings(practice: Practice, act: Act, *, uploads: Sequence[Upload]) -> None:
    drawings = act.file(uploads, Document.Purpose.AS_BUILT)
    names, marks = ", ".join(map(str, drawings)), [drawing.fingerprint() for drawing in drawings]
    act.record("practice.drawings", f"Added drawings: {names}.", documents=marks)


@official_act(by=Role.REVIEWER, when=is_working)
def set_schedule(
    practice: Practice,
    act: Act,
    *,
    town_inspection: int,
    owner_inspection: int | None = None,
    tasks: Sequence[Mapping[str, Any]] = (),
) -> None:
    """Intervals are in months. Each task has a `task`, `months` and, if it is not new, an `id`."""
    duties, before = practice.duties, _schedule_in_words(schedule.owed_by_party(practice))
    duties.filter(kind=Duty.Kind.TOWN_INSPECTION).update(months=town_inspection)
    if owner_inspection:
        duties.filter(kind=Duty.Kind.OWNER_INSPECTION).update(months=owner_inspection)
    upkeep, kept = duties.filter(kind=Duty.Kind.UPKEEP), []
    for row in tasks:
        duty = upkeep.filter(pk=row.get("id") or 0).first()
        duty = duty or Duty(practice=practice, kind=Duty.Kind.UPKEEP, counted_from=act.today)
        duty.task, duty.months = row["task"], row["months"]
        duty.save()
        kept.append(duty.pk)
    for dropped in upkeep.exclude(pk__in=kept):
        schedule.end(dropped, act)
        dropped.delete()
    schedule.keep(practice, act)
    act.record(
        "practice.schedule", f"Set the schedule. {_schedule_in_words(schedule.in_force(practice))}"
    )
    if _schedule_in_words(schedule.owed_by_party(practice)) != before:
        schedule.write(practice, act, title="New schedule of inspection and maintenance")


def _schedule_in_words(duties: Sequence[Duty]) -> str:
    return " ".join(f"{str(duty).rstrip('.')}: {every(duty.months)}." for duty in duties)


def lacks_agreement(practice: Practice) -> bool:
    return practice.is_working and not practice.is_towns_own and not practice.standing_agreement


def _facility(practice: Practice) -> opening.Facility:
    return opening.Facility(
        practice.name,
        practice.type,
        practice.description,
        practice.drainage_sf,
        practice.maintenance_plan,
    )


@official_act(by=KEEPERS, when=lacks_agreement)
def draft_agreement(practice: Practice, act: Act) -> None:
    practice.under_agreement = opening.open_for(act, [_facility(practice)])


@official_act(by=KEEPERS, when=lacks_agreement)
def enter_agreement(
    practice: Practice,
    act: Act,
    *,
    document_number: str,
    recorded_on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    """An agreement recorded long ago. One that is already on file comes to cover this too."""
    cover(practice, act, document_number, recorded_on, uploads)


def cover(
    practice: Practice,
    act: Act,
    document_number: str,
    recorded_on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    if (known := opening.recorded_as(document_number)) is None:
        practice.under_agreement = opening.enter_recorded(
            act,
            [_facility(practice)],
            document_number=document_number,
            recorded_on=recorded_on,
            uploads=uploads,
        )
        return
    act.warn(f"That document is on file as {known}. It will cover this practice too.")
    practice.under_agreement = known
    with act.also(known) as (agreement, on_agreement):
        agreement.parcels.add(*practice.parcels.in_force())
        agreement.links_out.get_or_create(relation=CaseLink.Relation.AGREEMENT, target=practice)
        agreement.reindex()
        on_agreement.file(uploads, Document.Purpose.AGREEMENT)
        on_agreement.record("agreement.covers", f"It also covers {practice}.")
    act.record("agreement.entered", f"Covered by maintenance agreement {known.number}.")


@official_act(by=Role.DIRECTOR, when=can(Practice.retire))
def retire(practice: Practice, act: Act, *, reason: str) -> None:
    """It was removed, replaced or entered in error. Its duties end, and its record stays."""
    practice.retire()
    practice.report_awaits_staff = False
    end_inspections(act, "The practice was retired")
    schedule.keep(practice, act)
    service.drop_unmailed(practice, schedule.REMINDER, act.today)
    practice.save()
    weigh_handover(practice, act)
    title, section = "Practice retired", practice.law.sections.agreement
    reasons = [Provision(section=section, text=reason)]
    decision = act.decide("practice.retired", title, section, reasons=reasons)
    if not practice.is_towns_own:
        summary = "You no longer need to inspect or maintain this practice."
        act.notify("practice_retired", title, summary, decision=decision)


@official_act(by=Role.DIRECTOR, when=lambda practice: not practice.is_working)
def restore(practice: Practice, act: Act, *, reason: str) -> None:
    practice.return_to_service()
    schedule.keep(practice, act)
    practice.save()
    weigh_handover(practice, act)
    act.record("practice.restored", f"Returned to the inventory. {reason}")
    if not practice.is_towns_own:
        tell_of_duties(practice, act)
