"""Which of a file's headers stands for which column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from stormwater_portal.imports.columns import Column, Holds
from stormwater_portal.imports.reading.geojson import FEATURE_ID
from stormwater_portal.imports.reading.source import Cell, quoted
from stormwater_portal.imports.reading.units import ANY_UNIT

SHORT_FORMS = {
    **dict.fromkeys(("no", "num", "nbr", "#"), "number"),
    **{"addr": "address", "amt": "amount", "dia": "diameter", "diam": "diameter", "dt": "date"},
    "insp": "inspection",
}
MEASURES = ANY_UNIT | {"dd", "deg", "degrees", "dms", "wgs84"}
ASIDES = re.compile(r"[(\[].*?[)\]]|\bas of\b.*", re.IGNORECASE)
# GDAL and ArcGIS number the names that are alike once they are cut.
NUMBERED = re.compile(r"_\d$")
# Headers of one column that holds both halves of a place.
PAIRS = {
    *("coordinates", "coords", "latlong", "latlon", "latlng", "latitudelongitude", "gps"),
    *("wkt", "thegeom"),
}
# Headers that do not say whose address they are part of, and the column of each in a mailing one.
LAST_LINE = {
    "city": "mailing_city",
    **dict.fromkeys(("state", "st"), "mailing_state"),
    **dict.fromkeys(("zip", "zipcode", "postalcode"), "mailing_zip"),
}
STREETS = {"address", "street", "streetaddress"}
MAILING, ADDRESSEE = ("mailing_address", "owner_address"), ("responsible_party", "company", "owner")
EXACT, WITHOUT_UNIT, CUT, VAGUE, LAST_RESORT = range(5)
Rank = tuple[int, int]


@dataclass
class Matches:
    mapping: dict[str, int] = field(default_factory=dict)
    # By column, the headers that fit it too evenly to choose one.
    doubts: dict[str, list[int]] = field(default_factory=dict)
    # Each with the column that it is about.
    notes: list[tuple[str, str]] = field(default_factory=list)


def key_of(text: str) -> str:
    return "".join(_words(text))


def names_of(column: Column) -> tuple[str, ...]:
    return (column.name, column.title, *column.spellings)


def count_known(columns: Sequence[Column], cells: Sequence[Cell]) -> int:
    texts = [cell.strip() for cell in cells[:1000] if isinstance(cell, str) and len(cell) < 100]
    return sum(any(rank(text, column) for text in texts) for column in columns)


def match(headers: Sequence[str], columns: Sequence[Column]) -> Matches:
    """The closest fits are settled first. A column's spellings count in their order."""
    meant = _in_context(headers, columns)
    fits = [
        (found, column, at)
        for column in columns
        for at, header in enumerate(meant)
        if (found := rank(header, column))
    ]
    matches, taken = Matches(), set()
    for level in sorted({found for found, _, _ in fits}):
        settled = matches.mapping.keys() | matches.doubts.keys()
        open_fits = [
            (column, at)
            for found, column, at in fits
            if found == level and column.name not in settled and at not in taken
        ]
        for column, at in open_fits:
            rivals = [other for same, other in open_fits if same is column]
            contested = sum(other == at for _, other in open_fits) > 1
            if len(rivals) > 1 or (contested and column.holds is not Holds.COORDINATE):
                matches.doubts[column.name] = rivals
            else:
                matches.mapping[column.name] = at
        taken |= {at for _, at in open_fits}
    for found, column, at in fits:
        if at not in taken and column.name in matches.mapping and found[0] != LAST_RESORT:
            chosen = headers[matches.mapping[column.name]]
            note = (
                f"Both {quoted(chosen)} and {quoted(headers[at])} could be {column.title}. "
                f"The guess is {quoted(chosen)}."
            )
            matches.notes.append((column.name, note))
    return matches


def _in_context(headers: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """The headers, with each bare City, State and ZIP named for the address that it follows.

    Those of a site's address are blanked. A bare Address between a name and its City, State and
    ZIP is where that person gets mail.
    """
    meant, keys = list(headers), [key_of(header) for header in headers]
    mailing = next((column for column in columns if column.name in MAILING), None)
    if mailing is None:
        return meant

    def fits(at: int, *names: str) -> bool:
        return at >= 0 and any(rank(headers[at], c) for c in columns if c.name in names)

    has_mailing = any(rank(header, mailing) for header in headers)
    addresses = [
        at
        for at, key in enumerate(keys)
        if fits(at, "address", mailing.name) or (key.endswith("address") and "mail" not in key)
    ]
    for is_part, group in groupby(range(len(keys)), lambda at: keys[at] in LAST_LINE):
        parts = {at: LAST_LINE[keys[at]] for at in group if is_part}
        if not parts or [keys[at] for at in parts] == ["state"]:  # By itself, it is a status.
            continue
        street = min(parts) - 1
        is_bare = street >= 0 and keys[street] in STREETS and not has_mailing
        if is_bare and "mailing_state" in parts.values() and fits(street - 1, *ADDRESSEE):
            meant[street] = mailing.name
        else:
            followed = [at for at in addresses if at <= street]
            if not has_mailing or (followed and not fits(followed[-1], mailing.name)):
                parts = dict.fromkeys(parts, "")
        for at, name in parts.items():
            meant[at] = name
    return meant


def rank(header: str, column: Column) -> Rank | None:
    """Lower is closer."""
    whole, bare = _keys(header)
    if header == FEATURE_ID:
        return (LAST_RESORT, 0) if column.name == "id" else None
    if not whole:
        return None
    keys = [_keys(name) for name in names_of(column)]
    if column.vague and bare == keys[0][0]:
        return VAGUE, int(whole != bare)
    for order, (name, _) in enumerate(keys):
        if whole == name:
            return EXACT, order
    for order, (name, bare_name) in enumerate(keys):
        if bare and bare in (name, bare_name):
            return WITHOUT_UNIT, order
    for order, name in enumerate(names_of(column)):
        if is_cut_from(header, name):
            return CUT, min(order, 1)
    return (LAST_RESORT, 0) if column.holds is Holds.COORDINATE and bare in PAIRS else None


def is_cut_from(header: str, name: str) -> bool:
    """A shapefile's names have ten characters at most."""
    if len(header) != 10:
        return False
    stub, whole = (re.sub(r"[\W_]", "", text.lower()) for text in (NUMBERED.sub("", header), name))
    return len(stub) >= 6 and whole.startswith(stub)


@lru_cache(maxsize=4096)
def _keys(text: str) -> tuple[str, str]:
    """With everything, and without what is in brackets, an "as of" or a unit at the end."""
    words = _words(ASIDES.sub(" ", text))
    for size in (2, 1):
        if len(words) > size and "".join(words[-size:]) in MEASURES:
            words = words[:-size]
            if len(words) > 1 and words[-1] == "in":
                words.pop()
            break
    return key_of(text), "".join(words)


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.lstrip("#") or text)
    return [SHORT_FORMS.get(word, word) for word in re.findall(r"[^\W_]+|#", spaced.casefold())]
