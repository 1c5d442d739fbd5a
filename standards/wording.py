"""Dates, money and areas as Americans write them."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from fractions import Fraction

SQUARE_FEET_PER_ACRE = 43_560


def long_date(day: date) -> str:
    return f"{day:%A, %B} {day.day}, {day.year}"


def written_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def short_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def dollars(amount: Decimal) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}"


def number(value: Decimal | Fraction | float, places: int = 4) -> str:
    """With thousands separators and no trailing zeros."""
    written = f"{float(value):,.{places}f}"
    return written.rstrip("0").rstrip(".") if places else written


def acres(area_ac: Decimal | Fraction) -> str:
    """In acres where that is exact, and otherwise in square feet: never rounded across a limit."""
    exact = Fraction(area_ac)
    if (exact * 10_000).denominator == 1:
        return f"{number(exact)} acre{'' if 0 < exact <= 1 else 's'}"
    return f"{number(exact * SQUARE_FEET_PER_ACRE)} sq ft"


def in_a_row(words: Iterable[str], last: str = "and") -> str:
    """'a', 'a and b', or 'a, b and c'."""
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def sentence(words: object) -> str:
    """With one period at its end, even if the last word is 'p.m.'"""
    return f"{str(words).removesuffix('.')}."


def distribution_name(key: str) -> str:
    return key.replace("TypeII", "Type II")


def every(months: int) -> str:
    """'every month', 'every 6 months', 'every year' or 'every 5 years'."""
    count, unit = (months, "month") if months % 12 else (months // 12, "year")
    return f"every {unit}" if count == 1 else f"every {count} {unit}s"


def in_a_sentence(title: object) -> str:
    """Lower only the first letter, since a month or a case number may follow."""
    words = str(title)
    return words[:1].lower() + words[1:]
