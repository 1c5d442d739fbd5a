"""A sample's readings beside their action levels."""

from collections.abc import Mapping
from dataclasses import dataclass

from standards import screening
from standards.profile.discharge import Reading, ScreeningTable
from standards.screening import NOT_DETECTED, Measured
from standards.wording import number


def action_level(reading: Reading) -> str:
    bounds = (("under", reading.under), ("over", reading.over))
    return " or ".join(f"{side} {number(level)}" for side, level in bounds if level is not None)


@dataclass(frozen=True)
class Measurement:
    reading: Reading
    value: Measured

    def __str__(self) -> str:
        unit = "" if self.value.qualifier == NOT_DETECTED else self.reading.unit
        return f"{self.value} {unit}".strip()

    @property
    def exceeds(self) -> bool:
        return screening.exceeds(self.reading, self.value)

    @property
    def is_unclear(self) -> bool:
        return screening.is_unclear(self.reading, self.value)

    @property
    def is_lead(self) -> bool:
        """Beyond its level, or off the top of a scale that ends below the level."""
        return self.exceeds or (self.is_unclear and self.value.qualifier == ">")

    @property
    def level(self) -> str:
        return action_level(self.reading)

    @property
    def flag(self) -> str:
        under, over = self.reading.under, self.reading.over
        if not self.exceeds:
            return f"May be {self.level}" if self.is_unclear else ""
        if under is not None and self.value.most < under:
            return f"Under {number(under)}"
        return f"Over {number(over or 0)}"


@dataclass(frozen=True)
class Results:
    rows: list[Measurement]
    source: screening.LikelySource | None


def results(stored: Mapping[str, str], rules: ScreeningTable) -> Results:
    values, known = {key: Measured.read(text) for key, text in stored.items()}, rules.readings
    rows = [Measurement(known[key], values[key]) for key in known if key in values]
    return Results(rows, screening.likely_source(rules, values))
