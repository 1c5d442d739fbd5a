"""What the Town requires of an operator by a date (§§ 266-18D, 266-26B(4) and (5), 266-27)."""

from datetime import date
from typing import Any

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.people.models import Role
from casework.refusals import Refused
from idde.facilities import duties
from idde.facilities.actions.registering import is_open
from idde.facilities.models import REQUIREMENT, Facility, Requirement, Requirements
from standards.calendar import months_after
from standards.wording import long_date, written_date

Kind = Requirement.Kind
REMINDERS = [7]


def _section(act: Act, kind: str) -> str:
    sections = act.case.law.discharge.sections
    authority: dict[str, str] = {
        Kind.PROOF: sections.wpdes_proof,
        Kind.PLAN: sections.permit_compliance,
        Kind.PRACTICE: sections.required_practices,
        Kind.MONITORING: sections.monitoring,
        Kind.OBSTRUCTION: sections.obstruction,
    }
    return authority[kind]


def _deadline(act: Act, kind: str, due_on: date, set_on: date) -> Deadline:
    return act.start_deadline(
        REQUIREMENT,
        due_on,
        title=Kind(kind).label,
        section=_section(act, kind),
        basis="The date was set",
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=set_on,
        remind_days_before=REMINDERS,
    )


def _add(facility: Facility, act: Act, kind: str, due_on: date, **fields: Any) -> Requirement:
    fields = {"required_on": act.today, "first_due_on": due_on} | fields
    deadline = _deadline(act, kind, due_on, fields["required_on"])
    requirement = facility.requirements.create(kind=kind, deadline=deadline, **fields)
    manner = f"Asked {requirement.asked_of} orally" if requirement.asked_of else "Required"
    summary = f"{manner}: {requirement}."
    act.record("facility.required", summary, on=requirement.required_on, text=requirement.text)
    return requirement


def _write(act: Act, requirement: Requirement, **context: Any) -> None:
    label = requirement.get_kind_display()
    act.notify(
        "facility_requirement",
        f"{label}: due {written_date(requirement.due_on)}",
        f"The letter says what you must do by {long_date(requirement.due_on)}.",
        requirement=requirement,
        **context,
    )


@official_act(by=Role.REVIEWER, when=is_open)
def require(
    facility: Facility,
    act: Act,
    *,
    kind: str,
    due_on: date,
    text: str = "",
    every_months: int | None = None,
) -> None:
    """Require something by letter."""
    if kind in Requirement.PAPERS:
        if earlier := facility.requirements.unmet().filter(kind=kind).first():
            due = long_date(earlier.due_on)
            raise Refused(f"That is already required by {due}. Change its date instead.", "kind")
    elif not text:
        raise Refused("Say what the operator must do.", "text")
    if every_months and kind not in (Kind.PRACTICE, Kind.MONITORING):
        raise Refused("Only a practice or monitoring can repeat.", "every_months")
    if kind == Kind.PRACTICE and facility.is_deemed_to_comply:
        sections = facility.law.discharge.sections
        act.warn(
            f"This facility is deemed to comply with {sections.required_practices} while it keeps "
            f"the terms of its WPDES permit ({sections.permit_compliance}). If it does not keep "
            "them, record the inspection that found so first."
        )
    act.future_date(due_on, "due_on")
    if kind in (Kind.PRACTICE, Kind.MONITORING):
        # This answers what the inspections found, so the next move is the operator's.
        facility.visits.filter(passed=False, set_aside_on=None).update(set_aside_on=act.today)
    _write(act, _add(facility, act, kind, due_on, text=text, every_months=every_months))


@official_act(by=Role.REVIEWER, when=is_open)
def record_oral_request(
    facility: Facility, act: Act, *, text: str, asked_of: str, on: date, due_on: date
) -> None:
    """A request to remove an obstruction binds the operator even if it is oral (§ 266-26B(5))."""
    act.true_date(on, "on")
    if due_on < on:
        raise Refused(f"That is before the request, on {long_date(on)}.", "due_on")
    act.future_date(max(due_on, act.today), "due_on")
    _add(facility, act, Kind.OBSTRUCTION, due_on, text=text, asked_of=asked_of, required_on=on)


