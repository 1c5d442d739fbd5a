"""Two periods: to file, and to be heard. Missing either is flagged, and decides nothing."""

from datetime import date

from casework.acts import Act
from casework.deadlines.models import Deadline
from casework.people.models import Role
from casework.town.calendar import office_calendar
from idde.petitions.models import HEARING, Petition
from standards.wording import long_date

Status = Deadline.Status


def lateness(petition: Petition) -> str:
    """Never stored: the last day to protest moves when the Town learns of a notice's receipt."""
    assert petition.filed_on
    due_on = petition.decision.appeal_deadline.due_on
    if petition.filed_on <= due_on:
        return ""
    return (
        f"The {petition.noun} was received on {long_date(petition.filed_on)}, after the last day, "
        f"{long_date(due_on)}."
    )


def start_hearing_period(petition: Petition, act: Act) -> None:
    """It runs from receipt (§ 266-30A), and replaces any that was counted before."""
    rules = petition.law.discharge
    for former in petition.deadlines.filter(kind=HEARING).exclude(status=Status.SUPERSEDED):
        former.close(Status.SUPERSEDED, act.today)
    act.start_deadline(
        HEARING,
        rules.hearing,
        title=f"Last day to hear the {petition.noun}",
        section=rules.sections.appeal,
        basis=f"The {petition.noun} was received",
        owed_by=Deadline.OwedBy.TOWN,
        starts_on=petition.filed_on,
    )
    note_hearing(petition, act, petition.heard_on)
    warn_if_set_late(petition, act)


def note_hearing(petition: Petition, act: Act, on: date | None) -> None:
    """A hearing is in time if it began by the last day, however late it is entered."""
    petition.heard_on, deadline = on, petition.hearing_deadline
    if on and on <= deadline.due_on:
        deadline.close(Status.MET, on)
    elif deadline.due_on < act.today:
        deadline.close(Status.LAPSED, deadline.lapses_on)
    else:
        deadline.reopen()


def end_hearing_period(petition: Petition, on: date) -> None:
    for deadline in petition.deadlines.outstanding().filter(kind=HEARING):
        if not petition.heard_on:
            deadline.close(Status.VOID, on)


def delay(petition: Petition, today: date) -> str:
    """A sentence if the hearing was, or is going to be, too late."""
    deadline = petition.hearing_deadline
    last = f"the last day for it, {long_date(deadline.due_on)} ({deadline.section})"
    if petition.heard_on:
        late = petition.heard_on > deadline.due_on
        return f"The hearing began on {long_date(petition.heard_on)}, after {last}." * late
    if petition.hearing_on and petition.hearing_on > deadline.due_on:
        return f"The hearing is set for {long_date(petition.hearing_on)}, after {last}."
    return f"No hearing is recorded by {last}." * (today > deadline.due_on)


def warn_if_set_late(petition: Petition, act: Act) -> None:
    if not petition.heard_on and (fault := delay(petition, act.today)):
        act.warn(f"{petition.number}: {fault}")


def last_day_of_wait(petition: Petition) -> date:
    """Of the time that § 266-30B leaves once a decision that upholds is filed."""
    assert petition.ended_on
    wait = petition.law.discharge.entry_after_ruling
    return office_calendar().count(petition.ended_on, wait).due_on


def at_stake(petition: Petition) -> str:
    return (
        f"Missing it decides nothing, but the {petition.noun} goes on holding back the "
        f"{petition.law.town.body}'s action, and the delay is shown to the board and the parties."
    )


def on_lapse(petition: Petition, act: Act, deadline: Deadline) -> None:
    summary = f"No hearing is recorded by its last day, {long_date(deadline.due_on)}."
    act.record("petition.hearing_overdue", summary, on=deadline.lapses_on)
    act.email_staff("The hearing is overdue", f"{summary} {at_stake(petition)}", Role.CLERK)
