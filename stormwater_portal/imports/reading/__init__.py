"""Turns a file, as people really save one, into records. It needs no database.

    with open_sheet(path, name, columns, options) as sheet:  # may raise Unreadable
        mapping = guess(sheet, columns)  # Column.name -> index into sheet.headers
        for found in records(sheet, columns, mapping, options):  # Record or Problem
            ...

A kind with places lists `PLACE_COLUMNS` among its columns. `records` never raises. It reports a
required column that is unmapped or blank; a row gives one Record, or one or more Problems.
"""

from stormwater_portal.imports.columns import PLACE_COLUMNS, Options, Unreadable
from stormwater_portal.imports.reading.files import ENDINGS
from stormwater_portal.imports.reading.rows import records
from stormwater_portal.imports.reading.sheet import Sheet, guess, open_sheet
from stormwater_portal.imports.reading.source import LARGEST_FILE, MOST_COLUMNS, MOST_ROWS

__all__ = [
    "ENDINGS",
    "LARGEST_FILE",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "PLACE_COLUMNS",
    "Options",
    "Sheet",
    "Unreadable",
    "guess",
    "open_sheet",
    "records",
]
