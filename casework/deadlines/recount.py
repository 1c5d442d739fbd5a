"""What a change of the office calendar does to the deadlines that are still running."""

from dataclasses import dataclass
from datetime import date

from django.db import connection

from casework.acts import Act, acting_on
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.notices import service
from casework.people.models import Role, User
from casework.town.calendar import office_calendar
from standards.calendar import Calendar
from standards.wording import long_date

LETTER = "deadlines_moved"


@dataclass(frozen=True)
class Move:
    deadline: Deadline
    was_due_on: date

    @property
    def is_earlier(self) -> bool:
        return self.deadline.due_on < self.was_due_on

    @property
    def needs_a_letter(self) -> bool:
        """Someone who takes notices by mail would never see the e-mail."""
        case = self.deadline.case
        is_theirs_to_know = case.by_mail and not self.deadline.staff_only
        return is_theirs_to_know and case.parties.current().leading().exists()


def hold_cases() -> None:
    """Wait for the acts under way, and make new ones wait, until this transaction ends.

    Otherwise an act could count a deadline on the old calendar and commit it after the recount.
    SQLite has one writer at a time already.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Case._meta.db_table} IN EXCLUSIVE MODE")


def recount(director: User, today: date, why: str) -> list[Move]:
    """Count each running deadline on the calendar as it now stands. The caller holds the cases."""
    calendar = office_calendar()
    running = Deadline.objects.open().filter(due_on__gte=today)
    moves = []
    for case in Case.objects.filter(pk__in=running.values("case")).order_by("pk"):
        with acting_on(case, director) as act:
            own = list(act.case.deadlines.open().filter(due_on__gte=today).order_by("due_on", "pk"))
            moved = [move for each in own if (move := _count_again(each, calendar, today))]
            for move in moved:
                _announce(move, act, why)
            if any(move.needs_a_letter for move in moved):
                _write(own, moved, act, why)
            moves += moved
    return sorted(moves, key=lambda move: (move.deadline.due_on, move.deadline.pk))


def _count_again(deadline: Deadline, calendar: Calendar, today: date) -> Move | None:
    """No last day moves into the past, and a citizen keeps the time that they were promised."""
    was_due_on, was_not_counted = deadline.due_on, deadline.not_counted
    earliest = today if deadline.owed_by == Deadline.OwedBy.TOWN else was_due_on
    deadline.count(calendar)
    if deadline.due_on < earliest:
        deadline.due_on, deadline.not_counted = was_due_on, was_not_counted
        deadline.plan_reminder(calendar)
    deadline.save(update_fields=["due_on", "not_counted", "remind_on"])
    return Move(deadline, was_due_on) if deadline.due_on != was_due_on else None


def _announce(move: Move, act: Act, why: str) -> None:
    deadline = move.deadline
    summary = (
        f"The deadline “{deadline.title}” moved from {long_date(move.was_due_on)}, "
        f"to {long_date(deadline.due_on)}, because the office calendar changed. {why}"
    )
    act.record(
        "deadline.moved",
        summary,
        staff_only=deadline.staff_only,
        kind=deadline.kind,
        was_due_on=move.was_due_on,
        due_on=deadline.due_on,
    )
    subject = f"A deadline has moved to {long_date(deadline.due_on)}"
    if not (deadline.staff_only or move.needs_a_letter):
        act.email_parties(subject, summary)
    if move.is_earlier:
        act.email_staff(subject, summary, Role.REVIEWER, urgent=True)


def _write(running: list[Deadline], moves: list[Move], act: Act, why: str) -> None:
    """The letter gives every running date, so that it can replace one that is not yet mailed."""
    was = {move.deadline: move.was_due_on for move in moves}
    shown = [deadline for deadline in running if not deadline.staff_only]
    dates = "\n".join(f"{deadline.title}: {long_date(deadline.due_on)}" for deadline in shown)
    service.drop_unmailed(act.case, LETTER, act.today)
    act.notify(
        LETTER,
        "A deadline has moved",
        f"The office calendar changed. {why} The last days are now these.\n\n{dates}",
        why=why,
        dates=[(deadline, was.get(deadline)) for deadline in shown],
    )
