"""Counting days as the ordinance and Wis. Stat. 990.001(4) count them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from functools import cache

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta, weekday

DAY = timedelta(days=1)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SATURDAY, SUNDAY = 5, 6


class Unit(StrEnum):
    BUSINESS_DAYS = "business_days"
    DAYS = "days"
    WEEKS = "weeks"


@dataclass(frozen=True)
class Period:
    count: int
    unit: Unit

    def __post_init__(self) -> None:
        if self.count < 1:
            raise ValueError("a period is at least 1 day or week long")

    def __str__(self) -> str:
        words = self.unit.replace("_", " ")
        return f"{self.count} {words.removesuffix('s') if self.count == 1 else words}"

    @property
    def calendar_days(self) -> timedelta:
        """The length of a period that is not counted in business days."""
        return self.count * DAY * (7 if self.unit is Unit.WEEKS else 1)


def months_after(day: date, months: int) -> date:
    """The same day of the month, or the month's last if it has no such day."""
    return day + relativedelta(months=months)


@dataclass(frozen=True)
class Holiday:
    """A yearly day: a date, the nth weekday of a month (-1 is the last), or Easter."""

    name: str
    month: int = 1
    day: int = 1
    weekday: str | None = None
    nth: int = 1
    easter: bool = False
    days_after: int = 0
    even_years_only: bool = False

    def __post_init__(self) -> None:
        if self.weekday and self.weekday not in WEEKDAYS:
            raise ValueError(f"the weekday must be a day such as Monday, not {self.weekday!r}")
        if self.nth not in (1, 2, 3, 4, -1):
            raise ValueError("the nth must be 1 to 4, or -1 for the last")
        if abs(self.days_after) > 365:
            raise ValueError("its days_after must be within a year")
        date(2001, self.month, self.day)  # Fails for a day that not every year has.

    def falls_on(self, year: int) -> date | None:
        if self.even_years_only and year % 2:
            return None
        day = easter(year) if self.easter else date(year, self.month, self.day)
        if self.weekday:
            wanted = weekday(WEEKDAYS.index(self.weekday), self.nth)
            day += relativedelta(day=1 if self.nth > 0 else 31, weekday=wanted)
        return day + self.days_after * DAY


@cache
def _holidays_around(
    holidays: tuple[Holiday, ...], year: int, *, friday_for_saturday: bool
) -> dict[date, str]:
    # A January 1 that falls on a Saturday is observed in the year before.
    actual = {
        day: holiday.name
        for holiday in holidays
        for near in (year - 1, year, year + 1)
        if (day := holiday.falls_on(near))
    }
    shifts = {SUNDAY: DAY, SATURDAY: -DAY} if friday_for_saturday else {SUNDAY: DAY}
    observed = {
        day + shifts[day.weekday()]: f"{name} (observed)"
        for day, name in actual.items()
        if day.weekday() in shifts
    }
    return observed | actual


@dataclass(frozen=True)
class OfficeRules:
    """The weekdays on which the office opens and the holidays that close it, from one date on."""

    weekdays: frozenset[int]
    holidays: tuple[Holiday, ...] = ()
    effective_on: date = date.min

    def __post_init__(self) -> None:
        if not self.weekdays:
            raise ValueError("The office must be open on at least one day of the week.")


@dataclass(frozen=True)
class Skipped:
    day: date
    reason: str


@dataclass(frozen=True)
class Count:
    """A counted period, with what is needed to check it by hand."""

    starts_on: date
    due_on: date
    skipped: tuple[Skipped, ...]


@dataclass(frozen=True)
class Calendar:
    """The office's days (§ 266-5, "business day") and the state's legal holidays.

    `rules` is in date order, so that a change of office days never recounts the past.
    """

    rules: tuple[OfficeRules, ...]
    closures: Mapping[date, str] = field(default_factory=dict)
    legal_holidays: tuple[Holiday, ...] = ()

    def why_closed(self, day: date) -> str | None:
        """The weekday, holiday or closure that keeps the office shut; None on a business day."""
        rules = next((r for r in reversed(self.rules) if r.effective_on <= day), self.rules[0])
        if day.weekday() not in rules.weekdays:
            return WEEKDAYS[day.weekday()]
        holidays = _holidays_around(rules.holidays, day.year, friday_for_saturday=True)
        return holidays.get(day) or self.closures.get(day)

    def is_business_day(self, day: date) -> bool:
        return self.why_closed(day) is None

    def next_business_day(self, day: date) -> date:
        """That day itself, if the office is open on it."""
        return self.add_business_days(day - DAY, 1)

    def add_business_days(self, start: date, days: int) -> date:
        """The start is never counted, whether or not the office was open on it."""
        step = DAY if days > 0 else -DAY
        day, left = start, abs(days)
        while left:
            day += step
            left -= self.is_business_day(day)
        return day

    def business_days_between(self, start: date, end: date) -> int:
        """Business days after `start`, up to and including `end`."""
        return sum(self.is_business_day(day) for day in _days_after(start, end))

    def count(self, start: date, period: Period) -> Count:
        if period.unit is Unit.BUSINESS_DAYS:
            due = self.add_business_days(start, period.count)
            closed = ((day, self.why_closed(day)) for day in _days_after(start, due))
            return Count(start, due, tuple(Skipped(day, why) for day, why in closed if why))

        due = start + period.calendar_days
        skipped = []
        while why := self._why_not_a_last_day(due):
            skipped.append(Skipped(due, why))
            due += DAY
        return Count(start, due, tuple(skipped))

    def last_day_for_notice(self, event_on: date, period: Period) -> date:
        """For a notice that is owed "at least" so long before something happens."""
        if period.unit is Unit.BUSINESS_DAYS:
            return self.add_business_days(event_on, -period.count)
        return event_on - period.calendar_days

    def first_day_after_notice(self, given_on: date, period: Period) -> date:
        """The earliest day for which such a notice is in time."""
        day = given_on
        while self.last_day_for_notice(day, period) < given_on:
            day += DAY
        return day

    def _why_not_a_last_day(self, day: date) -> str | None:
        """Calendar days never end on a Sunday, a legal holiday or a closed Saturday."""
        if day.weekday() == SUNDAY or (day.weekday() == SATURDAY and self.why_closed(day)):
            return WEEKDAYS[day.weekday()]
        return _holidays_around(self.legal_holidays, day.year, friday_for_saturday=False).get(day)


def _days_after(start: date, end: date) -> Iterator[date]:
    return (start + n * DAY for n in range(1, (end - start).days + 1))
