"""Parcel numbers as people type them."""

import re
from collections.abc import Iterable

from standards.profile import Profile
from standards.wording import in_a_row

LONGEST = 40
MOST = 500
RANGE = re.compile(r"\s(?:to|through|thru)\s|\.{2,}|\u2026", re.IGNORECASE)
DASH = re.compile(r"[-\u2010-\u2015]")
SERIAL = re.compile(r"(.*?)([0-9]+)")


def split(text: str, law: Profile) -> list[str]:
    """The distinct numbers in a list, with the dashes, dots and spaces inside each taken out."""
    numbers: list[str] = []
    for entry in re.split(r"[,;\n]|\band\b", text):
        words = [re.sub(r"[-.#\u2010-\u2015]", "", word).upper() for word in entry.split()]
        each_is_whole = all(law.town.parcel_pattern.fullmatch(word) for word in words)
        numbers += words if each_is_whole else ["".join(words)]
    return list(dict.fromkeys(filter(None, numbers)))


def read(text: str, law: Profile) -> list[str]:
    """Like `split`, but with ranges written out. A `ValueError` says what is wrong."""
    numbers: dict[str, None] = {}
    for entry in re.split(r"[,;\n]|\band\b", text):
        sides = _sides(entry, law)
        if len(sides) > 1 and not all(sides):
            raise ValueError(f"“{entry.strip()[:80]}” needs a number at each end of the range.")
        if any(len(number) > LONGEST for side in sides for number in side):
            raise ValueError("Put a comma or a new line between parcel numbers.")
        for before, side in zip([[], *sides], sides, strict=False):
            numbers |= dict.fromkeys(_between(before[-1], side[0]) + side if before else side)
            if len(numbers) > MOST:
                raise ValueError(f"That is more than {MOST} parcels. Check the numbers.")
    return list(numbers)


def _sides(entry: str, law: Profile) -> list[list[str]]:
    """A dash makes a range only between two whole numbers, since it is also typed inside one."""
    if len(entry) <= 2 * LONGEST:
        for dash in DASH.finditer(entry):
            ends = [split(entry[: dash.start()], law), split(entry[dash.end() :], law)]
            if all(len(end) == 1 and law.town.parcel_pattern.fullmatch(end[0]) for end in ends):
                return ends
    return [split(side, law) for side in RANGE.split(f" {entry} ")]


def _between(first: str, last: str) -> list[str]:
    start, end = SERIAL.fullmatch(first), SERIAL.fullmatch(last)
    if not start or not end or start[1] != end[1] or len(first) != len(last):
        raise ValueError(f"{first} to {last} is not a range. Write both numbers out in full.")
    serials = range(int(start[2]), int(end[2]) + 1)
    if not serials:
        raise ValueError(f"{first} to {last} runs backward. Put the lower number first.")
    if serials.stop - serials.start > MOST:
        raise ValueError(f"{first} to {last} is more than {MOST} parcels. Check both numbers.")
    return [f"{start[1]}{serial:0{len(start[2])}d}" for serial in serials]


def runs(parcels: Iterable[object]) -> list[str]:
    """The numbers in order, with three or more in a row as a range that `read` understands."""
    groups: list[list[str]] = []
    for number in sorted(map(str, parcels)):
        if groups and number == _next(groups[-1][-1]):
            groups[-1].append(number)
        else:
            groups.append([number])
    return [run for g in groups for run in ([f"{g[0]} to {g[-1]}"] if len(g) > 2 else g)]


def _next(number: str) -> str:
    parts = SERIAL.fullmatch(number)
    following = f"{parts[1]}{int(parts[2]) + 1:0{len(parts[2])}d}" if parts else ""
    return following if len(following) == len(number) else ""


def in_words(parcels: Iterable[object]) -> str:
    return in_a_row(runs(parcels))


def warnings(numbers: Iterable[str], law: Profile) -> list[str]:
    """Only a warning: the shape of a number suggests where the parcel is, and proves nothing."""
    town = law.town
    return [
        f"Parcel {number} may be outside the {town.name}, whose parcel numbers are "
        f"{town.parcel_shape}. The {town.body} issues permits only inside its boundaries "
        f"({law.sections.jurisdiction}), and the fee is not refunded. Check the number before "
        "any fee is paid."
        for number in numbers
        if not town.parcel_pattern.fullmatch(number)
    ]
