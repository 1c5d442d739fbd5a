"""What a change of the office calendar does to the deadlines that are still running."""

from dataclasses import dataclass
from datetime import date

from django.db import connection

from casework import registry
from casework.acts import Act, acting_on
from casework.cases.models import Case
from casework.deadlines import letters
from casework.deadlines.models import Deadline
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.town.calendar import office_calendar
from standards.calendar import Calendar
from standards.wording import long_date


@dataclass(frozen=True)
class Move:
    deadline: Deadline
    was_due_on: date

    @property
    def is_earlier(self) -> bool:
        return self.deadline.due_on < self.was_due_on

    @property
    def concerns_parties(self) -> bool:
        """A limit on the Town's own chores would read to them as an order, or as a new date."""
        deadline = self.deadline
        is_theirs = deadline.owed_by == Deadline.OwedBy.PARTY or deadline.kind in registry.PROMISED
        return is_theirs and not deadline.staff_only

    @property
    def needs_a_letter(self) -> bool:
        """Someone who takes notices by mail would never see the e-mail."""
        case = self.deadline.case
        if not (self.concerns_parties and case.by_mail and case.has_addressee):
            return False
        is_ours = self.deadline.owed_by == Deadline.OwedBy.TOWN
        is_answered = is_ours and case.notices.held(Notice.Hold.MAILING).exists()
        return not is_answered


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
            for deadline in act.case.deadlines.open().filter(due_on__gte=today):
                if move := _count_again(deadline, calendar, today):
                    _announce(move, act, why)
                    moves.append(move)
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
    if move.needs_a_letter:
        letters.write(act, deadline, move.was_due_on)
    elif move.concerns_parties:
        act.email_parties(subject, summary)
    if move.is_earlier:
        act.email_staff(subject, summary, Role.REVIEWER, urgent=True)
