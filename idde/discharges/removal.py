"""The Town's MS4 permit has it tell the state of a removal that takes too long."""

from datetime import date

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.people.models import STAFF
from idde.discharges import hooks, recourse
from idde.discharges.models import Discharge
from standards.wording import long_date

TELL_STATE = "discharge_tell_state"
# An obstruction, or a missing paper, is no discharge to remove.
REMOVABLE = (Discharge.Finding.DISCHARGE, Discharge.Finding.CONNECTION)
REMIND_DAYS_BEFORE = [7, 1]


def deadline_of(discharge: Discharge) -> Deadline | None:
    counted = discharge.deadlines.filter(kind=TELL_STATE)
    return counted.exclude(status=Deadline.Status.SUPERSEDED).last()


def is_owed(discharge: Discharge) -> bool:
    return discharge.deadlines.outstanding().filter(kind=TELL_STATE).exists()


def keep(discharge: Discharge, act: Act) -> None:
    """Make the deadline agree with the case. A removal that ended late is still to be told."""
    starts_on = discharge.confirmed_on if discharge.finding in REMOVABLE else None
    deadline = deadline_of(discharge)
    if deadline and deadline.starts_on != starts_on:
        deadline.close(Deadline.Status.SUPERSEDED, act.today)
        deadline = None
    if starts_on is None:
        return
    deadline = deadline or _start(discharge, act, starts_on)
    removed_on = discharge.eliminated_on or _abated_on(discharge, starts_on)
    ended_late = removed_on and removed_on > deadline.due_on
    if discharge.state_told_on:
        deadline.close(Deadline.Status.MET, discharge.state_told_on)
    elif (ended_on := discharge.closed_on or removed_on) and not ended_late:
        deadline.close(Deadline.Status.VOID, ended_on)
    elif deadline.status in (Deadline.Status.MET, Deadline.Status.VOID):
        deadline.reopen()


def _abated_on(discharge: Discharge, confirmed_on: date) -> date | None:
    """The Town's own work removed it, unless a later finding or notice says that it goes on."""
    day = hooks.abated_on(discharge)
    if not day or day < confirmed_on:
        return None
    later = discharge.decisions.filter(code=recourse.NOTICE, decided_on__gt=day)
    return None if any(notice.stands for notice in later) else day


def _start(discharge: Discharge, act: Act, on: date) -> Deadline:
    rules = discharge.law.discharge
    return act.start_deadline(
        TELL_STATE,
        rules.tell_state_after,
        title=f"Eliminate it, or tell the {rules.state_agency}",
        section=rules.sections.tell_state,
        basis="The discharge was confirmed",
        owed_by=Deadline.OwedBy.TOWN,
        staff_only=True,
        starts_on=on,
        remind_days_before=REMIND_DAYS_BEFORE,
    )


@official_act(by=STAFF, when=is_owed)
def tell_state(discharge: Discharge, act: Act, *, on: date, how: str) -> None:
    """Record that staff told them. The portal itself sends the state nothing."""
    discharge.state_told_on = act.true_date(on, "on", not_before=discharge.confirmed_on)
    due_on = discharge.deadlines.outstanding().get(kind=TELL_STATE).due_on
    late = f" That was after the last day, {long_date(due_on)}." if on > due_on else ""
    keep(discharge, act)
    agency = discharge.law.discharge.state_agency
    summary = f"Told the {agency} how long the removal takes.{late} {how}"
    act.record("discharge.state_told", summary, on=on, staff_only=True)


@official_act(by=STAFF, when=lambda discharge: discharge.state_told_on is not None)
def strike_telling(discharge: Discharge, act: Act, *, reason: str) -> None:
    discharge.state_told_on = None
    keep(discharge, act)
    summary = f"Struck the entry that the state was told. {reason}"
    act.record("discharge.state_telling_struck", summary, staff_only=True)
