"""A sample's readings beside their action levels."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from standards import screening
from standards.profile.discharge import Reading, ScreeningTable


@dataclass(frozen=True)
class Row:
    reading: Reading
    value: Decimal

    @property
    def flag(self) -> str:
        reading = self.reading
        if not screening.exceeds(reading, self.value):
            return ""
        low = reading.under is not None and self.value < reading.under
        return f"Under {reading.under:,}" if low else f"Over {reading.over:,}"


@dataclass(frozen=True)
class Results:
    rows: list[Row]
    source: screening.LikelySource | None


def results(stored: Mapping[str, str], rules: ScreeningTable) -> Results:
    values = {key: Decimal(value) for key, value in stored.items()}
    rows = [Row(reading, values[key]) for key, reading in rules.readings.items() if key in values]
    return Results(rows, screening.likely_source(rules, values))
