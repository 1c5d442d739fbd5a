"""What becomes of a remedial step (§ 266-14C): it is shown done, checked, or given more time."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from enforcement.violations.investigating import mind_the_complainant
from enforcement.violations.models import STEP, Citation, Step, Steps, Violation
from standards.wording import long_date

REMIND_DAYS_BEFORE = [3]


def _set_date(act: Act, step: Step, due_on: date, starts_on: date, basis: str) -> None:
    words = " ".join(step.text.split()).rstrip(".")  # A colon and the date follow the title.
    step.deadline = act.start_deadline(
        STEP,
        due_on,
        title=f"Remedial step: {words if len(words) <= 100 else words[:99] + '…'}",
        section=act.case.law.sections.duty_to_correct,
        basis=basis,
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=starts_on,
        remind_days_before=REMIND_DAYS_BEFORE,
    )
    step.save()


def start(violation: Violation, act: Act, citation: Citation, mailed_on: date) -> None:
    """Nobody is late for a date that had come before the notice left the office.

    If one had, every step moves by the days that the letter waited, which keeps their order.
    So too if the wait has cut into the least time to cure that the ordinance allows.
    """
    steps, waited = list(citation.steps.all()), mailed_on - citation.signed_on
    stale = any(step.set_for <= mailed_on for step in steps)
    least = violation.law.enforcement.least_time_to_cure
    earliest = office_calendar().count(mailed_on, least).due_on if least else mailed_on
    short = any(step.set_for < earliest for step in steps)
    for step in steps:
        due_on = max(step.set_for + waited, earliest) if stale or short else step.set_for
        _set_date(act, step, due_on, mailed_on, "The notice was mailed")
    if stale or short:
        reason = f"The notice was not mailed until {long_date(mailed_on)}."
        fault = "had come before it was mailed" if stale else f"no longer allowed {least}"
        act.warn(f"A date in the notice {fault}. A letter gives new dates.")
        act.record("step.extended", f"Moved each step by the days that the notice waited. {reason}")
        _write(act, "New dates for remedial steps", "You have more time for", steps, reason)


def _chosen(among: Steps, steps: Sequence[Step]) -> list[Step]:
    found = list(among.filter(pk__in=[step.pk for step in steps]))
    if not steps:
        raise Refused("Choose at least one step.", "steps")
    if len(found) < len(steps):
        raise Refused("One of those steps has been dealt with meanwhile.", "steps")
    return found


def _listed(steps: Sequence[Step]) -> str:
    return "; ".join(step.text.rstrip(".") for step in steps)


def _write(
    act: Act, title: str, lead: str, steps: Sequence[Step], reason: str, **more: Any
) -> None:
    violation = act.case
    assert isinstance(violation, Violation)
    mind_the_complainant(violation, act, reason)
    if violation.known_on:
        summary = f"Please read the letter: {title.lower()}."
        act.notify("violation_steps", title, summary, lead=lead, steps=steps, reason=reason, **more)


def any_owed(violation: Violation) -> bool:
    return violation.steps.owed().exists()


@official_act(by={Role.APPLICANT, Role.CLERK}, when=any_owed)
def report_done(
    violation: Violation,
    act: Act,
    *,
    steps: Sequence[Step],
    remarks: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """The responsible party's word and photos, which staff then check."""
    done = _chosen(violation.steps.owed(), steps)
    on = act.arrival(received_on, not_before=max(step.citation.signed_on for step in done))
    photos = act.file(uploads, Document.Purpose.PHOTO, dated=on)
    for step in done:
        step.reported_on, step.rejected_because = min(step.reported_on or on, on), ""
        step.remarks = remarks or step.remarks
        step.save()
        step.photos.add(*photos)
    text = f"Reported as done: {_listed(done)}. {remarks}".strip()
    act.record("step.reported", text, on=on, documents=[photo.fingerprint() for photo in photos])
    act.email_staff("Remedial steps reported as done", text, Role.REVIEWER)


