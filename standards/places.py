"""Points on the ground, as people write them."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

# Wide enough for every state and territory east of the date line.
LATITUDES, LONGITUDES = (17, 72), (-180, -64)
FEET_PER_DEGREE = 364_813
ANGLE = (
    r"([NSEW]?)\s*([-+]?)(\d{1,3}(?:\.\d{1,20})?)"
    r"(?:\s*°\s*(?:([0-5]?\d(?:\.\d{1,20})?)\s*'\s*(?:([0-5]?\d(?:\.\d{1,20})?)\s*\")?)?)?"
    r"\s*([NSEW]?)"
)
PAIR = re.compile(rf"{ANGLE}\s*[,;\s]\s*{ANGLE}", re.ASCII)
LOOKALIKES = str.maketrans("\u2212\u2013\u2019\u2032\u201d\u2033\u00ba", "--''\"\"°", "()")


@dataclass(frozen=True)
class Place:
    """WGS 84 degrees, to six places: about four inches."""

    latitude: Decimal
    longitude: Decimal

    def __post_init__(self) -> None:
        if _within(self.latitude, LATITUDES) and _within(self.longitude, LONGITUDES):
            return
        if _within(self.longitude, LATITUDES) and _within(-abs(self.latitude), LONGITUDES):
            raise ValueError("Those two look swapped. Give the latitude first.")
        if _within(self.latitude, LATITUDES) and _within(-self.longitude, LONGITUDES):
            raise ValueError(f"A longitude in the United States is negative: -{self.longitude}.")
        raise ValueError("That point is not in the United States. Check both numbers.")

    def __str__(self) -> str:
        return f"{self.latitude.normalize():f}, {self.longitude.normalize():f}"

    def distance_ft(self, other: Self) -> float:
        """On a flat earth, which is true enough across a town."""
        narrowing = math.cos(math.radians((self.latitude + other.latitude) / 2))
        east = float(other.longitude - self.longitude) * narrowing
        return math.hypot(east, other.latitude - self.latitude) * FEET_PER_DEGREE

    @classmethod
    def read(cls, text: str) -> Self:
        """From decimal degrees, or from degrees, minutes and seconds."""
        found = PAIR.fullmatch(" ".join(text.translate(LOOKALIKES).upper().split()))
        if found is None:
            raise ValueError("Enter two numbers, latitude first, like 43.7812, -87.7705.")
        return cls(_degrees(*found.groups("")[:6]), _degrees(*found.groups("")[6:]))


def _within(degrees: Decimal, limits: tuple[int, int]) -> bool:
    return limits[0] <= degrees <= limits[1]


def _degrees(before: str, sign: str, whole: str, minutes: str, seconds: str, after: str) -> Decimal:
    size = Decimal(whole) + Decimal(minutes or 0) / 60 + Decimal(seconds or 0) / 3600
    return round(-size if {sign, before, after} & {"-", "S", "W"} else size, 6)
