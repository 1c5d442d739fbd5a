"""The streets in a place as someone describes it, like "ditch across from N6120 Rinse Rd."."""

import re
from dataclasses import dataclass

SUFFIXES = {
    "av": "avenue",
    "ave": "avenue",
    "blvd": "boulevard",
    "cir": "circle",
    "ct": "court",
    "dr": "drive",
    "ln": "lane",
    "pkwy": "parkway",
    "pl": "place",
    "rd": "road",
    "st": "street",
    "ter": "terrace",
    "trl": "trail",
    "way": "way",
}
SPELLED_OUT = SUFFIXES | {"hwy": "highway", "cth": "county road", "cty": "county"}
HOUSE = r"(?:\b[nsew]?(?P<house>\d+) (?:[a-z]+ ){0,2}?)?"
NUMBERED = r"(?:county (?:road |highway )?|highway )(?!road|highway)(?P<route>[a-z]{1,2}|\d+)"
NAMED = rf"(?!(?:the|a|my|our|county) )(?P<name>\w+ (?:{'|'.join(SUFFIXES.values())}))"
STREET = re.compile(rf"{HOUSE}\b(?:{NUMBERED}|{NAMED})\b")
# House numbers this close are on one block, or the next.
BLOCK = 200


@dataclass(frozen=True)
class Street:
    name: str
    house: int | None

    def adjoins(self, other: "Street") -> bool:
        if self.house is None or other.house is None:
            return self.name == other.name
        return self.name == other.name and abs(self.house - other.house) <= BLOCK


def plainly(address: str) -> str:
    """Without case, punctuation or abbreviations."""
    return " ".join(SPELLED_OUT.get(word, word) for word in re.findall(r"\w+", address.casefold()))


def streets_in(address: str) -> set[Street]:
    return {
        Street(found["name"] or found["route"], int(found["house"]) if found["house"] else None)
        for found in STREET.finditer(plainly(address))
    }
