"""What every part of the report has, so that the page, the PDF and the workbook agree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from standards.wording import dollars
from stormwater_portal.reporting.board.charts import Chart, Number

Cell = Number | None
# How long something has been waiting: a label, and the most days that it takes in.
AGES = (("Up to 90 days", 90), ("91 to 365 days", 365), ("Over a year", None))


@dataclass(frozen=True)
class Figures:
    """A table. Each row has a label and then its cells; the last row is the total."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    money_from: int | None = None

    @property
    def in_words(self) -> list[tuple[str, list[str]]]:
        return [
            (label, [self._words(place, cell) for place, cell in enumerate(cells)])
            for label, cells in self.rows
        ]

    def _words(self, place: int, cell: Cell) -> str:
        if cell is None:
            return "\N{EN DASH}"
        is_money = self.money_from is not None and place >= self.money_from
        return dollars(Decimal(cell)) if is_money else f"{cell:,}"

    def column(self, place: int) -> list[Cell]:
        """Without its total."""
        return [cells[place] for _, cells in self.rows[:-1]]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    headline: str
    caption: str
    summary: str
    chart: Chart
    figures: Figures
    rule: str

    @property
    def is_empty(self) -> bool:
        return not any(cell for _, cells in self.figures.rows for cell in cells)


def totaled(rows: Sequence[tuple[str, Sequence[Number]]]) -> list[tuple[str, Sequence[Cell]]]:
    sums = [sum(column) for column in zip(*(cells for _, cells in rows), strict=True)]
    return [*rows, ("Total", sums)]


def by_age(day: date, *groups: Iterable[date]) -> list[tuple[str, Sequence[Cell]]]:
    """A column for each group of dates, counted by how long before `day` they were."""
    counts = {label: [0] * len(groups) for label, _ in AGES}
    for place, group in enumerate(groups):
        for since in group:
            age = next(label for label, most in AGES if not most or (day - since).days <= most)
            counts[age][place] += 1
    return totaled(list(counts.items()))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
