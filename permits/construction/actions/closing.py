"""As-built drawings, and the notice that ends a permit (§§ 266-9D(4), 266-9F)."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from casework.acts import Act, official_act, time_to_appeal
from casework.decisions.models import Decision
from casework.documents.models import Document, Upload
from casework.inspections.actions.corrections import end_inspections
from casework.inspections.models import Correction, Inspection
from casework.notices import service
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.remembering import remembered
from casework.town.models import Town
from permits.construction import hooks
from permits.construction.models import CLOSING, AsBuilts, Permit, PlannedPractice
from standards.wording import in_a_row

TITLE = "Notice of passed final inspection"

# Some of what closing can wait for. All but the inspection are the holder's to supply.
FINAL_INSPECTION = "a passed final inspection"
AS_BUILTS = "certified as-built drawings"
CHANGES = "the changes that an inspection required"
AGREEMENT = "a recorded maintenance agreement"
OWED_BY_HOLDER = frozenset({AS_BUILTS, CHANGES, AGREEMENT})


def is_being_built(permit: Permit) -> bool:
    return permit.is_in_force and not permit.signed_closing


def plan_changed(permit: Permit, act: Act) -> None:
    for step in hooks.ON_PLAN_CHANGE:
        step(permit, act)


@official_act(by={Role.APPLICANT, Role.CLERK}, when=is_being_built)
def file_as_builts(
    permit: Permit,
    act: Act,
    *,
    engineer_name: str,
    engineer_license: str,
    certified_on: date,
    uploads: Sequence[Upload],
    surveyed: Mapping[int, Mapping[str, Any]] = {},
    received_on: date | None = None,
) -> None:
    """`surveyed` gives the `place` and `drainage_sf` of planned practices, by their keys."""
    if not uploads:
        raise Refused("Attach the certified drawings.", "uploads")
    act.true_date(certified_on, "certified_on", not_before=permit.filed_on)
    on = act.arrival(received_on, not_before=certified_on)
    as_builts = permit.as_builts.create(
        engineer_name=engineer_name,
        engineer_license=engineer_license,
        certified_on=certified_on,
        received_on=on,
    )
    as_builts.documents.set(documents := act.file(uploads, Document.Purpose.AS_BUILT, dated=on))
    areas_changed = False
    for practice in permit.planned.filter(pk__in=surveyed):
        found = surveyed[practice.pk]
        areas_changed |= found.get("drainage_sf") not in (None, practice.drainage_sf)
        practice.place = found.get("place") or practice.place
        practice.drainage_sf = found.get("drainage_sf") or practice.drainage_sf
        practice.save()
    text = f"As-built drawings filed. {as_builts}."
    act.record("as_builts.filed", text, on=on, documents=[d.fingerprint() for d in documents])
    act.email_staff("As-built drawings filed", text, Role.REVIEWER)
    if areas_changed:
        plan_changed(permit, act)


def has_as_builts(permit: Permit) -> bool:
    return is_being_built(permit) and permit.standing_as_builts is not None


@official_act(by=Role.REVIEWER, when=has_as_builts)
def return_as_builts(permit: Permit, act: Act, *, reason: str) -> None:
    """Find that what was filed is not the certified record drawings that the permit requires."""
    as_builts = permit.standing_as_builts
    assert as_builts
    as_builts.returned_on, as_builts.returned_because = act.today, reason
    as_builts.save()
    act.record("as_builts.returned", f"As-built drawings sent back: {reason}")
    summary = "We need a corrected set of as-built drawings. The letter says why."
    act.notify("as_builts_returned", "As-built drawings sent back", summary, as_builts=as_builts)


@official_act(by=Role.REVIEWER, when=lambda permit: permit.is_open)
def list_practices(permit: Permit, act: Act, *, practices: Sequence[Mapping[str, Any]]) -> None:
    """Set the practices to be built, as for a paper plan. One with an `id` is already listed."""
    kept = []
    for fields in practices:
        practice = (
            permit.planned.filter(pk=fields.get("id") or 0).first() or permit.planned.create()
        )
        for name in fields.keys() - {"id"}:
            setattr(practice, name, fields[name])
        practice.save()
        kept.append(practice)
    if len({practice.name.casefold() for practice in kept}) < len(kept):
        raise Refused("Two practices have the same name. Give each its own.")
    for dropped in permit.planned.exclude(pk__in=[practice.pk for practice in kept]):
        act.warn(f"{dropped} is taken off the permit.")
        dropped.delete()
    names = ", ".join(map(str, kept)) or "none"
    designs = [practice.design() for practice in kept]
    act.record("permit.practices", f"Listed the practices to be built: {names}.", designs=designs)
    plan_changed(permit, act)


@remembered
def awaited(permit: Permit) -> list[str]:
    """What must still happen before the permit can close."""
    return awaited_by_each([permit])[permit]


def awaited_by_each(permits: Sequence[Permit]) -> dict[Permit, list[str]]:
    """The same few queries serve any number."""
    if not permits:
        return {}
    planned = list(PlannedPractice.objects.filter(permit__in=permits))
    # In these two, a permit's latest row replaces its earlier ones.
    returned = dict(
        AsBuilts.objects.filter(permit__in=permits).values_list("permit", "returned_on")
    )
    finals = Inspection.objects.standing().filter(
        case__in=permits, purpose=Inspection.Purpose.FINAL
    )
    passed = dict(finals.reverse().values_list("case", "passed"))
    unresolved = Correction.objects.outstanding().filter(inspection__case__in=permits)
    repairing = set(unresolved.values_list("inspection__case", flat=True))
    waits = [awaits(permits) for awaits in hooks.BEFORE_CLOSING]

    def lacking(permit: Permit) -> list[str]:
        pk, practices = permit.pk, [each for each in planned if each.permit_id == permit.pk]
        for practice in practices:
            practice.permit = permit
        certified = pk in returned and not returned[pk]
        lacks = {
            "a list of the practices, entered by staff": permit.needs_agreement and not practices,
            AS_BUILTS: permit.must_certify(practices) and not certified,
            FINAL_INSPECTION: not passed.get(pk),
            CHANGES: pk in repairing,
        }
        return [what for what in lacks if lacks[what]] + [wait[pk] for wait in waits if pk in wait]

    return {permit: lacking(permit) for permit in permits}


def is_ready_to_close(permit: Permit) -> bool:
    return is_being_built(permit) and not awaited(permit)


@official_act(by=Role.DIRECTOR, when=is_ready_to_close)
def close_permit(permit: Permit, act: Act) -> None:
    """It is the notice that ends the permit, so a paper holder's lasts until that is mailed."""
    decision = None if permit.by_mail else _close(permit, act, act.officer, act.today)
    act.notify(
        CLOSING,
        TITLE,
        "Your permit is closed. The letter says what you must go on doing.",
        decision=decision,
        hold="" if decision else Notice.Hold.MAILING,
        appeal=decision.appeal_deadline if decision else time_to_appeal(permit, act.today),
        months=Town.get().inspection_months,
    )
    if not decision:
        permit.closing_signed_by = act.officer
        act.record("closing.signed", f"Signed, to be mailed: {TITLE}.", staff_only=True)
        act.warn("The permit closes when the mailing of this letter is recorded.")


