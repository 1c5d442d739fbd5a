"""A pond's table, as pasted from a spreadsheet. What could mean two things is refused by row."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from casework.fields import NUMBER
from permits.plans.drainage import cells
from permits.plans.drainage.cells import Line
from permits.plans.drainage.columns import (
    ELEVATION,
    EVERY_COLUMN,
    STORAGE,
    Column,
    Layout,
    mentions_acres,
    unit_in,
    unit_named,
)
from standards.reading import InputError
from standards.wording import in_a_row

CELL = re.compile(r"\+?(?P<digits>-?[\d.,]+)(?P<power>e[-+]?\d{1,2})?\s*(?P<unit>.*)", re.I)
# No pond is this small in square or cubic feet, so a table of such figures may be in acres.
SMALLEST_POND = 100
HIGHEST_GROUND_FT = 30_000


def read(text: str, layout: Layout) -> list[list[float]]:
    """Rows from the lowest up, in feet, square feet, cubic feet and cfs."""
    lines, separator = cells.split(text)
    header, body, remarks = _parts(lines, separator)
    if len(body) < 2:
        names = in_a_row(column.name for column in layout.required)
        raise InputError(f"Give at least two rows, each on its own line, with {names}.")
    headings = _headings(header, body, separator)
    places = _places(headings, header, body, layout)
    values = {
        column: _column(column, place, headings[place], header, body, remarks)
        for column, place in places.items()
    }
    if values[ELEVATION][0] > values[ELEVATION][-1]:
        body, values = body[::-1], {column: found[::-1] for column, found in values.items()}
    _check_order(body, values)
    return [[float(value) for value in row] for row in zip(*values.values(), strict=True)]


def write(rows: Sequence[Sequence[float]], layout: Layout) -> str:
    """Text that reads back to the same rows, and pastes into a spreadsheet."""
    if not rows:
        return ""
    table = [[column.heading for column in layout.columns[: len(rows[0])]]]
    table += [[as_typed(value) for value in row] for row in rows]
    return "\n".join("\t".join(row) for row in table)


def as_typed(value: float | None) -> str:
    return "" if value is None else f"{Decimal(str(value)).normalize():f}"


def _named(heading: str) -> list[Column]:
    return [column for column in EVERY_COLUMN if column.rank(heading) is not None]


def _is_figures(line: Line, separator: str) -> bool:
    first, figures = line.filled[0], line.figures
    if len(figures) > 1:
        return first in figures or len(figures) * 2 > len(line.filled)
    plain = CELL.fullmatch(first)
    titled = separator == " " and any(len(word) > 3 and word.isalpha() for word in line.cells)
    return bool(plain and not titled and (not plain["unit"] or unit_named(plain["unit"])))


def _is_note(line: Line, separator: str) -> bool:
    """Words under the table, and not a last row whose formulas have failed."""
    if line.figures or line.filled[0].startswith("#"):
        return False
    return len(line.filled) == 1 or separator in (" ", ",", ", ")


def _parts(lines: list[Line], separator: str) -> tuple[list[Line], list[Line], list[Line]]:
    """The header rows, the rows of figures, and any titles above or notes below."""
    start = next((at for at, line in enumerate(lines) if _is_figures(line, separator)), len(lines))
    above, body = lines[:start], lines[start:]
    wide = [at for at, line in enumerate(above) if len(line.filled) > 1]
    naming = [at for at in wide if any(map(_named, above[at].cells))]
    staged = [at for at in naming if any(ELEVATION in _named(cell) for cell in above[at].cells)]
    top = (staged or naming or wide or [start])[-1]
    remarks, header = above[:top], []
    for line in above[top:]:
        if line.figures and not (naming and line is above[top]):  # A first row with a slip in it.
            body.insert(0, line)
        elif len(line.filled) > 1 or not line.cell(0):
            header.append(line)
        else:
            remarks.append(line)
    while body and _is_note(body[-1], separator):
        remarks.append(body.pop())
    repeated = [line.cells for line in header]
    return header, [line for line in body if line.cells not in repeated], remarks


def _headings(header: list[Line], body: list[Line], separator: str) -> dict[int, str]:
    """The heading over each column that holds anything."""
    width = max(len(line.cells) for line in body)
    used = [place for place in range(width) if any(line.cell(place) for line in body)]
    if separator.strip(",") in ("", " "):
        # Here a stray separator shifts the cells after it, so every row must be as wide.
        for line in body:
            first = (header or body)[0]
            if len(line.filled) != len(first.filled) and len(line.cells) != len(first.cells):
                raise InputError(
                    f"Row {line.number} has {len(line.filled)} cells, but row {first.number} has "
                    f"{len(first.filled)}. Paste from a spreadsheet, or put semicolons between "
                    "the cells, so that a comma or space inside one cannot split it."
                )
        for line in header[1:]:
            if separator == " " and len(line.cells) != width:
                raise InputError(f"Row {line.number} does not have a heading for each column.")
    return {
        place: " ".join(line.cell(place) for line in header).replace("_", " ").strip()
        for place in used
    }


def _places(
    headings: dict[int, str], header: list[Line], body: list[Line], layout: Layout
) -> dict[Column, int]:
    """By the header where it names the columns, and otherwise in the usual order."""
    found = {column: _place(column, headings, header) for column in layout.columns}
    named = {column: place for column, place in found.items() if place is not None}
    if len(set(named.values())) == len(named) and all(c in named for c in layout.required):
        return named
    in_order = dict(zip(layout.columns, headings, strict=False))
    fits = len(layout.required) <= len(headings) <= len(layout.columns)
    if fits and all(_may_be(column, headings[place]) for column, place in in_order.items()):
        return in_order
    wanted = in_a_row(column.name for column in layout.required)
    if named:
        lacking = in_a_row((c.name for c in layout.required if c not in named), "or") or "one"
        raise InputError(
            f"Row {header[0].number} has no heading for the {lacking} column, or no figures under "
            f"it. This table needs {wanted}."
        )
    usual = len(layout.required)
    odd = next((line for line in body if len(line.filled) != usual), body[0])
    count = len(odd.filled)
    raise InputError(
        f"Row {odd.number} has {count} cell{'' if count == 1 else 's'}. Give {wanted} in that "
        "order, or add a header row that names each column."
    )


def _may_be(column: Column, heading: str) -> bool:
    if column in _named(heading):
        return True
    return not _named(heading) and not re.search(column.unless, heading, re.IGNORECASE)


def _place(column: Column, headings: dict[int, str], header: list[Line]) -> int | None:
    """Of one quantity given in two units, the one that needs no converting is taken."""
    ranks = {
        place: (rank, unit_in(heading) not in (None, column.unit))
        for place, heading in headings.items()
        if (rank := column.rank(heading)) is not None
    }
    best = [place for place, rank in ranks.items() if rank == min(ranks.values())]
    if len(best) > 1:
        both = in_a_row(f"“{headings[place]}”" for place in best)
        raise InputError(
            f"Row {header[0].number} has more than one {column.name} column: {both}. {column.keep}"
        )
    return best[0] if best else None


def _column(
    column: Column,
    place: int,
    heading: str,
    header: list[Line],
    body: list[Line],
    remarks: list[Line],
) -> list[Decimal]:
    stated = unit_in(heading)
    if not stated and column is not ELEVATION and (aside := re.search(r"[(\[](.+)[)\]]", heading)):
        stated = aside[1]
    if stated:
        _factor(column, stated, header[-1])
    found = [_figure(column, line, place) for line in body]
    if column.acre_unit:
        _check_thousands(column, body, place, stated)
        if not stated:
            _check_unstated(column, body, found, remarks)
    return [
        value * _factor(column, unit or stated or column.unit, line)
        for line, (value, unit) in zip(body, found, strict=True)
    ]


def _factor(column: Column, unit: str, line: Line) -> Decimal:
    if (factor := column.factor(unit)) is None:
        allowed = in_a_row(filter(None, (column.unit, column.acre_unit)), "or")
        raise InputError(
            f"Row {line.number} gives the {column.name} in “{unit}.” Give it in {allowed}."
        )
    return factor


def _figure(column: Column, line: Line, place: int) -> tuple[Decimal, str | None]:
    cell = line.cell(place)
    if not cell:
        hint = "" if column is ELEVATION else " If it is zero, enter 0."
        raise InputError(f"Row {line.number} has no {column.name}.{hint}")
    typed = CELL.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", ",", cell))
    unit = unit_named(typed["unit"]) if typed else None
    about = f"Row {line.number}: the {column.name} “{cell[:40]}”"
    if typed is None or (typed["unit"] and not unit) or len(typed["digits"]) > 30:
        raise InputError(f"{about} is not a number. Correct it, or leave the row out.")
    if not NUMBER.fullmatch(typed["digits"]):
        raise InputError(f"{about} is unclear. Use a period for decimals, as in 1,200.5.")
    value = Decimal(typed["digits"].replace(",", "") + (typed["power"] or ""))
    if column is ELEVATION and abs(value) > HIGHEST_GROUND_FT:
        raise InputError(f"{about} cannot be right. Check the order of the columns.")
    if column is not ELEVATION and value < 0:
        raise InputError(f"{about} cannot be negative.")
    return value, unit


def _check_thousands(column: Column, body: list[Line], place: int, stated: str | None) -> None:
    """18.000 is eighteen thousand in much of the world."""
    dotted = [line for line in body if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", line.cell(place))]
    decimals = [line for line in body if "." in line.cell(place)]
    if not dotted or dotted != decimals or stated == column.acre_unit:
        return
    # Beside 1200 or 1,200, the period can only be a decimal point.
    plain = [line for line in body if re.fullmatch(r"\d{4,}|\d+,\d{3}", line.cell(place))]
    if not plain:
        line = dotted[0]
        raise InputError(
            f"Row {line.number}: the {column.name} “{line.cell(place)}” is unclear. Use a comma "
            f"for thousands, or if it is in {column.acre_unit}, say so in a header row."
        )


def _check_unstated(
    column: Column, body: list[Line], found: list[tuple[Decimal, str | None]], remarks: list[Line]
) -> None:
    """A figure with no unit is in feet, unless something nearby suggests acres."""
    rows = zip(body, found, strict=True)
    bare = {line: value for line, (value, unit) in rows if value and not unit}
    if not bare:
        return
    ask = (
        f"Put the unit in a header row, as in “{column.heading}” or "
        f"“{column.name.capitalize()} ({column.acre_unit}).”"
    )
    first = next(iter(bare)).number
    for line in remarks:
        if mentions_acres(words := " ".join(line.cells)) or re.search(r"(?i)metric|meters", words):
            raise InputError(f"Row {line.number} mentions a unit, but not over a column. {ask}")
    if any(unit == column.acre_unit for _, unit in found):
        raise InputError(f"Row {first} has no unit, and others are in {column.acre_unit}. {ask}")
    if max(bare.values()) < SMALLEST_POND:
        raise InputError(f"Row {first}: the {column.name} may be in {column.acre_unit}. {ask}")


def _check_order(body: list[Line], values: dict[Column, list[Decimal]]) -> None:
    elevations, stored = values[ELEVATION], values.get(STORAGE)
    flows = [column for column in values if column.unit == "cfs"]
    for low, high in pairwise(range(len(body))):
        row, other = body[high].number, body[low].number
        if elevations[high] == elevations[low]:
            raise InputError(f"Row {row} has the same elevation as row {other}. Keep one of them.")
        if elevations[high] < elevations[low]:
            raise InputError(
                f"Row {row} is out of order with row {other}. Elevations must rise all the way "
                "down the table, or fall all the way."
            )
        if stored and stored[high] < stored[low]:
            raise InputError(
                f"Row {row} stores less than row {other}, which is lower. Give the total storage "
                "at each elevation, not the increment."
            )
        for column in flows:
            if values[column][high] < values[column][low]:
                raise InputError(
                    f"Row {row} has less {column.name} than row {other}, which is lower."
                )
