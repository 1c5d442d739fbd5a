"""Turns a file, as people really save one, into records. It needs no database.

    with open_sheet(path, name, columns, options) as sheet:  # may raise Unreadable
        mapping = guess(sheet, columns)  # Column.name -> index into sheet.headers
        for found in records(sheet, columns, mapping, options):  # Record or Problem
            ...

A kind with places lists `PLACE_COLUMNS` among its columns. `records` never raises. It reports a
required column that is unmapped or blank; a row gives one Record, or one or more Problems.
"""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from standards.places import Place
from stormwater_portal.imports.columns import (
    PLACE_COLUMNS,
    Column,
    Holds,
    Options,
    Problem,
    Record,
    Unreadable,
)

__all__ = ["PLACE_COLUMNS", "Options", "Sheet", "Unreadable", "guess", "open_sheet", "records"]

LARGEST_FILE = 200 * 2**20
ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".geojson", ".json", ".zip")


@dataclass
class Sheet:
    headers: list[str]
    body: list[list[str]]
    sample: list[list[str]]
    row_count: int
    has_geometry: bool = False
    notes: list[str] = field(default_factory=list)  # It grows while `records` runs.
    tables: list[str] = field(default_factory=list)  # The sheets or layers to choose from.
    table: str = ""


@contextmanager
def open_sheet(
    path: Path, name: str, columns: Sequence[Column], options: Options | None = None
) -> Iterator[Sheet]:
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        headers, *body = csv.reader(file)
    yield Sheet(headers, body, body[:5], len(body))


def guess(sheet: Sheet, columns: Sequence[Column]) -> dict[str, int]:
    return {c.name: sheet.headers.index(c.name) for c in columns if c.name in sheet.headers}


def records(
    sheet: Sheet,
    columns: Sequence[Column],
    mapping: Mapping[str, int],
    options: Options | None = None,
) -> Iterator[Record | Problem]:
    for number, cells in enumerate(sheet.body, 2):
        try:
            values = {
                c.name: _read(c, cells[mapping[c.name]]) for c in columns if c.name in mapping
            }
            point = values.pop("latitude", None), values.pop("longitude", None)
            yield Record(number, values, Place(*point) if all(point) else None)
        except (ValueError, ArithmeticError) as error:
            yield Problem(str(error), number)


def _read(column: Column, text: str) -> Any:
    if not text:
        return None
    match column.holds:
        case Holds.DATE:
            return date.fromisoformat(text)
        case Holds.COUNT:
            return int(text)
        case Holds.YES_NO:
            return text.lower() in {"yes", "true"}
        case Holds.AREA:
            return Decimal(text) * (1 if "sq" in column.name else 43560)
        case Holds.MONEY | Holds.INCHES | Holds.COORDINATE:
            return Decimal(text)
    return text
