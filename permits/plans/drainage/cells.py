"""Splitting pasted text into rows of cells, whatever separates them."""

import csv
import re
import unicodedata
from dataclasses import dataclass

from permits.plans.drainage.columns import EVERY_COLUMN, unit_named
from standards.reading import InputError

LONGEST_ROW = 1000
STARTS_AS_NUMBER = re.compile(r"""["'=]*[-+(]?\.?\d""")
SPELLINGS = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\ufeff": "", "\u200b": "", "\x00": "", "“": '"', "”": '"'}
)


@dataclass(frozen=True)
class Line:
    """`number` counts from the top of what was pasted, blank rows included."""

    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def figures(self) -> list[str]:
        return [cell for cell in self.cells if STARTS_AS_NUMBER.match(cell)]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


def split(text: str) -> tuple[list[Line], str]:
    """The rows that hold anything, and the separator that was found."""
    text = unicodedata.normalize("NFKC", text).translate(SPELLINGS)
    # A spreadsheet quotes a heading that wraps inside its cell.
    text = re.sub(r'(?<![^\t,;\n])"[^"\t]*"', lambda cell: " ".join(cell[0].splitlines()), text)
    rows = text.splitlines()
    for number, row in enumerate(rows, 1):
        if len(row.rstrip()) > LONGEST_ROW:
            raise InputError(f"Row {number} is too long. Put each elevation on a line of its own.")
    separator = _separator(rows)
    lines = (Line(number, _cells(row, separator)) for number, row in enumerate(rows, 1))
    return [line for line in lines if re.search(r"\w", "".join(line.cells))], separator


def _separator(rows: list[str]) -> str:
    """Judged by the rows of figures alone, since a title may hold any punctuation."""
    bare = [re.sub(r'"[^"]*"', "0", row).strip() for row in rows]
    figures = [row for row in bare if len(re.findall(r"\d+", row)) > 1]
    figures = [row for row in figures if not re.match(r"[^\W\d]", row)] or figures
    tests = {mark: re.escape(mark) for mark in "\t;|"}
    tests |= {", ": r", +\S", " ": r"[^\s,] +[-+.]?\d", ",": ","}
    for separator, test in tests.items():
        if sum(bool(re.search(test, row)) for row in figures) * 2 > len(figures):
            return separator
    return "\t" if any("\t" in row for row in bare) else " "


def _cells(row: str, separator: str) -> tuple[str, ...]:
    if separator == " " or (separator == "\t" and "\t" not in row and row.strip()[:1].isdigit()):
        cells = _spaced(row.replace('"', " ").strip())
    elif separator == ", ":
        # A comma with no space after it, before three digits, marks thousands.
        cells = re.split(r"(?<!\d),|,(?!\d{3}(?!\d))", row)
    else:
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True), [])
    return tuple(" ".join(cell.strip().lstrip("='").strip('"').split()) for cell in cells)


def _spaced(row: str) -> list[str]:
    """A unit stays with its number, and a heading's words stay together."""
    if not STARTS_AS_NUMBER.match(row):
        if re.search(r"\s\s|\t", row):
            return re.split(r"\s{2,}|\t", row)
        if not re.search(r"\s[-.\d,]+\s+[-.\d,]+$", row):
            return _headings(row)
    cells: list[str] = []
    for word in row.split():
        follows_number = cells and STARTS_AS_NUMBER.match(cells[-1])
        if follows_number and (unit_named(word) or re.fullmatch(r"(?i)(sq|cu)\w*\.?", word)):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _headings(row: str) -> list[str]:
    words = re.findall(r"\([^)]*\)|\[[^\]]*\]|[^\s(\[]+", row)
    if all(unit_named(word) for word in words):
        return words
    cells: list[str] = []
    for word in words:
        opens = _names_a_column(word) or re.match(r"(?i)inc|cum|total|surf|av[ge]", word)
        if cells and not (opens and word[0] not in "([" and _names_a_column(cells[-1])):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _names_a_column(words: str) -> bool:
    patterns = (called for column in EVERY_COLUMN for called in column.called)
    return any(re.search(called, words, re.IGNORECASE) for called in patterns)
