"""Units of length and area, as they are written in a cell or a header."""

import re
from decimal import Decimal

from stormwater_portal.imports.columns import Holds

METER = 1 / Decimal("0.3048")
ACRE = Decimal(43_560)


def _sizes(spellings: dict[str, Decimal | int]) -> dict[str, Decimal]:
    return {word: Decimal(size) for words, size in spellings.items() for word in words.split()}


# In inches, square feet and dollars.
UNITS = {
    Holds.INCHES: _sizes(
        {
            "in inch inches ins \" ''": 1,
            "ft foot feet '": 12,
            "mm millimeters millimetres": METER * 12 / 1000,
            "cm centimeters centimetres": METER * 12 / 100,
            "m meter meters metre metres": METER * 12,
        }
    ),
    Holds.AREA: _sizes(
        {
            "acres acre ac acs": ACRE,
            "sqft sf ft2 sqfeet squarefeet squarefoot squareft": 1,
            "sqyd sy yd2 squareyards": 9,
            "sqmi mi2 squaremiles": ACRE * 640,
            "sqm m2 squaremeters squaremetres": METER**2,
            "ha hectare hectares": METER**2 * 10_000,
            "sqkm km2": METER**2 * 1_000_000,
        }
    ),
    Holds.MONEY: _sizes({"$ us$ usd dollars": 1}),
}
ANY_UNIT = {word for sizes in UNITS.values() for word in sizes}
MARKS = str.maketrans("²\u2019\u2032”“\u2033", '2\'\'"""', " ._-^()[]")
# A header that says its numbers are scaled, foreign, or in the units of a map's grid.
UNUSABLE = re.compile(
    r"thousand|million|000|\bcents\b|\$ ?[km]\b|\(k\)|\beur|€|£|\byd\)|^shape.*area", re.IGNORECASE
)


def unit_key(text: str) -> str:
    return text.lower().translate(MARKS)


def unit_in(header: str, holds: Holds) -> str:
    """The unit that a header names, as in "Diameter (mm)" or "area_sq_ft". The last one wins."""
    sizes = UNITS.get(holds, {})
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header.replace("²", "2"))
    words = re.findall(r"[a-z0-9]+|['\"]", spaced.lower())
    for end in range(len(words), 0, -1):
        for word in ("".join(words[max(0, end - 2) : end]), words[end - 1]):
            if word in sizes:
                return word
    if holds is not Holds.AREA:  # "Diameter" ends in "meter".
        return ""
    run_on = (word for word in sizes if len(word) > 3 and "".join(words).endswith(word))
    return next(run_on, "")
