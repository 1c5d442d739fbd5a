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
    COORDINATE = auto()  # Half of a record's `place`. It is not among the `values`.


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
    # Its bare name may mean something else, and so gives way to any other header that fits.
    vague: bool = False

    @property
    def choice_words(self) -> list[str]:
        return [value.replace("_", " ") for value in self.choices]


LATITUDE = Column(
    "latitude",
    "Latitude",
    Holds.COORDINATE,
    ("lat", "y", "point y", "y coord", "y coordinate", "northing", "lat dd", "gps lat"),
    help="In degrees. A shapefile or GeoJSON file needs no such column.",
)
LONGITUDE = Column(
    "longitude",
    "Longitude",
    Holds.COORDINATE,
    (
        *("lon", "long", "lng", "x", "point x", "x coord", "x coordinate", "easting"),
        *("lon dd", "long dd", "gps lon", "gps long"),
    ),
    help="In degrees, with a minus sign for west.",
)
# A kind whose records have a place lists these among its columns.
PLACE_COLUMNS = (LATITUDE, LONGITUDE)


@dataclass(frozen=True)
class Options:
    """The user's answers to what a file leaves open. `None` means that the file must show it."""

    center: Place | None = None  # The town's: a point far from it is refused.
    table: str = ""  # One of `Sheet.tables`: a workbook's sheet or an archive's layer.
    epsg: int | None = None  # For x and y columns, or in place of what the shapes declare.
    day_first: bool | None = None
    decimal_comma: bool | None = None


@dataclass(slots=True)
class Record:
    """One row. `values` has a key for each column that the file has, and for no other."""

    row: int
    values: dict[str, Any]
    place: Place | None = None
    outline: dict[str, Any] | None = None


@dataclass(frozen=True)
class Problem:
    """The row is as a spreadsheet numbers it. The column is a `Column.name` or a file's header."""

    cause: str
    row: int | None = None
    column: str = ""

    def __str__(self) -> str:
        where = [f"row {self.row}" if self.row else "", self.column and f"column {self.column}"]
        said = ", ".join(filter(None, where))
        return f"{said[0].upper()}{said[1:]}: {self.cause}" if said else self.cause


class Unreadable(Exception):
    """The file as a whole cannot be read."""

    def __init__(self, problem: Problem | str) -> None:
        self.problem = Problem(problem) if isinstance(problem, str) else problem
        super().__init__(str(self.problem))
