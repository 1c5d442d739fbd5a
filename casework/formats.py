"""Writes a table row by row. In text, dates are ISO and money is a decimal string."""

import csv
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, BinaryIO, TextIO

FORMULA_SIGNS = ("=", "+", "-", "@")
# A column of sizes is named for its unit. Any other decimal is money.
MEASURE = re.compile(r"latitude|longitude|.+_(in|ft|mi|sf|ac|cf|cfs|gal|pct)")
NOT_IN_A_SHEET_TITLE = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")
LONGEST_SHEET_TITLE = 31
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_CELL = 32_767
CUT_SHORT = " [cut short: too long for a cell]"
# What XML cannot hold, and text that a spreadsheet would take for the escape of such a thing.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

Value = str | int | date | Decimal | None
Row = tuple[Value, ...]


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: Callable[[], Iterator[Row]]

    @property
    def has_points(self) -> bool:
        return {"latitude", "longitude"} <= set(self.columns)


def write_csv(table: Table, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(map(_cell, table.columns))
    writer.writerows(map(_cell, row) for row in table.rows())


def _cell(value: Value) -> Value:
    """An apostrophe keeps a spreadsheet from running text. An amount is not text."""
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str) and _might_run(value):
        return f"'{value}"
    return value


def _might_run(text: str) -> bool:
    """A spreadsheet may skip what cannot be seen, and may read a full-width sign as a plain one."""
    for character in text:
        if character in "\t\r\n":
            return True
        if not character.isspace() and unicodedata.category(character) not in {"Cc", "Cf"}:
            return unicodedata.normalize("NFKC", character).startswith(FORMULA_SIGNS)
    return False


def write_json(table: Table, file: TextIO) -> None:
    file.write("[")
    for index, row in enumerate(table.rows()):
        record = dict(zip(table.columns, row, strict=True))
        file.write(",\n" if index else "\n")
        file.write(json.dumps(record, default=str, ensure_ascii=False))
    file.write("\n]\n")


def write_geojson(table: Table, file: TextIO) -> None:
    """For a table that `has_points`. A row with no point is kept, with no geometry.

    Sizes are numbers, so that a map can be styled by them. Money stays a decimal string.
    """
    measures = [column for column in table.columns if MEASURE.fullmatch(column)]
    file.write('{"type": "FeatureCollection", "features": [')
    for index, row in enumerate(table.rows()):
        record: dict[str, Any] = dict(zip(table.columns, row, strict=True))
        record |= {name: float(record[name]) for name in measures if type(record[name]) is Decimal}
        degrees = [record["longitude"], record["latitude"]]
        point = (
            None if None in degrees else {"type": "Point", "coordinates": [*map(float, degrees)]}
        )
        feature = {"type": "Feature", "geometry": point, "properties": record}
        file.write(",\n" if index else "\n")
        file.write(json.dumps(feature, default=str, ensure_ascii=False))
    file.write("\n]}\n")


def write_xlsx(table: Table, file: BinaryIO, title: str = "Records") -> None:
    """Text is never a formula or a number, whatever it looks like. Amounts and dates are real."""
    # Imported late, because it is slow to import and seldom wanted.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(NOT_IN_A_SHEET_TITLE.sub(" ", title)[:LONGEST_SHEET_TITLE])
    sheet.freeze_panes = "A2"
    for place, column in enumerate(table.columns, 1):
        sheet.column_dimensions[get_column_letter(place)].width = max(18, len(column) + 4)
    headings = [typed_cell(WriteOnlyCell(sheet), column) for column in table.columns]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in table.rows():
        sheet.append([None if v is None else typed_cell(WriteOnlyCell(sheet), v) for v in row])
    book.save(file)


def typed_cell(cell: Any, value: Value) -> Any:
    if isinstance(value, str):
        text = NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if len(text) > LONGEST_CELL:
            text = text[: LONGEST_CELL - len(CUT_SHORT)] + CUT_SHORT
        cell.value = text
        cell.data_type, cell.number_format = "s", "@"
    else:
        cell.value = value
        if isinstance(value, Decimal) and value.as_tuple().exponent == -2:
            cell.number_format = "#,##0.00"
    return cell


TEXT_FORMATS = {"csv": write_csv, "json": write_json, "geojson": write_geojson}
FORMATS = (*TEXT_FORMATS, "xlsx")
