"""What a kind of record asks of a file, and what the reader hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from standards.places import Place


class Holds(Enum):
    """Each names the type of the value that is read. A blank cell is `None` in any of them."""

    TEXT = auto()  # str
    IDENTIFIER = auto()  # str, with its leading zeros
    EMAIL = auto()  # str
    CHOICE = auto()  # str, one of the column's `choices`
    YES_NO = auto()  # bool
    DATE = auto()  # date
    COUNT = auto()  # int
    MONEY = auto()  # Decimal, in dollars
    INCHES = auto()  # Decimal
    AREA = auto()  # Decimal, in square feet. A bare number is in acres, unless its header says not.


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    holds: Holds = Holds.TEXT
    spellings: tuple[str, ...] = ()
    required: bool = False
    longest: int = 200
    # By stored value, the other words that people use for it.
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    example: str = ""
    help: str = ""


@dataclass(slots=True)
class Record:
    """One row. `values` has a key for each column that the file has, and for no other."""

    row: int
    values: dict[str, Any]
    place: Place | None = None
    outline: dict[str, Any] | None = None


@dataclass(frozen=True)
class Problem:
    """The row is as a spreadsheet numbers it. The column is a `Column.name`, or the file's header."""

    cause: str
    row: int | None = None
    column: str = ""

    def __str__(self) -> str:
        where = [f"row {self.row}" if self.row else "", self.column and f"column {self.column}"]
        said = ", ".join(filter(None, where))
        return f"{said[0].upper()}{said[1:]}: {self.cause}" if said else self.cause
