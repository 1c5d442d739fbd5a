"""Coordinates in cells. A `ValueError` finishes the sentence “X” ..."""

import re
from datetime import date
from decimal import Decimal
from typing import Any, TypeGuard

from standards.places import LOOKALIKES
from stormwater_portal.imports.reading.numbers import read_number
from stormwater_portal.imports.reading.source import decimal_of, text_of

PART = r"\d{1,3}(?:[.,]\d{1,20})?"
ANGLE = re.compile(
    rf"([NSEW]?) ?([-+]?) ?({PART})"
    rf"(?: ?(?:°|DEG|D|[ :-]) ?(?:({PART})"
    rf"(?: ?(?:'|MIN|M|[ :-]) ?(?:({PART}) ?(?:\"|''|SEC)?)?)?)?)?"
    r" ?([NSEW]?)",
    re.ASCII,
)
LETTERED = re.compile(r"(?<=M)( ?[\d.,]+)S")
WELL_KNOWN_POINT = re.compile(r"POINT ?Z? ?\( ?(\S+) (\S+?)(?: \S+)? ?\)", re.IGNORECASE)
PAIR = re.compile(r"(.+?[NS]),? ?(.+[EW])|([^,;]+)[,;]([^,;]+)|(\S+?)[,;]? (\S+)")
SIDES = {"latitude": "NS", "longitude": "EW"}
EXAMPLES = {"latitude": "43.7812 or 43°46'52\"N", "longitude": "-87.7705 or 87°46'14\"W"}


def read_coordinate(cell: Any, axis: str, decimal_comma: bool | None) -> float:
    """Degrees, or a distance on a map's grid."""
    wrong = f"is not a {axis}, like {EXAMPLES[axis]}."
    if isinstance(cell, (bool, date)):
        raise ValueError(wrong)
    if not isinstance(cell, str):
        return float(decimal_of(cell))
    text = " ".join(cell.translate(LOOKALIKES).replace("˚", "°").upper().split())
    if found := ANGLE.fullmatch(LETTERED.sub(r'\1"', text)):
        return _degrees(axis, *found.groups(""))
    try:
        size = float(read_number(text.removeprefix("-"), decimal_comma, ","))
    except ValueError:
        raise ValueError(wrong) from None
    return -size if text.startswith("-") else size


def is_polygon(cell: Any) -> TypeGuard[str]:
    """In well-known text, as a GIS writes a shape in a CSV file."""
    return isinstance(cell, str) and cell[:12].upper().startswith(("POLYGON", "MULTIPOLYGON"))


def halves(cell: Any) -> tuple[str, str]:
    """The latitude and the longitude, from one cell that holds both."""
    text = " ".join(text_of(cell).upper().split())
    if point := WELL_KNOWN_POINT.fullmatch(text):
        return point[2], point[1]
    if pair := PAIR.fullmatch(text.strip("()")):
        latitude, longitude = filter(None, pair.groups())
        return latitude, longitude
    raise ValueError("is not a latitude and a longitude, like 43.7812, -87.7705.")


def _degrees(
    axis: str, before: str, sign: str, whole: str, minutes: str, seconds: str, after: str
) -> float:
    side = before or after
    if side not in SIDES[axis]:
        raise ValueError(f"is not a {axis}. The two columns look swapped.")
    if (before and after) or (sign == "-" and side in {"N", "E"}):
        raise ValueError("points two ways. Give a sign or one letter.")
    parts = [Decimal(part.replace(",", ".")) for part in (whole, minutes, seconds) if part]
    if any(part >= 60 for part in parts[1:]) or any(part % 1 for part in parts[:-1]):
        raise ValueError("has minutes or seconds that cannot be. Each is less than 60.")
    size = float(sum(part / 60**place for place, part in enumerate(parts)))
    return -size if sign == "-" or side in {"S", "W"} else size
