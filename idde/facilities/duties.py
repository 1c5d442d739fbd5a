"""Making a facility's deadlines agree with what is on file, whatever the order of entry."""

from datetime import date

from casework.acts import Act
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.deadlines.reminders import remind_staff
from idde.facilities.models import EXPIRY, Facility, Requirement
from standards.wording import long_date

Status = Deadline.Status
EXPIRY_REMINDERS = [60, 14]


def judge(deadline: Deadline, done_on: date | None, today: date, *, ended: bool = False) -> None:
    """A duty that was done late did not meet its deadline, but is no longer owed."""
    closed_on: date | None
    if done_on and done_on <= deadline.due_on:
        status, closed_on = Status.MET, done_on
    elif done_on or ended:
        status, closed_on = Status.VOID, done_on or today
    elif deadline.due_on < today:
        status, closed_on = Status.LAPSED, deadline.lapses_on
    else:
        status, closed_on = Status.OPEN, None
    if status != deadline.status or done_on:
        deadline.status, deadline.closed_on = status, closed_on
        deadline.save(update_fields=["status", "closed_on"])


def keep(facility: Facility, act: Act) -> None:
    """Call after any change. An answer counts from the day it arrived, unless it is returned."""
    requirements = facility.requirements.select_related("deadline")
    for requirement in requirements.prefetch_related("submissions"):
        done_on = None if requirement.struck_on else requirement.met_on or requirement.answered_on
        ended = bool(requirement.struck_on) or not facility.is_open
        judge(requirement.deadline, done_on, act.today, ended=ended)
    _keep_expiry(facility, act)


def _keep_expiry(facility: Facility, act: Act) -> None:
    facility.proof = facility.submissions.accepted().filter(kind=Requirement.Kind.PROOF).first()
    expires_on = facility.proof.wpdes_expires_on if facility.proof else None
    if facility.expiry and facility.expiry.due_on != expires_on:
        facility.expiry.close(Status.SUPERSEDED if expires_on else Status.VOID, act.today)
        facility.expiry = None
    if expires_on and not facility.expiry:
        facility.expiry = act.start_deadline(
            EXPIRY,
            expires_on,
            title="Last day of the WPDES permit",
            section=facility.law.discharge.sections.wpdes_proof,
            basis="The permit's expiration date was entered",
            owed_by=Deadline.OwedBy.PARTY,
            starts_on=act.today,
            remind_days_before=EXPIRY_REMINDERS,
        )
    if facility.expiry:
        judge(facility.expiry, None, act.today, ended=not facility.is_open)


def lapsed(case: Case, act: Act, deadline: Deadline) -> None:
    summary = f"“{deadline.title}”: {long_date(deadline.due_on)}, has passed."
    act.record(f"{case.kind}.lapsed", summary, on=deadline.lapses_on)


def remind_of_requirement(facility: Facility, act: Act, deadline: Deadline) -> None:
    text = f"{deadline.title} is due on {long_date(deadline.due_on)}."
    act.email_parties("A requirement is nearly due", text)


def remind_of_expiry(facility: Facility, act: Act, deadline: Deadline) -> None:
    act.notify(
        "facility_expiry",
        "Your WPDES permit is about to expire",
        f"It expires on {long_date(deadline.due_on)}. Send proof when it is renewed.",
    )
    remind_staff(facility, act, deadline)
