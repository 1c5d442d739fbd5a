"""What becomes of a required change: it is made, given more time, or made by the Town."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.costs.actions import Cost, account_for
from casework.deadlines.models import Deadline
from casework.decisions.models import Stay
from casework.decisions.stays import refuse_if_stayed
from casework.documents.models import Document, Upload
from casework.inspections.actions.visits import FAILED, correction_deadline, scheduled
from casework.inspections.models import Correction, Corrections
from casework.inspections.scope import is_open, scope_of
from casework.people.models import Role
from casework.refusals import Refused
from casework.remembering import remembered
from standards.profile import Provision
from standards.wording import in_a_sentence, long_date


def outstanding(case: Case) -> Corrections:
    return Correction.objects.of(case).outstanding()


@remembered
def any_outstanding(case: Case) -> bool:
    return outstanding(case).exists()


def unordered(case: Case) -> Corrections:
    """Those whose date has passed, and that the Town has not yet taken in hand."""
    return outstanding(case).overdue().filter(ordered_on=None)


def _chosen(among: Corrections, corrections: Sequence[Correction]) -> list[Correction]:
    found = list(among.filter(pk__in=[correction.pk for correction in corrections]))
    if len(found) < len(corrections):
        raise Refused("One of those changes has been dealt with meanwhile.", "corrections")
    return found


def _listed(corrections: Sequence[Correction]) -> str:
    return "; ".join(correction.text.rstrip(".") for correction in corrections)


def note_made(act: Act, corrections: Sequence[Correction], on: date, remarks: str = "") -> None:
    """The responsible party's word, which staff then check."""
    for correction in (made := _chosen(outstanding(act.case), corrections)):
        correction.reported_on = correction.reported_on or on
        correction.save()
    text = f"Reported as made: {_listed(made)}. {remarks}".strip()
    act.record("correction.reported", text, on=on)
    act.email_staff("Required changes reported as made", text, Role.REVIEWER)


@official_act(by={Role.APPLICANT, Role.CLERK}, when=any_outstanding)
def report_made(
    case: Case,
    act: Act,
    *,
    corrections: Sequence[Correction],
    remarks: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    required_on = max(correction.inspection.inspected_on for correction in corrections)
    on = act.arrival(received_on, not_before=required_on)
    act.file(uploads, Document.Purpose.PHOTO, dated=on)
    note_made(act, corrections, on, remarks)


@official_act(by=Role.REVIEWER, when=any_outstanding)
def settle_changes(
    case: Case, act: Act, *, corrections: Sequence[Correction], made: bool, reason: str
) -> None:
    """Accept changes as made without a visit, or stop requiring them."""
    resolution = "Accepted as made" if made else "No longer required"
    status = Deadline.Status.MET if made else Deadline.Status.VOID
    for correction in (settled := _chosen(outstanding(case), corrections)):
        correction.resolve(act.today, resolution, status)
    act.record("correction.settled", f"{resolution}: {_listed(settled)}. {reason}")
    scope_of(case).follow(act)
    _write(act, "changes_settled", f"Changes {resolution.lower()}", settled, reason=reason)


@official_act(by=Role.REVIEWER, when=any_outstanding)
def give_more_time(
    case: Case, act: Act, *, corrections: Sequence[Correction], due_on: date, reason: str
) -> None:
    act.future_date(due_on, "due_on")
    for correction in (extended := _chosen(outstanding(case), corrections)):
        if due_on <= correction.due_on:
            raise Refused(f"They already have until {long_date(correction.due_on)}.", "due_on")
        correction.deadline.close(Deadline.Status.SUPERSEDED, act.today)
        correction.deadline = correction_deadline(act, due_on)
        correction.reported_on = correction.ordered_on = None
        correction.save()
    text = f"Given until {long_date(due_on)}: {_listed(extended)}. {reason}"
    act.record("correction.extended", text)
    link = scope_of(case).link(act)
    _write(act, "more_time", "More time for required changes", extended, reason=reason, link=link)


def end_inspections(act: Act, why: str) -> None:
    """The case has ended, and with it any visit or change that was still to come."""
    for correction in outstanding(act.case):
        correction.resolve(act.today, why, Deadline.Status.VOID)
    if visit := scheduled(act.case):
        visit.close(Deadline.Status.VOID, act.today)


def lapsed(case: Case, act: Act, deadline: Deadline) -> None:
    correction = deadline.correction
    if correction.reported_on:
        return
    text = f"Not reported as made by {long_date(deadline.due_on)}: {correction}"
    act.record("correction.lapsed", text, on=deadline.lapses_on)
    act.email_staff("A required change is overdue", text, Role.REVIEWER)


def may_order_work(case: Case) -> bool:
    return unordered(case).exists() and not scope_of(case).is_towns_own


@official_act(by=Role.DIRECTOR, when=may_order_work)
def order_town_work(
    case: Case, act: Act, *, corrections: Sequence[Correction], starts_on: date
) -> None:
    """Warn that the Town will make overdue changes and charge for them (Wis. Stat. 66.0628)."""
    refuse_if_stayed(case, FAILED)
    section = scope_of(case).work_section
    act.future_date(starts_on, "starts_on")
    for correction in (ordered := _chosen(unordered(case), corrections)):
        if correction.reported_on:
            act.warn(f"This was reported as made, and has not been checked: {correction}")
        correction.ordered_on = act.today
        correction.save()
    title = f"The {case.law.town.body} will do the work"
    reasons = [Provision(section=section, text=correction.text) for correction in ordered]
    decision = act.decide("work.ordered", title, section, reasons=reasons)
    link = scope_of(case).link(act)
    _write(act, "town_work", title, ordered, decision=decision, starts_on=starts_on, link=link)


def may_record_work(case: Case) -> bool:
    return is_open(case) and not scope_of(case).is_towns_own


@official_act(by=Role.DIRECTOR, when=may_record_work)
def record_town_work(
    case: Case,
    act: Act,
    *,
    description: str,
    finished_on: date,
    costs: Sequence[Cost],
    corrections: Sequence[Correction] = (),
    uploads: Sequence[Upload] = (),
) -> None:
    """Account for work that the Town did in the responsible party's place."""
    scope, made = scope_of(case), _chosen(outstanding(case), corrections)
    work = account_for(
        act,
        scope.work_section,
        description=description,
        finished_on=finished_on,
        costs=costs,
        uploads=uploads,
    )
    if not made or any(not c.ordered_on or c.ordered_on > finished_on for c in made):
        act.warn("The file shows no letter that warned of this work before it was done.")
    if stay := Stay.objects.on(case).in_force().first():
        act.warn(f"{stay} is pending. If this work was done under it, it may not be recoverable.")
    for correction in made:
        if finished_on <= correction.due_on:
            act.warn(
                f"The responsible party had until {long_date(correction.due_on)}: {correction}"
            )
        correction.reported_on = None
        correction.resolve(finished_on, f"Made by the {case.law.town.body}", Deadline.Status.MET)
    scope.follow(act)
    _write(act, "work_done", f"Work done by the {case.law.town.body}", made, work=work)


def _write(
    act: Act, kind: str, title: str, corrections: Sequence[Correction], **context: Any
) -> None:
    scope = scope_of(act.case)
    if not scope.is_towns_own:
        link = context.get("link")
        summary = f"Please read the letter: {in_a_sentence(title)}."
        summary += f"\n\n{link.invitation}" if link else ""
        act.notify(kind, title, summary, corrections=corrections, scope=scope, **context)
