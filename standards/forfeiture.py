"""Each day that a violation exists is a separate offense (§ 266-14I)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from standards.profile.enforcement import EnforcementTable


@dataclass(frozen=True)
class Span:
    """Calendar days, the first and the last both included. Empty if the last comes first."""

    first: date
    last: date

    def __len__(self) -> int:
        return max(0, (self.last - self.first).days + 1)

    def __iter__(self) -> Iterator[date]:
        return (self.first + timedelta(days=later) for later in range(len(self)))

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def overlaps(self, other: "Span") -> bool:
        return max(self.first, other.first) <= min(self.last, other.last)


@dataclass(frozen=True)
class Offense:
    number: int
    day: date
    under_appeal: bool
    # A judgment or a settlement covers the day, so it is no longer exposure.
    fixed: bool


@dataclass(frozen=True)
class Range:
    least: Decimal
    most: Decimal

    def __contains__(self, amount: Decimal) -> bool:
        return self.least <= amount <= self.most


def existed(began_on: date, ended_on: date | None, today: date) -> Span:
    """Today counts from its first minute, and no day counts ahead of time."""
    return Span(began_on, min(ended_on or today, today))


def offenses(days: Span, appeals: Sequence[Span] = (), fixed: Sequence[Span] = ()) -> list[Offense]:
    return [
        Offense(number, day, any(day in s for s in appeals), any(day in s for s in fixed))
        for number, day in enumerate(days, start=1)
    ]


def range_for(count: int, rules: EnforcementTable) -> Range:
    """What a court may impose for so many offenses, before the costs of prosecution."""
    return Range(count * rules.least_forfeiture, count * rules.most_forfeiture)
