"""Keeping each duty's next date, and reminding whoever owes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from casework.acts import Act
from casework.deadlines import backlog, reminders
from casework.deadlines.models import Deadline
from casework.inspections.actions.corrections import outstanding
from casework.notices import service
from casework.town.models import Town
from permits.maintenance.links import Link
from permits.maintenance.models import Duty, Practice
from standards.calendar import months_after
from standards.wording import every, long_date

Kind = Duty.Kind
REMINDER = "maintenance_due"
# One letter lists every date, so duties that fall close together share it.
QUIET_AFTER_A_LETTER = timedelta(days=21)
ASK_AGAIN_MONTHS = 12
UNREPORTED = "It was due, and not reported,"


@dataclass(frozen=True)
class Round:
    """What earlier records say of one of a practice's inspections, if they say anything."""

    months: int | None = None
    next_on: date | None = None


def start(practice: Practice, act: Act, rounds: Mapping[Duty.Kind, Round] = {}) -> None:
    """Give a new practice the Town's usual schedule, but for any `rounds` of its own."""
    usual, began = Town.get().inspection_months, practice.filed_on
    assert began
    counted_from = {
        Kind.OWNER_INSPECTION: began,
        Kind.TOWN_INSPECTION: practice.inspected_before or began,
    }
    for kind, day in counted_from.items():
        own = rounds.get(kind, Round())
        months = own.months or usual[f"{kind}_months"]
        since = months_after(own.next_on, -months) if own.next_on else day
        practice.duties.create(kind=kind, months=months, counted_from=since)
    practice.duties.create(
        kind=Kind.UPKEEP,
        task="Routine maintenance, as the plan provides",
        months=practice.law.maintenance.routine_months,
        counted_from=began,
    )
    keep(practice, act)


def in_force(practice: Practice) -> list[Duty]:
    """The Town does not report to itself, and nothing is owed on a retired practice."""
    duties = practice.duties.all() if practice.is_working else []
    return [d for d in duties if not (d.kind == Kind.OWNER_INSPECTION and practice.is_towns_own)]


def owed_by_party(practice: Practice) -> list[Duty]:
    return sorted((d for d in in_force(practice) if not d.falls_on_town), key=lambda d: d.due_on)


def keep(practice: Practice, act: Act) -> None:
    """Make the deadlines agree with the duties and with what has been done. Safe to repeat."""
    owed = in_force(practice)
    for duty in practice.duties.all():
        current = duty.deadline
        if duty not in owed:
            end(duty, act)
        elif current is None or _differs(current, duty):
            _replace(duty, act)


def _differs(deadline: Deadline, duty: Duty) -> bool:
    wanted = (duty.due_on, str(duty), _owed_by(duty))
    return (deadline.due_on, deadline.title, deadline.owed_by) != wanted


def _owed_by(duty: Duty) -> str:
    return Deadline.OwedBy.TOWN if duty.falls_on_town else Deadline.OwedBy.PARTY


def end(duty: Duty, act: Act) -> None:
    for deadline in duty.deadlines.outstanding():
        deadline.close(Deadline.Status.VOID, act.today)


def _replace(duty: Duty, act: Act) -> None:
    done_on = duty.last_done_on
    for deadline in duty.deadlines.outstanding():
        if done_on and deadline.starts_on < done_on <= deadline.due_on:
            deadline.close(Deadline.Status.MET, done_on)
        else:
            deadline.close(Deadline.Status.SUPERSEDED, act.today)
    began = "was last done" if duty.counts_from == done_on else "was first counted"
    _set(duty, act, duty.due_on, f"It is done {every(duty.months)}, and {began}", duty.counts_from)


def _set(duty: Duty, act: Act, due_on: date, basis: str, starts_on: date) -> None:
    law = act.case.law
    deadline = act.start_deadline(
        duty.kind,
        due_on,
        title=str(duty),
        section=law.sections.maintenance_schedule,
        basis=basis,
        owed_by=_owed_by(duty),
        starts_on=starts_on,
        remind_days_before=law.maintenance.remind_days_before,
    )
    duty.deadlines.add(deadline)


def remind(practice: Practice, act: Act, deadline: Deadline) -> None:
    if deadline.owed_by == Deadline.OwedBy.TOWN:
        reminders.remind_staff(practice, act, deadline)
    else:
        write_unless_recent(practice, act)


def missed(practice: Practice, act: Act, deadline: Deadline) -> None:
    """A missed duty stays owed. The Town's shows on the dashboard; an owner is asked each year."""
    text = f"Not done by {long_date(deadline.due_on)}: {deadline.title}."
    act.record("duty.missed", text, on=deadline.lapses_on)
    if deadline.owed_by == Deadline.OwedBy.PARTY:
        again = months_after(deadline.due_on, ASK_AGAIN_MONTHS)
        _set(deadline.duties.get(), act, again, UNREPORTED, deadline.due_on)
        write_unless_recent(practice, act)


def pass_over(practice: Practice, act: Act) -> None:
    """What was overdue before an import brings no letter until its owner's next yearly one."""
    for deadline in backlog.pass_over(practice, act.today):
        if deadline.owed_by == Deadline.OwedBy.PARTY:
            again = deadline.due_on
            while again <= act.today:
                again = months_after(again, ASK_AGAIN_MONTHS)
            _set(deadline.duties.get(), act, again, UNREPORTED, deadline.due_on)
            backlog.pass_over(practice, act.today)


def write_unless_recent(practice: Practice, act: Act) -> None:
    recent = act.today - QUIET_AFTER_A_LETTER
    if not practice.notices.standing().filter(kind=REMINDER, dated__gt=recent).exists():
        write(practice, act)


def write(practice: Practice, act: Act, title: str = "") -> None:
    duties, link = owed_by_party(practice), Link.to(practice, act.today)
    first = duties[0]
    overdue = first.due_on < act.today
    service.drop_unmailed(practice, REMINDER, act.today)
    act.notify(
        REMINDER,
        title or f"Inspection and maintenance {'overdue' if overdue else 'due'}",
        f"{first}: {'it was due on' if overdue else 'due by'} {long_date(first.due_on)}."
        f"\n\n{link.invitation}",
        duties=duties,
        overdue=overdue,
        link=link,
        owed=outstanding(practice),
    )
    act.record("duty.reminded", f"Reminded {practice.addressee.name} of what is due.")
