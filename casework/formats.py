"""Writes a table row by row. Dates are ISO, and money is a decimal string."""

import csv
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import TextIO

FORMULA_SIGNS = ("=", "+", "-", "@")

Value = str | date | Decimal | None
Row = tuple[Value, ...]


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: Callable[[], Iterator[Row]]


def write_csv(table: Table, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(table.columns)
    writer.writerows(map(_cell, row) for row in table.rows())


def _cell(value: Value) -> Value:
    """An apostrophe keeps a spreadsheet from running text. An amount is not text."""
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_SIGNS):
        return f"'{value}"
    return value


def write_json(table: Table, file: TextIO) -> None:
    file.write("[")
    for index, row in enumerate(table.rows()):
        record = dict(zip(table.columns, row, strict=True))
        file.write(",\n" if index else "\n")
        file.write(json.dumps(record, default=str, ensure_ascii=False))
    file.write("\n]\n")


FORMATS = {"csv": write_csv, "json": write_json}