@official_act(by=Role.REVIEWER, when=any_owed)
def verify(
    violation: Violation, act: Act, *, steps: Sequence[Step], done_on: date, reason: str
) -> None:
    verified = _chosen(violation.steps.owed(), steps)
    act.true_date(done_on, "done_on", not_before=violation.began_on)
    for step in verified:
        step.settle(Step.Outcome.VERIFIED, done_on)
    act.record("step.verified", f"Verified as done: {_listed(verified)}. {reason}", on=done_on)
    remaining = list(violation.steps.owed())
    _write(act, "Remedial steps verified", "We accept", verified, reason, remaining=remaining)


@official_act(by=Role.REVIEWER, when=lambda violation: violation.steps.to_check().exists())
def reject(violation: Violation, act: Act, *, steps: Sequence[Step], reason: str) -> None:
    """The step is owed again, by the date that it had."""
    for step in (rejected := _chosen(violation.steps.to_check(), steps)):
        step.reported_on, step.rejected_because = None, reason
        step.save()
    act.record("step.rejected", f"Not accepted as done: {_listed(rejected)}. {reason}")
    _write(act, "Remedial steps not accepted", "You must still finish", rejected, reason)


@official_act(by=Role.REVIEWER, when=any_owed)
def extend(
    violation: Violation, act: Act, *, steps: Sequence[Step], due_on: date, reason: str
) -> None:
    act.future_date(due_on, "due_on")
    for step in (extended := _chosen(violation.steps.owed(), steps)):
        assert step.deadline
        if due_on <= step.due_on:
            raise Refused(f"They already have until {long_date(step.due_on)}.", "due_on")
        step.deadline.close(Deadline.Status.SUPERSEDED, act.today)
        _set_date(act, step, due_on, act.today, "More time was given")
    act.record("step.extended", f"Given until {long_date(due_on)}: {_listed(extended)}. {reason}")
    _write(act, "More time for remedial steps", "You have a new date for", extended, reason)


@official_act(by=Role.DIRECTOR, when=any_owed)
def drop(violation: Violation, act: Act, *, steps: Sequence[Step], reason: str) -> None:
    for step in (dropped := _chosen(violation.steps.owed(), steps)):
        step.settle(Step.Outcome.DROPPED, act.today)
    act.record("step.dropped", f"No longer required: {_listed(dropped)}. {reason}")
    remaining = list(violation.steps.owed())
    title = "Remedial steps no longer required"
    _write(act, title, "We no longer require", dropped, reason, remaining=remaining)


def restorable(violation: Violation) -> Steps:
    return violation.steps.filter(outcome__in=[Step.Outcome.VERIFIED, Step.Outcome.DROPPED])


def revive(act: Act, steps: Steps) -> list[Step]:
    """Owe them again by their old dates. One whose date has passed is overdue at once."""
    for step in (revived := list(steps)):
        assert step.deadline
        step.outcome, step.settled_on, step.reported_on = "", None, None
        step.save()
        if step.due_on < act.today:
            step.deadline.close(Deadline.Status.LAPSED, step.deadline.lapses_on)
        else:
            step.deadline.reopen()
    return revived


@official_act(by=Role.REVIEWER, when=lambda v: v.is_continuing and restorable(v).exists())
def restore(violation: Violation, act: Act, *, steps: Sequence[Step], reason: str) -> None:
    """For a step that was verified or dropped by mistake."""
    chosen = [step.pk for step in _chosen(restorable(violation), steps)]
    restored = revive(act, violation.steps.filter(pk__in=chosen))
    act.record("step.restored", f"Owed again: {_listed(restored)}. {reason}")
    _write(act, "Remedial steps owed again", "You must still finish", restored, reason)


def remind(violation: Violation, act: Act, deadline: Deadline) -> None:
    if not (deadline.step.reported_on or violation.stay):
        due = long_date(deadline.due_on)
        act.email_parties(f"A remedial step is due on {due}", f"Due on {due}: {deadline.step}")


def lapsed(violation: Violation, act: Act, deadline: Deadline) -> None:
    if deadline.step.reported_on:
        return
    text = f"Not reported as done by {long_date(deadline.due_on)}: {deadline.step}"
    if violation.stay:
        act.record("step.lapsed", f"{text} (The notice is under appeal.)", on=deadline.lapses_on)
    else:
        act.record("step.lapsed", text, on=deadline.lapses_on)
        act.email_staff("A remedial step is overdue", text, Role.REVIEWER)
