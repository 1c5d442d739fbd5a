"""What every format hands to the rest of the reader, and the limits that all of them keep."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from stormwater_portal.imports.columns import Unreadable

MB = 2**20
LARGEST_FILE = 200 * MB
MOST_ROWS = 250_000
MOST_COLUMNS = 500
# What the parsers raise for bytes that are not what they claim to be.
DAMAGE = (
    *(ArithmeticError, AssertionError, BadZipFile, EOFError, ExpatError, LookupError, OSError),
    *(RuntimeError, StopIteration, TypeError, ValueError, struct.error, zlib.error),
)


@dataclass(frozen=True)
class Broken:
    """A cell with no value to read. It is a problem only in a column that is used."""

    cause: str


Cell = str | bool | int | float | Decimal | date | Broken | None


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]
    geometry: Any = None  # As in GeoJSON, in the source's own coordinate system.
    fault: str = ""


@dataclass
class Source:
    """One table of a file. `rows` starts from the top each time, and leaves out blank rows."""

    rows: Callable[[], Iterator[Row]]
    count: Callable[[], int]
    name: str = ""
    headers: list[str] | None = None  # `None` if they are in one of the rows.
    has_geometry: bool = False
    system: str = ""  # The coordinate system that the file declares.
    separator: str = ""
    dates_from_1904: bool = False
    notes: list[str] = field(default_factory=list)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Unreadable("The file is damaged or cut short. Save or export it again.") from error


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MOST_ROWS:
        raise Unreadable(f"The file has more than {MOST_ROWS:,} rows. Split it into smaller files.")
    if columns > MOST_COLUMNS:
        raise Unreadable(
            f"The file has more than {MOST_COLUMNS} columns. Delete those that are not needed."
        )


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or isinstance(cell, Broken):
        return ""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, date):
        return cell.isoformat()
    number = decimal_of(cell)
    return f"{number.normalize():f}" if abs(number.adjusted()) < 28 else str(number)


def decimal_of(number: int | float | Decimal) -> Decimal:
    """A spreadsheet shows fifteen digits of a float. The rest is noise."""
    return Decimal(f"{number:.15g}") if isinstance(number, float) else Decimal(number)


def printable(text: str, longest: int = 60) -> str:
    """A file's own words, made fit for a message and for a database."""
    line = " ".join(text[: longest * 4].split())
    line = "".join(letter if letter.isprintable() else "\ufffd" for letter in line)
    return line if len(line) <= longest else f"{line[:longest]}…"


def quoted(cell: Cell) -> str:
    return f"“{printable(text_of(cell))}”"
