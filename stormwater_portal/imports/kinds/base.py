"""What a kind of record declares, and how it says what became of each row."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import Any

from casework.people.models import User
from standards.profile import Profile
from stormwater_portal.imports.columns import Column, Problem, Record

# How many added rows, and how many changed ones, are named. All of them are counted.
NAMED = 200


class Places(Enum):
    """A kind with any lists `PLACE_COLUMNS` among its columns, and gets `Record.place`."""

    NONE = auto()
    OPTIONAL = auto()
    REQUIRED = auto()


@dataclass(frozen=True)
class Difference:
    """One value that a row changes."""

    title: str
    was: Any
    now: Any


@dataclass(frozen=True)
class Effect:
    row: int
    name: str
    differences: Sequence[Difference] = ()


@dataclass(frozen=True)
class NewOwner:
    """A sale that an import cannot record, because of the cases on the land."""

    parcel: str
    former: str
    name: str
    cases: list[int]


@dataclass
class Run:
    """One pass over a file. Each row ends in one of `add`, `change`, `keep`, `skip` or `refuse`."""

    user: User | None  # None from the command.
    file_name: str
    law: Profile
    today: date
    # Nothing will be kept: this is a dry run, or the file has a problem.
    dry: bool = False
    # By column, the file's own heading.
    headings: dict[str, str] = field(default_factory=dict)

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    additions: list[Effect] = field(default_factory=list)
    changes: list[Effect] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    new_owners: list[NewOwner] = field(default_factory=list)
    # Whatever a kind must carry from one batch to the next.
    memory: dict[str, Any] = field(default_factory=dict)

    def add(self, record: Record, name: str) -> None:
        self.added += 1
        if len(self.additions) < NAMED:
            self.additions.append(Effect(record.row, name))

    def change(self, record: Record, name: str, differences: Sequence[Difference]) -> None:
        """With no differences, it is the same as `keep`."""
        if not differences:
            self.keep()
            return
        self.changed += 1
        if len(self.changes) < NAMED:
            self.changes.append(Effect(record.row, name, differences))

    def keep(self) -> None:
        self.unchanged += 1

    def skip(self, why: str) -> None:
        """Rows are counted by `why`, which follows a count: "3 rows: not a parcel"."""
        self.skipped[why] += 1

    def warn(self, cause: str, record: Record | None = None, column: str = "") -> None:
        self.warnings.append(Problem(cause, record.row if record else None, column))

    def refuse(self, cause: str, record: Record | None = None, column: str = "") -> None:
        """Nothing of the file will be stored. Go on to the next row, so that all are reported."""
        self.problems.append(Problem(cause, record.row if record else None, column))


def _as_read(record: Record, run: Run) -> bool:
    return True


def _nothing(run: Run) -> None:
    return None


@dataclass(frozen=True)
class Kind:
    """A file is read and checked whole, and only then stored, in batches in one transaction.

    `store` sees only rows that were read without a problem, and no key twice. It is called even
    when other rows have problems, so that one try reports everything. It must send nothing, and
    must not erase a value for a blank cell or for a column that the file lacks.
    """

    name: str  # "outfalls"
    title: str  # "Outfalls"
    guidance: str  # A few sentences for the page. It may use {body} and {director}.
    columns: tuple[Column, ...]
    key: str  # The column that names a record. Two rows may not share it, whatever their case.
    places: Places
    store: Callable[[Sequence[Record], Run], None]
    list_route: str  # The name of the route that lists these records.
    # Outside the transaction, on each row: tidy its values or check them. To leave the row out,
    # call `skip` or `refuse` and return False.
    prepare: Callable[[Record, Run], bool] = _as_read
    # Inside the transaction, after the last batch.
    finish: Callable[[Run], None] = _nothing
    # For a kind whose key alone does not tell two rows apart. None is never a repeat.
    identity: Callable[[Record], Hashable | None] | None = None
    # Its dry run writes nothing, and so need not keep other writers waiting.
    only_reads_when_dry: bool = False
