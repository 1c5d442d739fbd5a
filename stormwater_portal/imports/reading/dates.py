"""Dates. A `ValueError` finishes the sentence “X” ...

dateutil would fill in a missing day, and swap a day and a month that do not fit, without a word.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from dateutil.parser import parserinfo

YEARS = range(1900, 2101)
# From 1927 to 2099. A smaller number is more likely a year or a count.
SERIALS = range(10_000, 73_051)
CENTURY_TURNS = 50
TIME = re.compile(
    r"(?:T|,? (?:at )?)(\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:[ap]\.?m\.?)?"
    r" ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?|[ECMP][SD]T)?$",
    re.IGNORECASE,
)
NUMERIC = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d{1,2}) ?\2 ?(\d{1,4})", re.ASCII)
ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", re.IGNORECASE)
NOT_A_DATE = "is not a whole date. Write it like 6/3/2025 or 2025-06-03."
SAY_WHICH = "Write it like 2025-06-03, or say whether the file's dates put the day first."
NAMES = parserinfo()


def orders_shown(texts: Iterable[str]) -> tuple[bool, bool]:
    """Whether some date can only be month first, and whether some can only be day first."""
    found = [parts for text in texts if (parts := NUMERIC.match(text)) and len(parts[1]) < 3]
    return any(int(parts[3]) > 12 for parts in found), any(int(parts[1]) > 12 for parts in found)


@dataclass
class Dates:
    """Reads month first, as in the United States, unless the file speaks against it."""

    day_first: bool | None
    month_first_shown: bool
    foreign: bool
    from_1904: bool
    note: Callable[[str], None]

    def read(self, text: str) -> date:
        text = " ".join(text.replace("\u2013", "-").split())
        if time := TIME.search(text):
            text = text[: time.start()]
            if (time[2] or "").upper() in {"Z", "UTC", "GMT"} and time[1].strip("0:."):
                self.note("A date with a time in UTC is read as the day that is written.")
        if re.fullmatch(r"\d{1,13}(\.\d+)?", text, re.ASCII):
            return self.read_number(Decimal(text))
        if found := NUMERIC.fullmatch(text):
            first, mark, second, third = found.groups()
            if len(first) == 4:
                return self._date(first, int(second), int(third))
            return self._date(third, *self._month_and_day(int(first), int(second), mark))
        return self._spelled(text)

    def read_number(self, number: Decimal) -> date:
        whole = int(number) if number.is_finite() else 0
        if whole in SERIALS:
            self.note("A date that is a bare number is read as a spreadsheet's count of days.")
            return (date(1904, 1, 1) if self.from_1904 else date(1899, 12, 30)) + timedelta(whole)
        if 10**7 <= whole < 10**8 and whole // 10_000 in YEARS:
            return self._date(str(whole // 10_000), whole // 100 % 100, whole % 100)
        if 10**11 <= whole < 4 * 10**12 and whole % 1000 == 0:
            self.note("A date that is a long number is read as ArcGIS's milliseconds, in UTC.")
            return date(1970, 1, 1) + timedelta(milliseconds=whole)
        raise ValueError(NOT_A_DATE)

    def _month_and_day(self, first: int, second: int, mark: str) -> tuple[int, int]:
        if self.day_first is not None:
            return (second, first) if self.day_first else (first, second)
        if 12 < first <= 31 and second <= 12:
            raise ValueError(f"seems to put the day before the month. {SAY_WHICH}")
        if first != second and second <= 12 and not self.month_first_shown:
            if self.foreign or mark == ".":
                raise ValueError(f"could have the day or the month first. {SAY_WHICH}")
            self.note("Dates are read with the month first: 6/3/2025 is June 3.")
        return first, second

    def _spelled(self, text: str) -> date:
        words = re.findall(r"[0-9]+|[^\s,./0-9-]+", ORDINAL.sub("", text))
        words = [word for word in words if NAMES.weekday(word) is None]
        months = [month for word in words if (month := NAMES.month(word))]
        numbers = [word for word in words if word.isascii() and word.isdigit() and len(word) < 5]
        if (len(words), len(months), len(numbers)) != (3, 1, 2):
            raise ValueError(NOT_A_DATE)
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return self._date(year, months[0], int(day))

    def _date(self, written_year: str, month: int, day: int) -> date:
        year = int(written_year)
        if len(written_year) == 2:
            year += 2000 if year < CENTURY_TURNS else 1900
            self.note("A year of two digits is read as one from 1950 to 2049.")
        check_year(year)
        try:
            return date(year, month, day)
        except ValueError:
            raise ValueError("is not a day in the calendar. Check the month and the day.") from None


def check_year(year: int) -> None:
    if year not in YEARS:
        raise ValueError(f"is in the year {year}. Check the year.")
