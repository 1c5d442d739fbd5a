"""Changing the office calendar. The past is never recounted, and a change is seen beforehand."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Protocol
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from casework.acts import first_use
from casework.deadlines.recount import Move, hold_cases, recount
from casework.people.models import User
from casework.refusals import Refused
from casework.timers.sweep import settle_all
from casework.town.calendar import office_calendar
from casework.town.changes import Change, changing
from casework.town.law import current_law
from casework.town.models import Closure, OfficeDays, Topic
from standards.calendar import WEEKDAYS, OfficeRules
from standards.wording import in_a_row, long_date


class Edit(Protocol):
    def make(self, today: date) -> str:
        """Change the calendar's rows, and say what changed."""


@dataclass(frozen=True)
class SetOfficeDays:
    """Weekdays (Monday is 0) and the profile's keys of yearly holidays, from one date on."""

    effective_on: date
    weekdays: Sequence[int]
    holidays: Sequence[str]

    def make(self, today: date) -> str:
        _check_not_past(self.effective_on, today, "effective_on")
        known = current_law().calendar.holidays
        if not self.weekdays or not set(self.weekdays) <= set(range(len(WEEKDAYS))):
            raise Refused("Choose at least one day of the week.", "weekdays")
        if not set(self.holidays) <= set(known):
            raise Refused("Choose from the holidays in the list.", "holidays")
        holidays = tuple(holiday for key, holiday in known.items() if key in self.holidays)
        rules = OfficeRules(frozenset(self.weekdays), holidays)
        before = office_days_on(self.effective_on).rules
        if (before.weekdays, set(before.holidays)) == (rules.weekdays, set(holidays)):
            raise Refused("These are already the office days on that date. Nothing would change.")

        rows = {"weekdays": sorted(rules.weekdays), "holidays": [asdict(day) for day in holidays]}
        OfficeDays.objects.update_or_create(effective_on=self.effective_on, defaults=rows)
        return f"From {long_date(self.effective_on)}, the office is {describe(rules)}."


@dataclass(frozen=True)
class CancelOfficeDays:
    day: date

    def make(self, today: date) -> str:
        _check_not_past(self.day, today, "day")
        if not OfficeDays.objects.filter(effective_on=self.day).delete()[0]:
            raise Refused(f"No change of office days starts on {long_date(self.day)}.")
        return f"The change of office days from {long_date(self.day)}, is canceled."


@dataclass(frozen=True)
class AddClosure:
    """A snow day is not planned. It changes no count, so it alone may be noted afterward."""

    day: date
    name: str
    planned: bool = True

    def make(self, today: date) -> str:
        if self.planned:
            _check_not_past(self.day, today, "day")
        when = long_date(self.day)
        listed = Closure.objects.filter(day=self.day).first()
        if why := listed.name if listed else office_calendar().why_closed(self.day):
            raise Refused(f"The office is already closed on {when} ({why}).", "day")
        Closure.objects.create(day=self.day, name=self.name, planned=self.planned)
        if self.planned:
            return f"The office is closed on {when} ({self.name})."
        return f"Unplanned closing on {when} ({self.name}). It still counts as a business day."


@dataclass(frozen=True)
class RemoveClosure:
    day: date

    def make(self, today: date) -> str:
        closure = Closure.objects.filter(day=self.day).first()
        if closure is None:
            raise Refused(f"No closure is listed for {long_date(self.day)}.")
        if closure.planned:
            _check_not_past(self.day, today, "day")
        closure.delete()
        return f"The closure on {long_date(self.day)} ({closure.name}) is canceled."


def _check_not_past(day: date, today: date, name: str) -> None:
    if day < today:
        message = f"{long_date(day)} has passed. Days that are over stay as they were counted."
        raise Refused(message, name)


def office_days_on(day: date) -> OfficeDays:
    return [days for days in OfficeDays.objects.all() if days.rules.effective_on <= day][-1]


def open_weekdays(rules: OfficeRules) -> str:
    days = sorted(rules.weekdays)
    if len(days) > 2 and days[-1] - days[0] == len(days) - 1:
        return f"{WEEKDAYS[days[0]]} to {WEEKDAYS[days[-1]]}"
    return in_a_row(WEEKDAYS[day] for day in days)


def describe(rules: OfficeRules) -> str:
    holidays = in_a_row(holiday.name for holiday in rules.holidays)
    closed = f"and closed for {holidays}" if holidays else "with no yearly holidays"
    return f"open {open_weekdays(rules)}, {closed}"


@dataclass(frozen=True)
class Effect:
    summary: str
    moves: list[Move]

    @property
    def fingerprint(self) -> str:
        moves = [(move.deadline.pk, move.was_due_on, move.deadline.due_on) for move in self.moves]
        return hashlib.sha256(repr((self.summary, moves)).encode()).hexdigest()


class NotAsShown(Refused):
    """The cases or the calendar changed between the preview and the Director's yes."""


def rehearse(director: User, edit: Edit) -> Effect:
    """Make the change and roll it back, so that a preview cannot differ from the real thing."""
    settle_all()  # Committed first, so that the rollback cannot undo it.
    with changing(Topic.CALENDAR, director) as change:
        effect = _make(edit, change)
        transaction.set_rollback(True)
    return effect


def carry_out(
    director: User, edit: Edit, *, key: UUID | None = None, shown: str | None = None
) -> Effect | None:
    """Make the change, if it has the fingerprint that was `shown`. None if the key is spent."""
    settle_all()
    with changing(Topic.CALENDAR, director) as change:
        if not first_use(key):
            return None
        effect = _make(edit, change)
        if shown is not None and shown != effect.fingerprint:
            raise NotAsShown("Something has changed since you looked. Check the list again.")
    return effect


def _make(edit: Edit, change: Change) -> Effect:
    hold_cases()
    today = timezone.localdate()  # Midnight may have passed while we waited for the cases.
    summary = edit.make(today)
    moves = recount(change.director, today, summary)
    numbers = dict.fromkeys(str(move.deadline.case.number) for move in moves)
    logged = f"{summary} Deadlines moved on {in_a_row(numbers)}." if moves else summary
    change.record(logged, confirms=isinstance(edit, SetOfficeDays))
    return Effect(summary, moves)
