"""The columns of a pond's table: what engineers call them, and the units they come in."""

import re
from dataclasses import dataclass
from decimal import Decimal

from standards.wording import SQUARE_FEET_PER_ACRE

_FEET = r"(?:ft|feet|foot)"
_GAP = r"[-.\s_·*]*"
# The first to match wins, so that "acre-feet" is neither acres nor feet.
UNITS = {
    "acre-feet": rf"ac(?:res?)?{_GAP}{_FEET}|a\.?f",
    "cfs": rf"c\.?f\.?s|(?:cu(?:bic)?{_GAP}{_FEET}|{_FEET}\^?3|cf)\s*(?:/|per)\s*s(?:ec(?:ond)?)?",
    "cubic feet": rf"cu(?:bic)?{_GAP}{_FEET}|{_FEET}\^?3|c\.?f",
    "square feet": rf"sq(?:uare)?{_GAP}{_FEET}|{_FEET}\^?2|s\.?f",
    "acres": r"ac(?:res?)?|acreage",
    "feet": _FEET,
}
# Units and multipliers that are not converted, and so must never pass for part of a label.
OTHER_UNITS = (
    r"m\^?[23]?|sqm|(?<=[(\[])cu\.?m|met(?:er|re)s?|[cmk]m|cms|ha|hectares?|yds?|yards?|[cs]y|gal(?:lons?)?"
    r"|gp[md]|mgd?|cf[mhd]|l/s|lps|lit(?:er|re)s?|inch(?:es)?|in(?=\s*(?:[)/\]]|$))|mi(?:les?)?"
    r"|hr|hour|min|day|thousands?|millions?|1,?000s?|k[cs]f"
)


def _word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])", re.IGNORECASE)


def unit_in(words: str) -> str | None:
    """The unit that a heading mentions. One that is not converted comes back as it was typed."""
    if other := _word(OTHER_UNITS).search(words):
        return other[0]
    return next((unit for unit, pattern in UNITS.items() if _word(pattern).search(words)), None)


def unit_named(words: str) -> str | None:
    """The unit, if these words are a unit and nothing more."""
    words = words.strip(" .()[]")
    if words in ("'", "\N{RIGHT SINGLE QUOTATION MARK}"):
        return "feet"
    known = (*UNITS.values(), OTHER_UNITS)
    return unit_in(words) if any(_word(unit).fullmatch(words) for unit in known) else None


def mentions_acres(words: str) -> bool:
    return any(_word(UNITS[unit]).search(words) for unit in ("acres", "acre-feet"))


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    # What a heading may say, from the surest to the least sure.
    called: tuple[str, ...]
    unit: str
    # A unit that is 43,560 of the usual one.
    acre_unit: str | None = None
    # Words that make it some other column.
    unless: str = r"(?!)"
    # What to do when a table has two of them.
    keep: str = "Keep one."

    def rank(self, heading: str) -> int | None:
        """How surely a heading names this column. Lower is surer."""
        if re.search(self.unless, heading, re.IGNORECASE):
            return None
        found = (re.search(called, heading, re.IGNORECASE) for called in self.called)
        return next((place for place, match in enumerate(found) if match), None)

    def factor(self, unit: str) -> Decimal | None:
        return {self.unit: Decimal(1), self.acre_unit: Decimal(SQUARE_FEET_PER_ACRE)}.get(unit)


_PARTIAL = r"\binc|\bav(?:g|erage)|\bmean|delta|change|Δ"
_STORED = r"stor(?:age|e)|\bvol"
_SOAKED = r"[ie][nx]filt|discard|seep"
_FLOW = r"discharge|flow|release|primary|\bq\b"

ELEVATION = Column(
    "elevation",
    "Elevation (ft)",
    (r"elev|\bel\b|\bwse", r"stage", r"contour|level", r"depth|height"),
    "feet",
    unless=rf"{_PARTIAL}|area|{_STORED}|{_FLOW}",
)
AREA = Column(
    "area",
    "Area (sq ft)",
    (r"area|acreage",),
    "square feet",
    "acres",
    unless=rf"{_PARTIAL}|wet(?:ted|\.)",
)
STORAGE = Column(
    "storage",
    "Storage (cu ft)",
    (rf"^(?=.*(?:cum|total)).*(?:{_STORED})", _STORED),
    "cubic feet",
    "acre-feet",
    unless=_PARTIAL,
)
DISCHARGE = Column(
    "discharge",
    "Discharge (cfs)",
    # HydroCAD's total counts what infiltrates. Its named outlets do not, but must be added up.
    (rf"^(?=.*total).*(?:{_FLOW})|primary|secondary|tertiary", _FLOW),
    "cfs",
    unless=rf"{_SOAKED}|inflow",
    keep="Keep one that adds up the surface outlets, and leaves out what infiltrates.",
)
INFILTRATION = Column("infiltration", "Infiltration (cfs)", (_SOAKED,), "cfs")
EVERY_COLUMN = (ELEVATION, AREA, STORAGE, DISCHARGE, INFILTRATION)


@dataclass(frozen=True)
class Layout:
    required: tuple[Column, ...]
    optional: tuple[Column, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.required + self.optional


STAGE_AREA = Layout((ELEVATION, AREA))
RATING = Layout((ELEVATION, STORAGE, DISCHARGE), (INFILTRATION,))
