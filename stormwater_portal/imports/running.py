"""One pass over a file: read and check all of it, and then store all of it or none.

Reading is the slow part, and takes no lock. Its rows wait in a temporary file, so the transaction
is short and memory does not grow with the shapes.
"""

import pickle
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils import timezone

from casework.people.models import User
from casework.refusals import Refused
from casework.town.law import current_law
from standards.places import Place
from standards.wording import SQUARE_FEET_PER_ACRE, dollars, in_a_row, number
from stormwater_portal.imports.columns import Column, Holds, Options, Problem, Record, Unreadable
from stormwater_portal.imports.kinds.base import Kind, Places, Run
from stormwater_portal.imports.reading import Sheet, guess, open_sheet, records
from stormwater_portal.imports.report import Report, as_text

BATCH = 500
FIRST_ROWS = 5
# How long an import waits for another on SQLite. On PostgreSQL it waits for as long as it takes.
PATIENCE_SECONDS = 300
# Any number will do, so long as nothing else in the database locks on it.
IMPORT_LOCK = 0x1D_A7A

# Told the stage, how many rows are through it, and of how many.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Choices:
    """What the user has said about the file. The rest is guessed, or is the file's to show."""

    # By `Column.name`: a heading, its position from 0, or None to leave the column out.
    columns: dict[str, str | int | None] = field(default_factory=dict)
    table: str = ""
    epsg: int | None = None
    day_first: bool | None = None
    decimal_comma: bool | None = None


def run_import(
    kind: Kind,
    path: Path,
    *,
    name: str = "",
    user: User | None = None,
    choices: Choices | None = None,
    dry: bool = False,
    progress: Progress = lambda stage, done, total: None,
    before_commit: Callable[[Report], None] = lambda report: None,
) -> Report:
    """The file is stored unless this is `dry` or the report has `problems`."""
    run = Run(user, name or path.name, current_law(), timezone.localdate(), dry=dry)
    report = Report()
    with TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as spool:
        try:
            rows = _batches(kind, path, choices or Choices(), run, report, progress)
            total = sum(_put_aside(batch, spool) for batch in rows)
        except Unreadable as error:
            run.problems.append(error.problem)
            total = 0
        if not (total or run.problems or run.skipped):
            run.refuse("The file has no rows under its headings.")
        run.dry |= bool(run.problems)
        if not total and run.dry:
            report.take(run)
            return report

        writes = not (run.dry and kind.only_reads_when_dry)
        with _alone(progress) if writes else nullcontext():
            done = 0
            for batch in _take_up(spool):
                progress("Comparing" if dry else "Storing", done, total)
                kind.store(batch, run)
                run.dry |= bool(run.problems)
                done += len(batch)
            kind.finish(run)
            report.take(run)
            if not (run.dry or run.problems):
                before_commit(report)
            elif writes:
                transaction.set_rollback(True)
    return report


def _put_aside(batch: list[Record], spool: IO[bytes]) -> int:
    pickle.dump(batch, spool)
    return len(batch)


def _take_up(spool: IO[bytes]) -> Iterator[list[Record]]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


@contextmanager
def _alone(progress: Progress) -> Iterator[None]:
    """A transaction that no other import overlaps."""
    progress("Waiting its turn", 0, 0)
    give_up = time.monotonic() + PATIENCE_SECONDS
    try:
        with ExitStack() as stack:
            while not _begin(stack):
                if time.monotonic() > give_up:
                    raise Refused("The database stayed busy with other work. Try again.")
            yield
    except IntegrityError as error:
        raise Refused("Someone entered one of these records just now. Try again.") from error


def _begin(stack: ExitStack) -> bool:
    try:
        stack.enter_context(transaction.atomic())
    except OperationalError as error:
        if "database is locked" in str(error):  # SQLite has one writer, and has waited already.
            return False
        raise
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK])
    return True


