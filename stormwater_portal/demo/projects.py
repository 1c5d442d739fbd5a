"""The invented sites."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from casework.people.models import User
from casework.town.law import current_law
from standards.places import Place
from standards.site import Activity
from standards.wording import SQUARE_FEET_PER_ACRE
from stormwater_portal.demo.cast import CLERK, Person
from stormwater_portal.demo.designs import Design


def parcel_number(serial: int) -> str:
    """In the profile's shape, if its pattern has only fixed characters and runs of digits."""
    pattern = current_law().town.parcel_pattern
    parts = re.findall(r"(\\d|\[0-9\]|\\?[^^$])(?:\{(\d+)[,\d]*\}|(\+)|\?)?", pattern.pattern)
    shape = [
        None if part in (r"\d", "[0-9]") else part[-1]
        for part, times, endless in parts
        for _ in range(6 if endless else int(times or 1))
    ]
    digits = iter(f"{serial:0{shape.count(None)}d}")
    number = "".join(character or next(digits) for character in shape)
    fits = pattern.fullmatch(number) and not next(digits, None)
    return number if fits else f"{serial:06d}"


def place(lot: int) -> Place:
    """Scattered over a mile or two."""
    north, east = (Decimal(lot * stride % 29 - 14) / 1000 for stride in (7, 11))
    latitude, longitude = current_law().discharge.center
    return Place(latitude + north, longitude + east)


@dataclass(frozen=True)
class Project:
    title: str
    applicant: Person
    lot: int
    street: str
    disturbed_ac: float
    activity: Activity = Activity.NONRESIDENTIAL
    practice: str = "wet_pond"
    routine_maintenance: bool = False
    design: Design = Design.SOUND
    own_agreement: bool = False

    @property
    def on_paper(self) -> bool:
        return not self.applicant.account

    @property
    def filer(self) -> User:
        return (CLERK if self.on_paper else self.applicant).user

    @property
    def is_house(self) -> bool:
        return self.activity is Activity.ONE_TWO_FAMILY

    @property
    def address(self) -> str:
        return f"{100 + 37 * self.lot} {self.street}"

    @property
    def impervious_ac(self) -> float:
        return self.disturbed_ac * (0.2 if self.is_house else 0.6)

    @property
    def practice_name(self) -> str:
        return self.practice.replace("_", " ").capitalize() + " A"

    @property
    def answers(self) -> dict[str, Any]:
        acres = {
            "site_sf": self.disturbed_ac * 1.3,
            "disturbed_sf": self.disturbed_ac,
            "impervious_sf": self.impervious_ac,
            "connected_impervious_sf": self.impervious_ac * 0.8,
        }
        return {
            "title": self.title,
            "activity": self.activity,
            "address": self.address,
            "parcel_numbers": [parcel_number(self.lot)],
            "routine_maintenance": self.routine_maintenance,
            **{name: Decimal(f"{area:.2f}") * SQUARE_FEET_PER_ACRE for name, area in acres.items()},
        }
