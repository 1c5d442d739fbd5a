"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

from stormwater_portal.imports.columns import Problem, Unreadable
from stormwater_portal.imports.reading.source import MB, MOST_ROWS, Cell, Row, Source, check_size

SEPARATORS = ",\t;|"
DECLARATION = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
# As many as a spreadsheet can save.
MOST_LINES = 2**20
BAD_QUOTES = (
    "A quotation mark is out of place or never closed, or a cell is far too long. "
    "Mend the row, or save the file again from a spreadsheet."
)


def open_delimited(path: Path, encoding: str, known: Callable[[Sequence[Cell]], int]) -> Source:
    """`known` counts the cells of a row that are familiar headers."""
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        declared = DECLARATION.fullmatch(file.readline(MB))

    def fit(separator: str) -> tuple[int, int]:
        head = list(islice(_rows(path, encoding, separator, bool(declared)), 30))
        widths = Counter(len(row.cells) for row in head if len(row.cells) > 1)
        return max((known(row.cells) for row in head), default=0), max(widths.values(), default=0)

    separator = declared[1] if declared else max(SEPARATORS, key=fit)
    rows = partial(_rows, path, encoding, separator, bool(declared))
    return Source(rows, lambda: sum(1 for _ in islice(rows(), MOST_ROWS * 2)), separator=separator)


def _rows(path: Path, encoding: str, separator: str, declared: bool) -> Iterator[Row]:
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        lines = islice(_lines(file), int(declared), None)
        reader = csv.reader(
            lines, delimiter=separator, skipinitialspace=separator != " ", strict=True
        )
        for number in range(1, MOST_LINES + 2):
            try:
                cells = next(reader, None)
            except csv.Error:
                yield Row(number, (), fault=BAD_QUOTES)
                continue
            if cells is None:
                return
            # DOS ends a file with Ctrl-Z, and a cut-off copy is padded with NULs.
            if "".join(cells).strip().strip("\x00\x1a"):
                yield Row(number, cells)
        check_size(rows=MOST_LINES)


def _lines(file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(partial(file.readline, MB), ""), 1):
        if len(line) == MB:
            cause = "This line is longer than 1 MB, so the file is not a table of rows."
            raise Unreadable(Problem(cause, number))
        yield line