def _batches(
    kind: Kind, path: Path, choices: Choices, run: Run, report: Report, progress: Progress
) -> Iterator[list[Record]]:
    """The rows that can be stored. What is wrong with the others goes to the run."""
    options = Options(
        center=Place(*run.law.discharge.center),
        table=choices.table,
        epsg=choices.epsg,
        day_first=choices.day_first,
        decimal_comma=choices.decimal_comma,
    )
    progress("Opening the file", 0, 0)
    with open_sheet(path, run.file_name, kind.columns, options) as sheet:
        _describe(sheet, report)
        report.mapping = _mapping(kind, sheet, choices)
        shown = [c for c in kind.columns if c.name in report.mapping and _is_value(c)]
        run.headings = {name: sheet.headers[at] for name, at in report.mapping.items()}
        names = {heading: name for name, heading in run.headings.items()}
        first_rows: dict[Hashable, int] = {}
        batch: list[Record] = []
        for count, found in enumerate(records(sheet, kind.columns, report.mapping, options)):
            if count % BATCH == 0:
                progress("Reading", count, sheet.row_count or 0)
            if isinstance(found, Problem):
                column = names.get(found.column, found.column) if found.row else found.column
                run.problems.append(Problem(found.cause, found.row, column))
                continue
            if len(report.first_rows) < FIRST_ROWS:
                _show(kind, shown, found, report)
            if kind.prepare(found, run) and _is_fit(kind, found, first_rows, run):
                batch.append(found)
            if len(batch) == BATCH:
                yield batch
                batch = []
        report.notes = list(sheet.notes)
        if batch:
            yield batch


def _describe(sheet: Sheet, report: Report) -> None:
    report.headers, report.has_geometry = list(sheet.headers), sheet.has_geometry
    report.tables, report.table = list(sheet.tables), sheet.table
    report.examples = [
        next((str(row[at])[:30] for row in sheet.sample if at < len(row) and row[at]), "")
        for at in range(len(sheet.headers))
    ]


def _mapping(kind: Kind, sheet: Sheet, choices: Choices) -> dict[str, int]:
    """The user's choices, and the guesses that do not conflict with them."""
    chosen = {
        name: _position(sheet, name, heading)
        for name, heading in choices.columns.items()
        if heading is not None
    }
    guessed = guess(sheet, kind.columns, settled=choices.columns)
    return {name: at for name, at in guessed.items() if at not in chosen.values()} | chosen


def _position(sheet: Sheet, name: str, heading: str | int) -> int:
    if isinstance(heading, int):
        found = [heading] if heading < len(sheet.headers) else []
    else:
        wanted = heading.strip().casefold()
        found = [at for at, header in enumerate(sheet.headers) if header.casefold() == wanted]
    if len(found) != 1:
        how_many = "more than one column" if found else "no column"
        headings = in_a_row(f"“{header}”" for header in sheet.headers if header)
        cause = f"The file has {how_many} headed “{heading}”. Its headings are {headings}."
        raise Unreadable(Problem(cause, column=name))
    return found[0]


def _is_value(column: Column) -> bool:
    return column.holds is not Holds.COORDINATE


def _show(kind: Kind, columns: list[Column], record: Record, report: Report) -> None:
    cells = {column.title: _as_read(column, record) for column in columns}
    if kind.places is not Places.NONE:
        cells["Point"] = as_text(record.place)
    report.first_titles = list(cells)
    report.first_rows.append((record.row, list(cells.values())))


def _as_read(column: Column, record: Record) -> str:
    """With its unit, and a date with its month in words, so that a misreading stands out."""
    value = record.values.get(column.name)
    if value is None:
        return ""
    match column.holds:
        case Holds.AREA:
            return f"{number(value / SQUARE_FEET_PER_ACRE)} ac"
        case Holds.INCHES:
            return f"{number(value)} in"
        case Holds.MONEY:
            return dollars(value)
        case Holds.CHOICE:
            return value.replace("_", " ")
        case Holds.DATE:
            return f"{value:%b} {value.day}, {value.year}"
    return as_text(value)


def _is_fit(kind: Kind, record: Record, first_rows: dict[Hashable, int], run: Run) -> bool:
    key = record.values.get(kind.key)
    identity = kind.identity(record) if kind.identity else key and str(key).casefold()
    if identity is not None:
        if identity in first_rows:
            what = f"“{key}”" if key else "This"
            cause = f"{what} is also in row {first_rows[identity]}. Give each record one row."
            run.refuse(cause, record, kind.key)
            return False
        first_rows[identity] = record.row
    if kind.places is Places.REQUIRED and record.place is None:
        run.refuse("Give its latitude and longitude.", record, "latitude")
        return False
    return True
