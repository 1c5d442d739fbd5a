"""What is wrong with a profile, by key and reason, in words for the person who wrote it.

`inconsistencies` holds only the profile that the portal starts under. A case's kept profile must
stay readable, so a new check belongs there and not on a table.
"""

from __future__ import annotations

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from difflib import get_close_matches
from itertools import pairwise
from math import isfinite
from string import Formatter
from tomllib import TOMLDecodeError
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from standards import reading
from standards.calendar import WEEKDAYS, Period, Unit
from standards.profile.reporting import A_COMMON_YEAR
from standards.wording import in_a_row

if TYPE_CHECKING:
    from standards.profile import Profile

Location = tuple[int | str, ...]
Fault = tuple[Location, str]

MOST_LISTED = 20
# Each has its wording in templates/agreements/clauses.
CLAUSES = (
    *("facilities", "schedule", "responsible_party", "duty"),
    *("access", "records", "corrections", "town_work"),
)
TYPED_ITEMS = ("contacts", "legal_description", "practices", "certification")
LONGEST = {Unit.BUSINESS_DAYS: 520, Unit.DAYS: 730, Unit.WEEKS: 104}
MAY_BE_BLANK = {"hint", "unit", "soil", "needs", "prohibited_by", "optional_by"}
MAY_BE_NEGATIVE = {"center", "nth", "days_after"}
MOST_SECTION_CHARACTERS = 60  # A deadline and a decision store their section.
MOST_NOTICE_CLASS = 3  # Wis. Stat. 985.07.

# What a line that is not TOML looks like, and what to do about it. The first that fits is given.
_SLIPS = {
    "[\u2018\u2019\u201c\u201d]": 'Use straight quotation marks ("), not curly ones.',
    r"=\s*\d+/\d+/\d+": "Write a date as 2027-03-01.",
    r"=\s*(\$|[\d.]+%|\d+,\d{3})": "Write a number with no sign or comma, such as 1000.",
    r"=\s*\.\d": "Put a zero before the point, as in 0.5.",
    r"=\s*(True|False|[Yy]es|[Nn]o)\s*$": "Write true or false.",
    r'=\s*"[^"]*\\': "Put text that has a backslash in single quotation marks.",
    r"=\s*(?!true|false)[A-Za-z§]": "Put text in quotation marks.",
}
_WORDING = {
    kind: words
    for kinds, words in {
        "dict_type model_type dataclass_type": "Must be a table in { }, or under a [heading].",
        "date_type date_from_datetime_parsing date_from_datetime_inexact": (
            "Must be a date such as 2027-03-01, with no quotation marks."
        ),
        "pattern_regex pattern_type": r"Must be a regular expression, such as '\d{3}-\d{4}'.",
    }.items()
    for kind in kinds.split()
}


def listed(faults: Iterable[Fault]) -> str:
    lines = [f"{_key(at)}: {words[0].upper()}{words[1:].rstrip('.')}." for at, words in faults]
    if len(lines) == 1:
        return f"The profile is wrong at {lines[0]}"
    more = [f"And {len(lines) - MOST_LISTED} more."] if len(lines) > MOST_LISTED else []
    return "\n  ".join([f"The profile has {len(lines)} faults.", *lines[:MOST_LISTED], *more])


def mistyped(source: str, error: TOMLDecodeError) -> str:
    """The parser gives only a position, so this adds the line, which has the key."""
    said = f"The profile is not valid TOML: {error}."
    if not (at := re.search(r"at line (\d+)", str(error))):
        return said
    line = source.split("\n")[int(at[1]) - 1].strip()
    advice = next((words for slip, words in _SLIPS.items() if re.search(slip, line)), "")
    if str(error).startswith("Cannot"):
        advice = "It is given twice. Keep only one."
    return "\n  ".join(filter(None, (said, line[:100], advice)))


