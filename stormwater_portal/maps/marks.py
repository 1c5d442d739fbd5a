"""What a map and its list both show of a record, and the order in which they show it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from typing import Any

from django.db import models

from casework.formats import Table

COLUMNS = (
    *("id", "kind", "title", "address", "status", "attention", "details"),
    *("latitude", "longitude", "point_is_borrowed"),
)


class Level(models.TextChoices):
    """The most pressing first."""

    URGENT = "urgent"
    ATTENTION = "attention", "Needs attention"
    CALM = "calm", "Nothing due"
    CLOSED = "closed"

    @property
    def rank(self) -> int:
        return list(Level).index(self)


@dataclass(frozen=True)
class Kind:
    key: str
    noun: str
    letter: str


PERMIT = Kind("permits", "Permit", "P")
PRACTICE = Kind("practices", "Practice", "B")
OUTFALL = Kind("outfalls", "Outfall", "O")
VIOLATION = Kind("violations", "Violation", "V")
DISCHARGE = Kind("discharges", "Discharge", "D")


@dataclass(frozen=True)
class Mark:
    kind: Kind
    number: str
    title: str
    address: str
    status: str
    url: str
    level: Level
    details: Sequence[str]
    latitude: Decimal | None
    longitude: Decimal | None
    is_borrowed: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind.noun} {self.number}"

    @property
    def has_point(self) -> bool:
        return self.latitude is not None and self.longitude is not None

    def for_script(self) -> dict[str, Any]:
        told = ("name", "number", "title", "address", "status", "url", "level", "details")
        return {name: getattr(self, name) for name in told} | {
            "letter": self.kind.letter,
            "borrowed": self.is_borrowed,
            "point": [float(self.latitude or 0), float(self.longitude or 0)],
        }


@dataclass(frozen=True)
class Layer:
    """The records of one kind that a search found, and how each becomes a mark."""

    open: models.QuerySet[Any]
    closed: models.QuerySet[Any]
    mark: Callable[[Any], Mark]


class Listing:
    """Marks with the most pressing first, for a `Paginator`.

    Open records are read whole, since their order depends on the rules. Closed ones pile up for
    decades, so only the slice that is asked for is read.
    """

    def __init__(self, layers: Sequence[Layer], levels: Iterable[str]) -> None:
        wanted = set(levels)
        marks = (layer.mark(record) for layer in layers for record in layer.open)
        self.open = sorted((m for m in marks if m.level in wanted), key=lambda m: m.level.rank)
        self.closed = [(x, x.closed.count()) for x in layers] if Level.CLOSED in wanted else []

    def __len__(self) -> int:
        return len(self.open) + sum(count for _, count in self.closed)

    def __iter__(self) -> Iterator[Mark]:
        closed = (map(layer.mark, layer.closed.iterator()) for layer, _ in self.closed)
        return chain(self.open, chain.from_iterable(closed))

    def __getitem__(self, wanted: slice) -> list[Mark]:
        start, stop, _ = wanted.indices(len(self))
        marks, passed = self.open[start:stop], len(self.open)
        for layer, count in self.closed:
            first, last = max(start - passed, 0), min(stop - passed, count)
            if first < last:
                marks += map(layer.mark, layer.closed[first:last])
            passed += count
        return marks

    def table(self, labels: dict[Level, str]) -> Table:
        return Table(
            COLUMNS,
            lambda: (
                (
                    *(m.number, m.kind.noun, m.title, m.address, m.status, labels[m.level]),
                    *("; ".join(m.details), m.latitude, m.longitude, m.is_borrowed),
                )
                for m in self
            ),
        )
