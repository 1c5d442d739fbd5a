"""Reads a cell as the value that its column holds. A `ValueError` finishes the sentence “X” ..."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any
from unicodedata import normalize

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from casework.formats import FORMULA_SIGNS
from stormwater_portal.imports.columns import Column, Holds, Options
from stormwater_portal.imports.reading.dates import Dates, check_year, orders_shown
from stormwater_portal.imports.reading.headers import is_cut_from, key_of, names_of
from stormwater_portal.imports.reading.numbers import (
    EXAMPLES,
    in_unit,
    read_amount,
    shows_decimal_comma,
)
from stormwater_portal.imports.reading.sheet import Sheet
from stormwater_portal.imports.reading.source import Cell, decimal_of, quoted, text_of
from stormwater_portal.imports.reading.units import ACRE, UNITS, UNUSABLE, unit_in

# Na and Null are also people's names, so text is blank only in these very spellings.
BLANK_TEXT = {
    *("", "NA", "N/A", "n/a", "N/a", "#N/A", "N.A.", "n.a.", "NULL", "null", "<Null>", "<null>"),
    *("(null)", "\\N", "NaN", "nan", "None", "-", "--", "---", "\u2013", "—"),
}
BLANK = {word.lower() for word in BLANK_TEXT} | {"nat", "unknown", "unk", "tbd", "never", "?", "."}
SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|#{3,})")
UNSTORABLE = re.compile("[\0\ud800-\udfff\ufffd]")
INVISIBLE = "\0\ufeff\u200b\u200e\u200f"
ROUNDED = re.compile(r"\d([.,]\d+E\+?|E\+)\d+", re.IGNORECASE)
DOUBTFUL_ACRES = 5000
KEPT_AS_TEXT = re.compile(r'="([^"]*)"|\'(\d.*)')
ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "-1", "x", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "f", "0"), False),
}
AS_TEXT = "Format the column as text and copy it again from where it came."
Reader = Callable[[Any], Any]


@dataclass(frozen=True)
class Habits:
    """How one file writes its numbers and dates."""

    decimal_comma: bool | None
    foreign: bool  # It was saved by a spreadsheet that is not set up for the United States.
    dates: Dates


def habits_of(
    sheet: Sheet, columns: Sequence[Column], mapping: Mapping[str, int], options: Options
) -> Habits:
    def texts(*kinds: Holds) -> Iterator[str]:
        places = [mapping[c.name] for c in columns if c.holds in kinds and c.name in mapping]
        cells = (row.cells[at] for row in sheet.head for at in places if at < len(row.cells))
        return (cell.strip() for cell in cells if isinstance(cell, str))

    comma = options.decimal_comma
    if comma is None and (comma := shows_decimal_comma(texts(*EXAMPLES, Holds.COORDINATE))):
        sheet.note("Numbers are read with a decimal comma: 1,5 is one and a half.")
    foreign = bool(comma) or (comma is None and sheet.source.separator == ";")
    month_first, day_first = orders_shown(texts(Holds.DATE))
    dates = Dates(
        options.day_first,
        month_first,
        foreign or day_first,
        sheet.source.dates_from_1904,
        sheet.note,
    )
    return Habits(comma, foreign, dates)


def cleaned(cell: Cell, holds: Holds, sheet: Sheet) -> Cell:
    """`None` for each way of writing nothing."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip().strip(INVISIBLE).strip()
    is_text = holds in (Holds.TEXT, Holds.IDENTIFIER, Holds.CHOICE)
    if text in BLANK_TEXT if is_text else text.lower() in BLANK:
        return None
    if text[0] == "#" and SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError("is a spreadsheet's error, not a value. Mend the formula or the width.")
    if UNSTORABLE.search(text):
        raise ValueError("has a damaged character. Type it again, and save the file as UTF-8.")
    if text[0] in "'=" and sheet.source.separator:
        if text[0] == "'" and text[1:].lstrip().startswith(FORMULA_SIGNS):
            return text[1:].lstrip()
        if holds is Holds.IDENTIFIER and (found := KEPT_AS_TEXT.fullmatch(text)):
            return found[1] or found[2]
    if not is_text and len(text) > 320:
        raise ValueError("is far too long. Check that it is in the right column.")
    return text


def reader_for(column: Column, header: str, sheet: Sheet, habits: Habits) -> Reader:
    """It takes a cell as the file has it."""
    read: Reader
    match column.holds:
        case Holds.TEXT:
            read = partial(_text, column)
        case Holds.IDENTIFIER:
            read = partial(_identifier, column)
        case Holds.EMAIL:
            read = partial(_email, column)
        case Holds.CHOICE:
            return _chooser(column, sheet)
        case Holds.YES_NO:
            read = _yes_or_no
        case Holds.DATE:
            read = partial(_date, habits.dates)
        case Holds.AREA if not unit_in(header, column.holds):
            read = partial(_unnamed_area, _bare_unit(column, header, sheet), habits)
        case _:
            read = partial(_amount, column.holds, _bare_unit(column, header, sheet), habits)

    def reader(cell: Cell) -> Any:
        value: Any = cleaned(cell, column.holds, sheet)
        return None if value is None else read(value)

    return reader


