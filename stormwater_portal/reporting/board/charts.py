"""Where the parts of a column chart go. `reporting/chart.html` draws them as SVG.

The drawing is as wide as a telephone, so its type is never scaled down. Series differ in shade
and shape, never in hue alone.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from itertools import count, pairwise
from typing import Literal

Number = int | Decimal
Style = Literal["dark", "light", "rule"]

LEFT, RIGHT, TOP, BOTTOM = 56, 356, 36, 166
MOST_GRID_STEPS = 4
WIDEST_BAR = 44
# What one character of a label takes, at its widest.
CHARACTER = 6.3
THREE_DIGITS = Context(prec=3, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Series:
    """A `rule` is drawn as a line across its column, to show a limit."""

    name: str
    values: Sequence[Number | None]
    style: Style = "dark"


@dataclass(frozen=True)
class Mark:
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    text: str = ""
    style: str = ""


def abridged(value: Number, prefix: str = "") -> str:
    """Short enough for an axis: $950, $12.5k, $1.2M."""
    size, sign = abs(Decimal(value)), "-" if value < 0 else ""
    for unit, letter in ((1_000_000, "M"), (1_000, "k")):
        if size >= unit * Decimal("0.9995"):
            return f"{sign}{prefix}{float(THREE_DIGITS.divide(size, unit)):g}{letter}"
    return f"{sign}{prefix}{float(size.to_integral_value(ROUND_HALF_UP) if prefix else size):g}"


@dataclass(frozen=True)
class Chart:
    title: str
    x_title: str
    y_title: str
    ticks: Sequence[str]
    series: Sequence[Series]
    prefix: str = ""

    @cached_property
    def _values(self) -> list[Number]:
        return [0, *(v for series in self.series for v in series.values if v is not None)]

    @property
    def is_empty(self) -> bool:
        return not any(self._values)

    @cached_property
    def scale(self) -> range:
        """Round, whole values that take in zero and every figure."""
        low, high = min(self._values), max(self._values)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if high - low <= step * MOST_GRID_STEPS)
        first = math.floor(low / step) * step
        return range(first, max(math.ceil(high / step) * step, first + step) + 1, step)

    def _y(self, value: Number) -> float:
        share = float(value - self.scale[0]) / (self.scale[-1] - self.scale[0])
        return BOTTOM - share * (BOTTOM - TOP)

    @property
    def _slot(self) -> float:
        return (RIGHT - LEFT) / len(self.ticks)

    def _middle(self, place: int) -> float:
        return LEFT + (place + 0.5) * self._slot

    @property
    def grid(self) -> list[Mark]:
        return [
            Mark(y=self._y(value), text=abridged(value, self.prefix), style="" if value else "zero")
            for value in self.scale
        ]

    @property
    def x_labels(self) -> list[Mark]:
        """As many as fit."""
        pairs = [len(one) + len(other) for one, other in pairwise(self.ticks)]
        every = math.ceil(max(pairs, default=1) / 2 * CHARACTER / self._slot)
        return [Mark(self._middle(n), text=tick) for n, tick in enumerate(self.ticks)][::every]

    @property
    def _columns(self) -> list[Series]:
        return [series for series in self.series if series.style != "rule"]

    @property
    def _bar_width(self) -> float:
        return min(WIDEST_BAR, self._slot * 0.76 / len(self._columns))

    @cached_property
    def bars(self) -> list[Mark]:
        bars, width = [], self._bar_width
        for index, series in enumerate(self._columns):
            for place, value in enumerate(series.values):
                if value is not None:
                    x = self._middle(place) + (index - len(self._columns) / 2) * width
                    top, foot = sorted((self._y(value), self._y(0)))
                    text = abridged(value, self.prefix)
                    bars.append(Mark(x, top, width, foot - top, text, series.style))
        return bars

    @property
    def figures(self) -> list[Mark]:
        """Over the bars, if every one has room. The table has them in any case."""
        room = self._slot if len(self._columns) == 1 else self._bar_width
        has_rules = len(self._columns) < len(self.series)
        if has_rules or any(len(bar.text) * CHARACTER > room for bar in self.bars):
            return []
        return [Mark(b.x + b.width / 2, b.y - 4, text=b.text) for b in self.bars if b.height]

    @property
    def rules(self) -> list[Mark]:
        width = min(self._slot * 0.92, WIDEST_BAR * 1.5)
        return [
            Mark(self._middle(place) - width / 2, self._y(value) - 1.25, width)
            for series in self.series
            for place, value in enumerate(series.values)
            if series.style == "rule" and value is not None
        ]

    @property
    def legend(self) -> list[Mark]:
        marks, x = [], float(LEFT)
        for series in self.series if len(self.series) > 1 else ():
            marks.append(Mark(x, text=series.name, style=series.style))
            x += len(series.name) * CHARACTER + 28
        return marks
