"""Parcel numbers as people type them."""

import re
from collections.abc import Iterable

from standards.profile import Profile


def split(text: str, law: Profile) -> list[str]:
    """The distinct numbers in a list, with the dashes, dots and spaces inside each taken out."""
    numbers: list[str] = []
    for entry in re.split(r"[,;\n]|\band\b", text):
        words = [re.sub(r"[-.#\u2010-\u2015]", "", word).upper() for word in entry.split()]
        each_is_whole = all(law.town.parcel_pattern.fullmatch(word) for word in words)
        numbers += words if each_is_whole else ["".join(words)]
    return list(dict.fromkeys(filter(None, numbers)))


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