def _text(column: Column, cell: Cell) -> str:
    text = normalize("NFC", text_of(cell)).replace("\r\n", "\n").replace("\xa0", " ")
    if len(text) > column.longest:
        raise ValueError(f"has {len(text):,} characters. Shorten it to {column.longest:,}.")
    return text


def _identifier(column: Column, cell: Cell) -> str:
    if isinstance(cell, date):
        raise ValueError(f"is a date, which a spreadsheet may have made of an ID. {AS_TEXT}")
    text = _text(column, cell)
    if ROUNDED.fullmatch(text) or (isinstance(cell, float) and abs(cell) >= 1e15):
        raise ValueError(f"has lost digits, because a spreadsheet rounded it. {AS_TEXT}")
    # A short id like 12.0 may well be meant so.
    return text[:-2] if re.fullmatch(r"[1-9]\d{5,}\.0", text) else " ".join(text.split())


def _email(column: Column, cell: Cell) -> str:
    text = _text(column, cell).removeprefix("mailto:")
    if named := re.fullmatch(r"[^<>@]*<(.*)>", text):
        text = named[1]
    try:
        validate_email(text)
    except ValidationError:
        raise ValueError("is not one e-mail address, like name@example.org.") from None
    return text


def _chooser(column: Column, sheet: Sheet) -> Reader:
    """A choice such as "none" goes before the ways of writing nothing."""
    meanings = {key_of(word): value for value, words in column.choices.items() for word in words}
    meanings |= {key_of(value): value for value in column.choices}

    def choose(cell: Cell) -> str | None:
        if (key := key_of(text_of(cell))) and key in meanings:
            return meanings[key]
        if cleaned(cell, column.holds, sheet) is None:
            return None
        raise ValueError(f"is not one of these: {', '.join(column.choice_words)}.")

    return choose


def _yes_or_no(cell: Cell) -> bool:
    if (answer := ANSWERS.get(text_of(cell).lower())) is None:
        raise ValueError("is neither yes nor no.")
    return answer


def _date(dates: Dates, cell: str | int | float | Decimal | date) -> date:
    if isinstance(cell, date):
        check_year(cell.year)
        return cell
    return dates.read(cell) if isinstance(cell, str) else dates.read_number(decimal_of(cell))


def _amount(
    holds: Holds, unit: Decimal | None, habits: Habits, cell: str | int | float | Decimal | date
) -> Decimal | int:
    if isinstance(cell, (bool, date)):
        raise ValueError(f"is not {EXAMPLES[holds]}.")
    if isinstance(cell, str):
        amount = read_amount(cell, holds, unit, habits.decimal_comma, habits.foreign)
    else:
        amount = in_unit(decimal_of(cell), unit)
    if holds is Holds.MONEY:
        if abs(amount - round(amount, 2)) > Decimal("0.000001"):
            raise ValueError("has a fraction of a cent. Round it to cents.")
        return round(amount, 2) + 0
    if amount < 0:
        raise ValueError("is negative. Leave the cell blank if the value is not known.")
    if amount == int(amount):
        return int(amount) if holds is Holds.COUNT else Decimal(int(amount))
    if holds is Holds.COUNT:
        raise ValueError("is not a whole number.")
    return amount.normalize()


def _unnamed_area(unit: Decimal | None, habits: Habits, cell: Any) -> Decimal | int:
    """A GIS fills a column called Area in square feet or meters."""
    area = _amount(Holds.AREA, unit, habits, cell)
    if unit == ACRE and area >= DOUBTFUL_ACRES * ACRE and text_of(cell)[-1].isdigit():
        raise ValueError(
            "is too many acres to take on trust. Put the unit in the header, like “Area (sq ft).”"
        )
    return area


def _bare_unit(column: Column, header: str, sheet: Sheet) -> Decimal | None:
    """The size of a number with no unit of its own. `None` if it cannot be known."""
    if column.holds is Holds.COUNT:
        return Decimal(1)
    named = unit_in(header, column.holds)
    if UNUSABLE.search(header) and (not named or column.holds is Holds.MONEY):
        return None
    if named:
        return UNITS[column.holds][named]
    if column.holds is not Holds.AREA:
        return Decimal(1)
    # Cutting a name to ten letters takes off its unit.
    lost = (unit_in(name, column.holds) for name in names_of(column) if is_cut_from(header, name))
    size = UNITS[Holds.AREA].get(next(filter(None, lost), ""), ACRE)
    sheet.note(
        f"A bare number under {quoted(header)} is read in "
        f"{'acres' if size == ACRE else 'square feet'}. If it is not, put the unit in the header."
    )
    return size