def closing_mailed(permit: Permit, act: Act, notice: Notice, on: date) -> None:
    if lacking := awaited(permit):
        raise Refused(
            f"Since that notice was signed, the permit has come to need {in_a_row(lacking)}. "
            f"Have the {permit.law.town.director_title} take it back.",
            "notices",
        )
    decision = _close(permit, act, permit.closing_signed_by, on)
    Notice.objects.filter(pk=notice.pk).update(decision=decision)


@official_act(by=Role.DIRECTOR, when=lambda permit: permit.signed_closing is not None)
def take_back_closing(permit: Permit, act: Act) -> None:
    assert permit.signed_closing
    service.cancel(permit.signed_closing, act.today)
    act.record("closing.taken_back", f"Taken back before mailing: {TITLE}.", staff_only=True)


def _close(permit: Permit, act: Act, officer: User | None, on: date) -> Decision:
    permit.close()
    permit.closed_on = on
    as_builts = permit.standing_as_builts
    decision = act.decide(
        "permit.closed",
        TITLE,
        permit.law.sections.duration,
        on=on,
        officer=officer,
        documents=list(as_builts.documents.all()) if as_builts else [],
    )
    end_inspections(act, "The permit closed")
    permit.transfer_requests.filter(answered_on=None).update(answered_on=on)
    permit.save()
    for step in hooks.ON_CLOSING:
        step(permit, act)
    return decision
