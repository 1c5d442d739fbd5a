"""One table of a file, with its header found."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

from stormwater_portal.imports.columns import Column, Holds, Options, Problem, Unreadable
from stormwater_portal.imports.reading.files import open_sources
from stormwater_portal.imports.reading.headers import count_known, match
from stormwater_portal.imports.reading.source import (
    Cell,
    Row,
    Source,
    check_size,
    printable,
    quoted,
    refusing_damage,
    text_of,
)

HEADER_WITHIN, HEAD_ROWS, SAMPLE_ROWS, MOST_NOTES = 30, 1000, 5, 30
HEAD_CELLS = 100_000
TOTAL = re.compile(r"(grand |sub)?totals?:?", re.IGNORECASE)
Known = Callable[[Sequence[Cell]], int]


@dataclass
class Sheet:
    source: Source
    headers: list[str]
    header_row: Row | None = None
    head: list[Row] = field(default_factory=list)  # The first rows, which show the file's habits.
    row_count: int = 0
    tables: list[str] = field(default_factory=list)  # The sheets or layers to choose from.
    rivals: list[str] = field(default_factory=list)  # Those that fit as well as this one.

    @property
    def table(self) -> str:
        return self.source.name

    @property
    def has_geometry(self) -> bool:
        return self.source.has_geometry

    @property
    def notes(self) -> list[str]:
        """What was assumed or skipped. It grows while the records are read."""
        return self.source.notes

    @property
    def sample(self) -> list[list[str]]:
        width = len(self.headers)
        return [
            [printable(text_of(cell)) for cell in [*row.cells, *[None] * width][:width]]
            for row in self.head[:SAMPLE_ROWS]
        ]

    def note(self, text: str) -> None:
        if len(self.notes) < MOST_NOTES and text not in self.notes:
            self.notes.append(text)
            if len(self.notes) == MOST_NOTES:
                self.notes.append("There may be more notes than these.")

    def rows(self) -> Iterator[Row]:
        """Those below the header, less a repeated header, a total and a closing remark."""
        header = self.header_row
        if header is None:
            yield from self.source.rows()
            return
        previous = header.number
        for row in self.source.rows():
            if row.number <= header.number:
                continue
            if what := self._aside(row, header, after_gap=row.number > previous + 1):
                self.note(f"Row {row.number} is skipped, because it {what}.")
            else:
                previous = row.number
                yield row

    def _aside(self, row: Row, header: Row, after_gap: bool) -> str:
        if row.cells == header.cells:
            return "repeats the header"
        first = row.cells[0] if row.cells else None
        if not isinstance(first, str) or len(self.headers) < 2:
            return ""
        rest = (text for cell in row.cells[1:] if (text := text_of(cell)))
        if TOTAL.fullmatch(first.strip()):
            return "" if any(text[:1].isalpha() for text in rest) else "is a total"
        is_remark = first.startswith("# ") or (after_gap and first.strip().count(" ") >= 2)
        return f"is a remark: {quoted(first)}" if is_remark and not any(rest) else ""


@contextmanager
def open_sheet(
    path: Path | str, name: str, columns: Sequence[Column], options: Options | None = None
) -> Iterator[Sheet]:
    """`name` is the one that the user gave the file. Raises `Unreadable`."""
    known = partial(count_known, columns)
    with ExitStack() as stack:
        with refusing_damage():
            sources = open_sources(Path(path), name, known, stack)
            sheet = _choose(sources, known, options.table if options else "")
            _survey(sheet)
        yield sheet


def guess(sheet: Sheet, columns: Sequence[Column], settled: Container[str] = ()) -> dict[str, int]:
    """By `Column.name`, an index into `sheet.headers`, for each column that is not `settled`.

    A file's shapes go before its columns.
    """
    if sheet.has_geometry:
        columns = [column for column in columns if column.holds is not Holds.COORDINATE]
    matches = match(sheet.headers, columns)
    for name, note in matches.notes:
        if name not in settled:
            sheet.note(note)
    return {name: at for name, at in matches.mapping.items() if name not in settled}


def _choose(sources: list[Source], known: Known, wanted: str) -> Sheet:
    for source in sources:
        source.name = printable(source.name, 200)
    sheets = [sheet for source in sources if (sheet := _with_header(source, known))]
    if not sheets:
        raise Unreadable("The file is empty.")
    tables = [sheet.table for sheet in sheets] if len(sheets) > 1 else []
    if wanted and tables and wanted not in tables:
        listed = ", ".join(map(quoted, tables))
        raise Unreadable(f"The file has no sheet or layer {quoted(wanted)}. It has {listed}.")
    if wanted in tables:
        chosen = sheets[tables.index(wanted)]
    else:
        fits = [known(sheet.headers) for sheet in sheets]
        chosen, *rivals = (s for s, fit in zip(sheets, fits, strict=True) if fit == max(fits))
        chosen.rivals = [rival.table for rival in rivals]
    chosen.tables = tables
    if tables:
        chosen.note(f"Of {len(tables)} sheets or layers, only {quoted(chosen.table)} is read.")
    return chosen


def _with_header(source: Source, known: Known) -> Sheet | None:
    if source.headers is not None:
        return Sheet(source, [printable(header, 100) for header in source.headers])
    head = list(islice(source.rows(), HEADER_WITHIN))
    if not head:
        return None
    filled = [sum(1 for cell in row.cells if text_of(cell)) for row in head]
    usual = Counter(filled).most_common(1)[0][0]
    first_full = next(at for at, count in enumerate(filled) if count * 2 > usual or not usual)
    # One familiar word is as likely to be a title, or a value, as a header.
    fits = [fit if (fit := known(row.cells)) > 1 else 0 for row in head]
    at = fits.index(max(fits)) if any(fits) else first_full
    header = head[at]
    if header.fault or (not any(fits) and head[0].fault):
        broken = header if header.fault else head[0]
        raise Unreadable(Problem(broken.fault, broken.number))
    names = [printable(text_of(cell), 100) for cell in header.cells]
    if not source.separator:
        names += [""] * (max(len(row.cells) for row in head) - len(names))
    sheet = Sheet(
        source, [name or f"(column {place})" for place, name in enumerate(names, 1)], header
    )
    if at or not known(names):
        sheet.note(f"Row {header.number} is taken as the header. Nothing above it is read.")
    return sheet


def _survey(sheet: Sheet) -> None:
    check_size(columns=len(sheet.headers))
    most = min(HEAD_ROWS, HEAD_CELLS // max(1, len(sheet.headers)))
    sheet.head = [row._replace(geometry=None) for row in islice(sheet.rows(), most)]
    if len(sheet.head) < most:
        sheet.row_count = len(sheet.head)
    else:
        last = sheet.header_row.number if sheet.header_row else 0
        above = takewhile(lambda row: row.number <= last, sheet.source.rows())
        sheet.row_count = sheet.source.count() - sum(1 for _ in above)
    check_size(rows=sheet.row_count)
    if sheet.header_row is None:
        sheet.note("Rows are counted from the first feature, which is row 1.")
