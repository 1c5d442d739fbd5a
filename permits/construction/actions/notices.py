"""The holder's notices of work (§ 266-9D(3)). A late one is accepted, and marked as late."""

from collections.abc import Sequence
from datetime import date

from django_fsm import can_proceed

from casework.acts import Act, can, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from permits.construction.models import Permit, WorkNotice
from standards.profile import Provision
from standards.wording import long_date

Kind = WorkNotice.Kind
FROM_HOLDER = {Role.APPLICANT, Role.CLERK}


def is_in_force(permit: Permit) -> bool:
    return permit.is_in_force


@official_act(by=FROM_HOLDER, when=is_in_force)
def notify_start(
    permit: Permit,
    act: Act,
    *,
    event_on: date,
    remarks: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    completion = permit.work_notice(Kind.COMPLETION)
    if completion and event_on > completion.event_on:
        finished = long_date(completion.event_on)
        raise Refused(f"The practices were reported as finished on {finished}.", "event_on")
    notice = WorkNotice(kind=Kind.START, event_on=event_on, remarks=remarks)
    _give_ahead(permit, act, notice, received_on, uploads)
    if can_proceed(permit.begin):
        permit.begin()


@official_act(by=FROM_HOLDER, when=lambda permit: permit.is_in_force and bool(permit.milestones))
def notify_milestone(
    permit: Permit,
    act: Act,
    *,
    milestone: str,
    event_on: date,
    remarks: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    if milestone not in permit.milestones:
        raise Refused("The permit does not name that stage.", "milestone")
    notice = WorkNotice(
        kind=Kind.MILESTONE, milestone=milestone, event_on=event_on, remarks=remarks
    )
    _give_ahead(permit, act, notice, received_on, uploads)


@official_act(by=FROM_HOLDER, when=is_in_force)
def notify_completion(
    permit: Permit,
    act: Act,
    *,
    event_on: date,
    remarks: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    start, period = permit.work_notice(Kind.START), permit.law.permit.notice_after_completion
    act.true_date(event_on, "event_on", not_before=start.event_on if start else None)
    arrived_on = act.arrival(received_on, not_before=max(event_on, permit.filed_on or event_on))
    notice = WorkNotice(kind=Kind.COMPLETION, event_on=event_on, remarks=remarks)
    notice.due_on = office_calendar().count(event_on, period).due_on
    earlier = permit.work_notice(Kind.COMPLETION)
    notice.given_on = earlier.given_on if earlier and event_on <= earlier.given_on else arrived_on
    if notice.is_late:
        act.warn(_late(notice, f"within {period} after the practices were finished"))
    _put_on_file(permit, act, notice, arrived_on, uploads)
    if can_proceed(permit.complete):
        permit.complete()


def _give_ahead(
    permit: Permit,
    act: Act,
    notice: WorkNotice,
    received_on: date | None,
    uploads: Sequence[Upload],
) -> None:
    calendar, period = office_calendar(), permit.law.permit.notice_before_start
    arrived_on = act.arrival(received_on, not_before=permit.filed_on)
    (act.true_date if notice.event_on < act.today else act.future_date)(notice.event_on, "event_on")
    notice.due_on = calendar.last_day_for_notice(notice.event_on, period)
    # Putting the work off takes nothing from the warning that the Town has already had.
    earlier = permit.work_notice(Kind(notice.kind), notice.milestone)
    if earlier and received_on is None and notice.event_on < act.today:
        raise Refused("A new date cannot be in the past. Ask the office to correct it.", "event_on")
    put_off = earlier and arrived_on <= earlier.event_on <= notice.event_on
    notice.given_on = min(earlier.given_on, arrived_on) if earlier and put_off else arrived_on
    if notice.is_late:
        first_day = calendar.first_day_after_notice(notice.given_on, period)
        advice = f" It is in time for work on or after {long_date(first_day)}."
        act.warn(_late(notice, f"at least {period} ahead") + advice * (first_day >= act.today))
    if permit.issued_on and notice.event_on < permit.issued_on:
        act.warn(f"That is before the permit took effect, on {long_date(permit.issued_on)}.")
    _put_on_file(permit, act, notice, arrived_on, uploads)


def _late(notice: WorkNotice, owed: str) -> str:
    return (
        f"This notice is accepted, but it is late. It was owed {owed}, "
        f"which was by {long_date(notice.due_on)}."
    )


def _put_on_file(
    permit: Permit, act: Act, notice: WorkNotice, arrived_on: date, uploads: Sequence[Upload]
) -> None:
    same = permit.work_notices.filter(kind=notice.kind, milestone=notice.milestone)
    replaces = same.filter(withdrawn_on=None).update(withdrawn_on=act.today)
    notice.permit = permit
    notice.save()
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=arrived_on)
    what = "New date" if replaces else "Late notice" if notice.is_late else "Notice"
    text = f"{what} for “{notice}”: {long_date(notice.event_on)}. {notice.remarks}".strip()
    act.record(f"work.{notice.kind}", text, on=arrived_on, late=notice.is_late)
    act.email_staff(f"{what}: {notice.get_kind_display().lower()}", text, Role.REVIEWER)
    act.email_parties(f"{what}: {notice.get_kind_display().lower()}", text)


@official_act(by=Role.REVIEWER, when=can(Permit.resume))
def set_aside_completion(permit: Permit, act: Act, *, reason: str) -> None:
    """The practices turn out not to be finished, so a new notice will be owed."""
    permit.resume()
    standing = permit.work_notices.filter(kind=Kind.COMPLETION, withdrawn_on=None)
    standing.update(withdrawn_on=act.today)
    text = f"The notice of completion is set aside, and a new one will be needed. {reason}"
    act.record("work.resumed", text)
    act.email_parties("Notice of completion set aside", text)


@official_act(by=Role.DIRECTOR, when=lambda permit: permit.is_open)
def name_milestones(permit: Permit, act: Act, *, milestones: Sequence[str]) -> None:
    """Change the schedule of further notices that is a condition of the permit (§ 266-9E)."""
    if list(milestones) == permit.milestones:
        raise Refused("Nothing was changed.", "milestones")
    permit.milestones = list(milestones)
    title, section = "Stages that need a notice", permit.law.sections.special_conditions
    reasons = [Provision(section=section, text=stage) for stage in milestones]
    decision = act.decide("permit.milestones", title, section, reasons=reasons)
    summary = "The stages of work of which you must give notice have changed."
    act.notify("milestones", title, summary, decision=decision)
