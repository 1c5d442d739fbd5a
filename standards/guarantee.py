"""The arithmetic of a financial guarantee (§ 266-12)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from standards.money import rounded
from standards.profile import Profile

NOTHING = Decimal("0.00")


class Part(StrEnum):
    CONSTRUCTION = "construction"
    MAINTENANCE = "maintenance"


@dataclass(frozen=True)
class Guarantee:
    construction: Decimal = NOTHING
    maintenance: Decimal = NOTHING

    @classmethod
    def only(cls, part: Part, amount: Decimal) -> Guarantee:
        return cls(**{part.value: amount})

    def __bool__(self) -> bool:
        return bool(self.construction or self.maintenance)

    def __add__(self, other: Guarantee) -> Guarantee:
        return Guarantee(*(self.of(part) + other.of(part) for part in Part))

    def __neg__(self) -> Guarantee:
        return Guarantee(*(NOTHING - self.of(part) for part in Part))

    def of(self, part: Part) -> Decimal:
        return self.construction if part == Part.CONSTRUCTION else self.maintenance

    def beyond(self, other: Guarantee) -> Guarantee:
        """By how much each part exceeds the other's. One part never makes up for another."""
        return Guarantee(*(max(self.of(part) - other.of(part), NOTHING) for part in Part))

    @property
    def total(self) -> Decimal:
        return self.construction + self.maintenance


def propose(estimates: Iterable[Mapping[str, Decimal | None]], law: Profile) -> Guarantee:
    """The cost of building each practice, and of keeping it up for the profile's years."""
    building = yearly = NOTHING
    for costs in estimates:
        building += costs["construction"] or 0
        yearly += (costs["yearly_operation"] or 0) + (costs["yearly_maintenance"] or NOTHING)
    return Guarantee(building, yearly * law.guarantee.maintenance_years)


def pro_rata(amount: Decimal, percent: Decimal) -> Decimal:
    """The share that one stage of the work earns back (§ 266-12B(1))."""
    return rounded(amount * percent / 100)


def first_overdraft(changes: Iterable[tuple[date, Decimal]]) -> tuple[date, Decimal] | None:
    """The first day that ends below zero, and its balance. The changes may be in any order."""
    balance = NOTHING
    by_day: dict[date, Decimal] = {}
    for day, amount in changes:
        by_day[day] = by_day.get(day, NOTHING) + amount
    for day in sorted(by_day):
        balance += by_day[day]
        if balance < 0:
            return day, balance
    return None
