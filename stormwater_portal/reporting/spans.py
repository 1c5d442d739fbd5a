"""The days that a report covers, and the steps along a chart's axis."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta

from standards.calendar import DAY, months_after
from standards.wording import written_date

WEEK = timedelta(days=7)
MOST_DAYS_BY_WEEK = 42
MOST_STEPS = 13


@dataclass(frozen=True)
class Span:
    """From the first day to the last, both included."""

    first: date
    last: date

    @classmethod
    def year(cls, year: int) -> Span:
        return cls(date(year, 1, 1), date(year, 12, 31))

    @classmethod
    def months_around(cls, day: date, months: int) -> Span:
        """The calendar month (1), quarter (3) or year (12) that holds the day."""
        first = date(day.year, (day.month - 1) // months * months + 1, 1)
        return cls(first, months_after(first, months) - DAY)

    def __contains__(self, day: date | None) -> bool:
        return day is not None and self.first <= day <= self.last

    def __str__(self) -> str:
        if self == Span.months_around(self.first, 1):
            return f"{self.first:%B %Y}"
        if self == Span.year(self.first.year):
            return f"Calendar year {self.first.year}"
        return f"{written_date(self.first)}, to {written_date(self.last)}"

    @property
    def days(self) -> tuple[date, date]:
        """For a `__range` lookup."""
        return self.first, self.last


@dataclass(frozen=True)
class Step:
    span: Span
    label: str
    tick: str


def presets(today: date) -> dict[str, tuple[str, Span]]:
    def before(months: int) -> Span:
        return Span.months_around(Span.months_around(today, months).first - DAY, months)

    return {
        "last-month": ("Last month", before(1)),
        "last-quarter": ("Last quarter", before(3)),
        "this-year": ("This year", Span(date(today.year, 1, 1), today)),
        "last-year": ("Last year", before(12)),
    }


def steps(span: Span) -> tuple[str, list[Step]]:
    """The unit and its steps: months, unless that would make too few or too many to chart."""
    if (span.last - span.first).days < MOST_DAYS_BY_WEEK:
        firsts = (span.first + WEEK * n for n in range((span.last - span.first) // WEEK + 1))
        return "Week", [_week(Span(day, min(day + WEEK - DAY, span.last))) for day in firsts]
    if len(months := _cut(span, 1)) <= MOST_STEPS:
        return "Month", [Step(s, f"{s.first:%b %Y}", f"{s.first:%b}") for s in months]
    if len(quarters := _cut(span, 3)) <= MOST_STEPS:
        names = [f"Q{(s.first.month + 2) // 3} {s.first.year}" for s in quarters]
        return "Quarter", [Step(s, name, name) for s, name in zip(quarters, names, strict=True)]
    return "Year", [Step(s, str(s.first.year), str(s.first.year)) for s in _cut(span, 12)]


def _week(span: Span) -> Step:
    first, last = (f"{day:%b} {day.day}" for day in span.days)
    return Step(span, first if first == last else f"{first} to {last}", first)


def _cut(span: Span, months: int) -> list[Span]:
    parts, day = [], span.first
    while day <= span.last:
        parts.append(Span(day, min(Span.months_around(day, months).last, span.last)))
        day = parts[-1].last + DAY
    return parts
