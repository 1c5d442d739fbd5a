"""Numbers, with their separators, signs and units. A `ValueError` finishes the sentence “X” ..."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from stormwater_portal.imports.columns import Holds
from stormwater_portal.imports.reading.units import UNITS, unit_key

PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
WITH_POINT = re.compile(r"[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?", re.ASCII)
WITH_COMMA = re.compile(r"([1-9]\d{0,2}([. ']\d{3})+|\d*)(,\d+)?", re.ASCII)
EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
FRACTION = re.compile(r"(?:(\d+)[ -])?(\d{1,2})/(2|4|8|16)", re.ASCII)
DIGITS = re.compile(r"[\d.,]*\d")
AMOUNT = re.compile(r"([\d.,](?:[\d.,/]|[ '-](?=\d))*(?:[eE][-+]?\d+)?)\s*(.*)", re.DOTALL)
FEET_AND_INCHES = re.compile(r"(\d+) ?(?:'|ft\.?)[ -]*(\d[\d./ ]*?) ?(?:\"|''|in\.?)")
DOLLARS = re.compile(r"^([-+(]?) ?(?:US ?\$|USD|\$) ?", re.IGNORECASE)
LOOKALIKES = str.maketrans(
    {"\u2212": "-", "\u2013": "-", "\u2019": "'", "\u2032": "'", "”": '"', "\u2033": '"'}
    | {mark: " " + unicodedata.normalize("NFKC", mark).replace("\u2044", "/") for mark in "¼½¾"}
)
EXAMPLES = {
    Holds.INCHES: "a size, like 36 or 36 in",
    Holds.AREA: "an area, like 2.5 acres or 20,000 sq ft",
    Holds.MONEY: "an amount in dollars, like $1,250.00",
    Holds.COUNT: "a whole number",
}
SAY_WHICH = "say whether the file uses decimal commas"
TOO_LARGE = 10**12


def shows_decimal_comma(texts: Iterable[str]) -> bool | None:
    """What the numbers that can be read only one way have in common. Any point outweighs commas."""
    shown = None
    for text in texts:
        for digits in DIGITS.findall(text[:60]):
            if EITHER.fullmatch(digits) or digits.isdigit():
                continue
            if PLAIN.fullmatch(digits) or WITH_POINT.fullmatch(digits):
                return False
            # $50,00 is more likely a slip than a habit.
            if WITH_COMMA.fullmatch(digits) and ("$" not in text or "." in digits):
                shown = True
    return shown


def read_number(text: str, decimal_comma: bool | None, usual_mark: str = "") -> Decimal:
    """`usual_mark` is the one that needs no explaining in a number like 1,234 or 1.234."""
    if EITHER.fullmatch(text):
        if decimal_comma is None and text[-4] != usual_mark:
            whole, part = text[:-4], text[-3:]
            raise ValueError(
                f"could be {whole}{part} or {whole}.{part}. Write it another way, or {SAY_WHICH}."
            )
        is_decimal = (text[-4] == ",") == bool(decimal_comma)
        return Decimal(f"{text[:-4]}{'.' if is_decimal else ''}{text[-3:]}")
    if PLAIN.fullmatch(text):
        return Decimal(text)
    if WITH_POINT.fullmatch(text):
        return Decimal(re.sub("[, ']", "", text))
    if found := FRACTION.fullmatch(text):
        return int(found[1] or 0) + Decimal(found[2]) / int(found[3])
    if text and WITH_COMMA.fullmatch(text):
        if not decimal_comma:
            raise ValueError(f"seems to have a decimal comma. Write a point, or {SAY_WHICH}.")
        return Decimal(re.sub("[. ']", "", text).replace(",", "."))
    raise ValueError("is not a number.")


def read_amount(
    text: str, holds: Holds, unit: Decimal | None, decimal_comma: bool | None, foreign: bool
) -> Decimal:
    """`unit` is the size of a bare number's. In a `foreign` file, no separator is the usual one."""
    text = " ".join(text.translate(LOOKALIKES).split())
    if holds is Holds.INCHES and (both := FEET_AND_INCHES.fullmatch(text)):
        return int(both[1]) * 12 + read_number(both[2], decimal_comma, ".")
    if holds is Holds.MONEY:
        text, signs = DOLLARS.subn(r"\1", text)
        unit = Decimal(1) if signs else unit
        if text == "-":  # Zero, in the accounting format.
            return Decimal(0)
        if text.startswith("(") and text.endswith(")"):
            text = f"-{text[1:-1].strip()}"
        elif text.endswith("-"):
            text = f"-{text[:-1]}"
    sign = -1 if text.startswith("-") else 1
    found = AMOUNT.fullmatch(text[1:].lstrip() if text.startswith(("-", "+")) else text)
    if found is None or (found[2] and unit_key(found[2]) not in UNITS.get(holds, {})):
        raise ValueError(f"is not {EXAMPLES[holds]}.")
    size = UNITS[holds][unit_key(found[2])] if found[2] else unit
    # Dollars, square feet and millimeters come in thousands. Acres and feet come in fractions.
    in_thousands = size is not None and (size < 1 or (size == 1 and holds is not Holds.INCHES))
    usual = "" if foreign else "," if in_thousands else "."
    return in_unit(sign * read_number(found[1], decimal_comma, usual), size)


def in_unit(number: Decimal, size: Decimal | None) -> Decimal:
    if size is None:
        raise ValueError(
            "is in a unit that the header leaves unclear. "
            "Convert the column to dollars, inches or acres, and name it so."
        )
    if not number.is_finite() or abs(number) >= TOO_LARGE:
        raise ValueError("is too large.")
    return number * size if size == int(size) else round(number * size, 2)