def has_unmet(facility: Facility) -> bool:
    return facility.is_open and facility.requirements.unmet().exists()


def still_unmet(facility: Facility, requirement: Requirement) -> Requirement:
    if found := facility.requirements.unmet().filter(pk=requirement.pk).first():
        return found
    raise Refused("That requirement has been met or withdrawn.", "requirement")


def fulfill(facility: Facility, act: Act, requirement: Requirement, on: date) -> None:
    """Mark it as met, and set the next round of one that repeats."""
    requirement.met_on = on
    requirement.save()
    if requirement.every_months and not hasattr(requirement, "next_round"):
        rounds = requirement.earlier_rounds + 1
        following = _add(
            facility,
            act,
            requirement.kind,
            months_after(requirement.first_due_on, rounds * requirement.every_months),
            text=requirement.text,
            every_months=requirement.every_months,
            first_due_on=requirement.first_due_on,
            earlier_rounds=rounds,
            follows=requirement,
        )
        act.email_parties("The next one is due", f"{following}.")


def checkable(facility: Facility) -> Requirements:
    """A proof or a plan is met only by accepting the document."""
    return facility.requirements.unmet().exclude(kind__in=Requirement.PAPERS)


@official_act(by=Role.REVIEWER, when=lambda case: case.is_open and checkable(case).exists())
def find_met(
    facility: Facility, act: Act, *, requirement: Requirement, on: date, remarks: str = ""
) -> None:
    """Staff saw for themselves that it was done."""
    requirement = still_unmet(facility, requirement)
    if requirement.kind in Requirement.PAPERS:
        raise Refused("Enter the document and accept it instead.", "requirement")
    act.true_date(on, "on", not_before=None if requirement.follows else requirement.required_on)
    act.record("facility.met", f"Found to be met: {requirement}. {remarks}".strip(), on=on)
    fulfill(facility, act, requirement, on)
    duties.keep(facility, act)


@official_act(by=Role.REVIEWER, when=has_unmet)
def move_date(
    facility: Facility, act: Act, *, requirement: Requirement, due_on: date, reason: str
) -> None:
    """Later rounds of one that repeats keep their dates."""
    requirement = still_unmet(facility, requirement)
    was = requirement.deadline
    if act.future_date(due_on, "due_on") == was.due_on:
        raise Refused("That is the date that it already has.", "due_on")
    was.close(Deadline.Status.SUPERSEDED, act.today)
    requirement.deadline = _deadline(act, requirement.kind, due_on, act.today)
    requirement.set_aside_on = None
    requirement.save()
    duties.keep(facility, act)
    summary = f"Moved from {long_date(was.due_on)}: {requirement}. {reason}"
    act.record("facility.date_moved", summary)
    _write(act, requirement, was_due_on=was.due_on, reason=reason)


@official_act(by=Role.REVIEWER, when=has_unmet)
def withdraw(facility: Facility, act: Act, *, requirement: Requirement, reason: str) -> None:
    """This also ends one that repeats."""
    requirement = still_unmet(facility, requirement)
    requirement.struck_on = act.today
    requirement.save()
    duties.keep(facility, act)
    act.record("facility.requirement_withdrawn", f"Withdrawn: {requirement}. {reason}")
    act.notify(
        "facility_withdrawal",
        "A requirement is withdrawn",
        f"You no longer need to meet this: {requirement}.",
        requirement=requirement,
        reason=reason,
    )


def found_met(facility: Facility) -> Requirements:
    """Those that staff marked. One met by a submission is undone by striking the submission."""
    answered = facility.submissions.accepted().exclude(requirement=None).values("requirement")
    return facility.requirements.standing().exclude(met_on=None).exclude(pk__in=answered)


@official_act(by=Role.REVIEWER, when=lambda case: case.is_open and found_met(case).exists())
def find_unmet(facility: Facility, act: Act, *, requirement: Requirement, reason: str) -> None:
    if not found_met(facility).filter(pk=requirement.pk).update(met_on=None):
        raise Refused("That requirement is not marked as met.", "requirement")
    duties.keep(facility, act)
    summary = f"Marked as met in error, and owed again: {requirement}. {reason}"
    act.record("facility.unmet", summary)
    act.email_parties("A requirement is still owed", summary)
