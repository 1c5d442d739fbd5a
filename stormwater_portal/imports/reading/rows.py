"""From a sheet's rows to records."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from stormwater_portal.imports.columns import Column, Holds, Options, Problem, Record, Unreadable
from stormwater_portal.imports.reading.coordinates import halves, is_polygon, read_coordinate
from stormwater_portal.imports.reading.headers import match
from stormwater_portal.imports.reading.sheet import Sheet
from stormwater_portal.imports.reading.source import (
    Broken,
    Cell,
    Row,
    check_size,
    quoted,
    refusing_damage,
    text_of,
)
from stormwater_portal.imports.reading.values import Reader, cleaned, habits_of, reader_for

if TYPE_CHECKING:
    from stormwater_portal.imports.reading.geometry import Located, Locator

BATCH = 250
AXES = ("latitude", "longitude")


def records(
    sheet: Sheet,
    columns: Sequence[Column],
    mapping: Mapping[str, int],
    options: Options | None = None,
) -> Iterator[Record | Problem]:
    """A row gives one record, or its problems. A problem with no row is about the whole file."""
    options = options or Options()
    mapping = {name: at for name, at in mapping.items() if at in range(len(sheet.headers))}
    if problems := list(_open_questions(sheet, columns, mapping)):
        yield from problems
        return
    try:
        reading = Reading(sheet, columns, mapping, options)
        for batch in _batches(sheet):
            for row, located in zip(batch, reading.shapes_of(batch), strict=True):
                yield from reading.read(row, located)
    except Unreadable as error:
        yield error.problem


def _batches(sheet: Sheet) -> Iterator[list[Row]]:
    rows, count = sheet.rows(), 0
    while True:
        with refusing_damage():
            batch = list(islice(rows, BATCH))
        if not batch:
            return
        count += len(batch)
        check_size(rows=count)
        yield batch


def _open_questions(
    sheet: Sheet, columns: Sequence[Column], mapping: Mapping[str, int]
) -> Iterator[Problem]:
    if sheet.rivals:
        listed = " and ".join(map(quoted, [sheet.table, *sheet.rivals]))
        yield Problem(f"{listed} fit equally well. Choose the sheet or layer to import.")
        return
    doubts = match(sheet.headers, columns).doubts
    for column in columns:
        is_axis = column.holds is Holds.COORDINATE
        half_given = is_axis and any(axis in mapping for axis in AXES)
        if column.name in mapping or (is_axis and sheet.has_geometry and not half_given):
            continue
        rivals = doubts.get(column.name)
        if rivals and set(rivals).isdisjoint(mapping.values()):
            listed = " or ".join(quoted(sheet.headers[at]) for at in rivals)
            yield Problem(
                f"It is unclear whether {listed} is {column.title}. "
                "Choose the column, or rename it in the file.",
                column=column.name,
            )
        elif column.required or half_given:
            yield Problem(
                f"No header was found for {column.title}. "
                f"Choose its column, or name it “{column.name}” in the file.",
                column=column.name,
            )
    if not sheet.row_count:
        yield Problem("The file has no rows to import.")


class Reading:
    """What is worked out once for a file, and then applied to each row."""

    def __init__(
        self, sheet: Sheet, columns: Sequence[Column], mapping: Mapping[str, int], options: Options
    ) -> None:
        self.sheet = sheet
        self.habits = habits_of(sheet, columns, mapping, options)
        axes = [column for column in columns if column.holds is Holds.COORDINATE]
        self.readers: list[tuple[Column, int, Reader]] = [
            (column, at, reader_for(column, sheet.headers[at], sheet, self.habits))
            for column in columns
            if column not in axes and (at := mapping.get(column.name)) is not None
        ]
        self.needs_place = any(column.required for column in axes)
        self.axes = [mapping[axis] for axis in AXES if axes and axis in mapping]
        self.place_header = " and ".join(dict.fromkeys(sheet.headers[at] for at in self.axes))
        self.of_shapes = _shape_locator(sheet, options) if axes and sheet.has_geometry else None
        self.of_cells = _locator(sheet, options) if self.axes else None
        widths = Counter(len(row.cells) for row in sheet.head)
        self.width = max(len(sheet.headers), widths.most_common(1)[0][0])

    def shapes_of(self, batch: list[Row]) -> list["Located | str"]:
        if self.of_shapes is None:
            return [(None, None)] * len(batch)
        return self.of_shapes.locate([row.geometry for row in batch])

    def read(self, row: Row, located: "Located | str") -> Sequence[Record | Problem]:
        if fault := row.fault or self._misshapen(row):
            return [Problem(fault, row.number)]
        cells = [*row.cells, *[None] * (len(self.sheet.headers) - len(row.cells))]
        record, problems = Record(row.number, {}), []
        for column, at, reader in self.readers:
            try:
                value = record.values[column.name] = _read(reader, cells[at])
                if value is None and column.required:
                    raise ValueError(f"{column.title} is blank. Every row needs one.")
            except ValueError as error:
                problems.append(Problem(str(error), row.number, self.sheet.headers[at]))
        if isinstance(located, str):
            problems.append(Problem(located, row.number, "geometry"))
        else:
            record.place, record.outline = located
            problems += self._place(record, cells)
        return problems or [record]

    def _misshapen(self, row: Row) -> str:
        if not self.sheet.source.separator:
            return ""
        count, expected = len(row.cells), len(self.sheet.headers)
        if count > self.width or any(map(text_of, row.cells[expected:])):
            return (
                f"The row has {count} cells, and the header has {expected}. "
                "Put quotation marks around a value that has the separator in it."
            )
        if count == 1 and expected > 2:
            return (
                f"{quoted(row.cells[0])} is alone on its line, and the header has {expected} "
                "cells. Delete it if it is a remark, or check its separators."
            )
        if count < expected and not self.sheet.headers[count].startswith("(column"):
            self.sheet.note(
                f"Row {row.number} has only {count} of {expected} cells. The rest are blank."
            )
        return ""

    def _place(self, record: Record, cells: list[Cell]) -> list[Problem]:
        """Columns that the user chose go before the row's shape."""
        if self.of_cells and len(set(self.axes)) == 1 and is_polygon(text := cells[self.axes[0]]):
            located = self.of_cells.locate_text(text)
            if isinstance(located, str):
                return [Problem(located, record.row, self.place_header)]
            record.place, record.outline = located
            return []
        numbers, problems = [], []
        for half, at in enumerate(self.axes):
            try:
                numbers.append(_read(partial(self._half, half), cells[at]))
            except ValueError as error:
                problems.append(Problem(str(error), record.row, self.sheet.headers[at]))
        if problems:
            return list(dict.fromkeys(problems))
        if numbers.count(None) == 1:
            blank = self.sheet.headers[self.axes[numbers.index(None)]]
            return [Problem("This half of the place is blank. Give both.", record.row, blank)]
        if self.of_cells and None not in numbers:
            try:
                record.place = self.of_cells.place_at(numbers[1], numbers[0])
            except ValueError as error:
                return [Problem(str(error), record.row, self.place_header)]
        if record.place is None and self.needs_place:
            where = self.place_header or "geometry"
            return [Problem("The place is blank. Every row needs one.", record.row, where)]
        return []

    def _half(self, half: int, cell: Cell) -> float | None:
        if (cell := cleaned(cell, Holds.COORDINATE, self.sheet)) is None:
            return None
        if self.axes[0] == self.axes[1]:
            cell = halves(cell)[half]
        return read_coordinate(cell, AXES[half], self.habits.decimal_comma)


def _read(reader: Reader, cell: Cell) -> Any:
    if isinstance(cell, Broken):
        raise ValueError(cell.cause)
    try:
        return reader(cell)
    except ValueError as error:
        raise ValueError(f"{quoted(cell)} {error}") from None


def _shape_locator(sheet: Sheet, options: Options) -> "Locator":
    """A code that the user gives goes before what the file declares, which may be wrong."""
    if not (options.epsg or sheet.source.system):
        raise Unreadable(
            "The shapefile has no .prj file, so its projection is unknown. Zip the .prj file with "
            "it, or give the EPSG code of its coordinate system."
        )
    return _locator(sheet, options, sheet.source.system)


def _locator(sheet: Sheet, options: Options, declared: str = "") -> "Locator":
    # Imported late, because pyproj and shapely are slow to import and seldom wanted.
    from stormwater_portal.imports.reading.geometry import locator_for

    locator = locator_for(f"EPSG:{options.epsg}" if options.epsg else declared, options.center)
    if locator.transformer:
        sheet.note(f"Places are converted from {locator.system_name}.")
    return locator
