"""What lies near what."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import QuerySet

from casework.parcels.models import Located
from casework.people.models import User
from idde.discharges.models import Discharge
from standards.places import Place

FEET_PER_MILE = 5280
# A storm sewer can carry a discharge a long way before it comes out.
NEAR_FT = FEET_PER_MILE / 2

Thing = TypeVar("Thing", bound=Located)


@dataclass(frozen=True)
class Away(Generic[Thing]):
    """`feet` is infinite where either point is not known."""

    thing: Thing
    feet: float = math.inf

    @property
    def is_near(self) -> bool:
        return self.feet <= NEAR_FT

    @property
    def distance(self) -> str:
        if math.isinf(self.feet):
            return ""
        if self.feet <= 5:
            return "at this place"
        if self.feet < 1000:
            return f"{round(self.feet, -1):.0f} feet away"
        return f"{self.feet / FEET_PER_MILE:.1f} miles away"


def nearest_first(things: Iterable[Thing], place: Place | None) -> list[Away[Thing]]:
    """Those with no point come last, in the order given."""
    found = (
        Away(thing, place.distance_ft(thing.place)) if place and thing.place else Away(thing)
        for thing in things
    )
    return sorted(found, key=lambda away: away.feet)


def seen_by(user: User) -> QuerySet[Discharge]:
    """The discharges that this person sees as staff."""
    return Discharge.objects.for_staff(user)