def _key(at: Location) -> str:
    """Such as `rainfall.storms[2].years`, counting from 1."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in at)
    return "".join(steps).removeprefix(".").removesuffix(".[key]")


def unreadable(kind: type, errors: list[ErrorDetails]) -> list[Fault]:
    """A misspelled key is one fault, not an unknown key and a missing one."""
    faults: dict[Location, str] = {}
    meant: set[Location] = set()
    for error in errors:
        at, cause = error["loc"], error["type"]
        if cause in {"extra_forbidden", "unexpected_keyword_argument"}:
            known = list(_keys_at(kind, at[:-1]))
            if near := get_close_matches(str(at[-1]), known, n=1):
                meant.add((*at[:-1], near[0]))
                faults[at] = f"Unknown key. The nearest is {near[0]}"
            else:
                faults[at] = f"Unknown key. Those allowed here are {in_a_row(known)}"
        elif cause == "missing":
            faults[at] = "Missing"
        else:
            faults[at] = _WORDING.get(cause) or reading.worded(error)[1]
    return [(at, words) for at, words in faults.items() if at not in meant or words != "Missing"]


def _keys_at(kind: Any, at: Location) -> dict[str, Any]:
    for step in at:
        kind = get_args(kind)[-1] if get_origin(kind) in (list, dict) else _keys(kind)[str(step)]
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
    return _keys(kind)


def _keys(kind: Any) -> dict[str, Any]:
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return get_type_hints(kind)


def inconsistencies(given: Mapping[str, Any], law: Profile) -> Iterator[Fault]:
    """What can be read, but cannot be meant."""
    yield from _values(given, law, ())
    yield from _days(law)
    yield from _periods(law)
    yield from _lists(law)
    for place, condition in enumerate(law.permit.conditions):
        yield from _blanks(("permit", "conditions", place, "text"), condition.text, law.blanks)
    for place, item in enumerate(law.items):
        yield from _blanks(("items", place, "hint"), item.hint, {})  # Known ones are filled in.

    if any(smaller >= larger for smaller, larger in pairwise(law.rainfall.years)):
        yield ("rainfall", "storms"), "List each storm once, from the smallest up"
    elif problem := law.rainfall.problem_with(law.rainfall.depths_in):
        yield ("rainfall", "storms"), problem
    latitude, longitude = law.discharge.center
    if not (0 < latitude < 72 and -180 <= longitude < -60):
        words = "Must be a latitude and then a negative longitude, such as [44.5, -89.5]"
        yield ("discharge", "center"), words
    if law.appeals.notice_class > MOST_NOTICE_CLASS:
        yield ("appeals", "notice_class"), f"Must be at most {MOST_NOTICE_CLASS}"
    if not law.activities[law.coverage.designated_farm_files_as].requires:
        yield ("coverage", "designated_farm_files_as"), "That activity has nothing to file"


def _values(given: Any, read: Any, at: Location) -> Iterator[Fault]:
    """Every single value, as it was written and as it was read."""
    if isinstance(given, dict):
        parts = read if isinstance(read, dict) else vars(read)
        for key, value in given.items():
            yield from _values(value, parts[key], (*at, key))
        if isinstance(read, Period) and read.count > LONGEST[read.unit]:
            yield (*at, "count"), f"Must be at most {LONGEST[read.unit]}, not {read.count}"
    elif isinstance(given, list):
        for place, (value, as_read) in enumerate(zip(given, read, strict=True)):
            yield from _values(value, as_read, (*at, place))
    elif fault := _value(given, read, [step for step in at if isinstance(step, str)]):
        yield at, fault


def _value(given: Any, read: Any, keys: list[str]) -> str | None:
    if isinstance(read, str):
        if not read.strip() and keys[-1] not in MAY_BE_BLANK:
            return "Must not be blank"
        is_section = keys[-1] == "section" or "sections" in keys
        if is_section and len(read) > MOST_SECTION_CHARACTERS:
            return f"Must be at most {MOST_SECTION_CHARACTERS} characters long"
    if type(read) not in (int, float, Decimal):
        return None
    if isinstance(given, bool) or not isfinite(float(str(read))):
        return f"Must be a number, not {str(given).lower()}"
    if read < 0 and keys[-1] not in MAY_BE_NEGATIVE:
        return f"Must be at least 0, not {given}"
    if read > 100 and any(key.endswith("_pct") or key == "curve_numbers" for key in keys):
        return f"Must be at most 100, not {given}"
    if 0 < read < 1 and {"reduction_pct", "volume_pct", "cover_pct"} & set(keys):
        return f"Must be a percentage, such as 80 for 80%, not {given}"
    if "fee" in keys:
        places, most = (4, 9_999) if keys[-1].endswith("_sf") else (2, 9_999_999)
        if read > most or read != round(read, places):
            return f"Must be at most {most:,}, with at most {places} decimal places"
    return None


def _days(law: Profile) -> Iterator[Fault]:
    holidays = list(law.calendar.holidays)
    choices = {"weekdays": list(WEEKDAYS), "closed_on": holidays, "legal_holidays": holidays}
    for key, known in choices.items():
        for place, day in enumerate(getattr(law.calendar, key)):
            if day not in known:
                near = get_close_matches(day, known, n=1)
                advice = f"The nearest is {near[0]}" if near else f"Use {in_a_row(known, 'or')}"
                yield ("calendar", key, place), f"Unknown day: {day}. {advice}"
    _, last = monthrange(A_COMMON_YEAR, law.enforcement.roll_closes_month)
    if law.enforcement.roll_closes_day > last:
        yield ("enforcement", "roll_closes_day"), f"Must be at most {last} in that month"


def _periods(law: Profile) -> Iterator[Fault]:
    """Silence cannot approve while the time to answer is still running."""
    if (deemed := law.review.deemed_approval_after) is None:
        return
    week = len(set(law.calendar.weekdays))

    def weeks(period: Period) -> float:
        if period.unit is Unit.BUSINESS_DAYS:
            return period.count / week
        return period.count / (7 if period.unit is Unit.DAYS else 1)

    if weeks(deemed) < weeks(law.review.period):
        words = f"Cannot be shorter than review.period, which is {law.review.period}"
        yield ("review", "deemed_approval_after"), words


def _lists(law: Profile) -> Iterator[Fault]:
    """Rows that the forms and letters look for by key."""
    clauses, items = [c.key for c in law.agreement.clauses], [item.key for item in law.items]
    for place, key in enumerate(clauses):
        if key not in CLAUSES:
            words = f"There is no wording for “{key}”. Use {in_a_row(CLAUSES, 'or')}"
            yield ("agreement", "clauses", place, "key"), words
    for at, keys in ((("agreement", "clauses"), clauses), (("items",), items)):
        for key in (key for key, count in Counter(keys).items() if count > 1):
            yield at, f"The key “{key}” is repeated"
    for place, item in enumerate(law.items):
        if item.typed and item.key not in TYPED_ITEMS:
            yield ("items", place, "typed"), f"Only {in_a_row(TYPED_ITEMS)} have a form"
    for key in (key for key in (*TYPED_ITEMS, "maintenance_agreement") if key not in items):
        yield ("items",), f"There must be an item with the key “{key}”"
    parts = {item.part for item in law.items}
    for activity, row in law.activities.items():
        for part in sorted(set(row.requires) - parts):
            yield ("activities", activity, "requires"), f"No item has the part “{part}”"
    for name in ("practices", "grounds"):
        if not getattr(law, name):
            yield (name,), "Needs at least one entry"


def _blanks(at: Location, text: str, known: Mapping[str, object]) -> Iterator[Fault]:
    try:
        found = [(name, spec or how) for _, name, spec, how in Formatter().parse(text)]
    except ValueError:
        yield at, "A curly bracket is not matched"
        return
    for name, extra in found:
        if name is not None and (extra or name not in known):
            advice = f". Use {in_a_row((f'{{{key}}}' for key in known), 'or')}" if known else ""
            yield at, f"There is no blank named {{{name}}}{advice}"
