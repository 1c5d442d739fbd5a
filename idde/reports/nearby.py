"""Other cases that may concern the same discharge, by distance or address, and by time."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import product

from django.db.models import Q, QuerySet, prefetch_related_objects

from casework.people.models import User
from idde.discharges.models import Discharge
from standards.streets import plainly, streets_in


@dataclass(frozen=True)
class Likeness:
    other: Discharge
    why: str

    @property
    def where(self) -> str:
        return where(self.other)


def where(discharge: Discharge) -> str:
    """For staff. A reported case has no address of its own until they give it one."""
    return discharge.address or next((report.where for report in discharge.reports.all()), "")


def contemporaries(discharge: Discharge, user: User) -> QuerySet[Discharge]:
    """Those that are open, or were closed since shortly before this one was opened."""
    assert discharge.filed_on
    since = discharge.filed_on - timedelta(days=discharge.law.discharge.duplicate_within_days)
    recent = Discharge.objects.filter(Q(closed_on=None) | Q(closed_on__gte=since))
    others = recent.exclude(pk=discharge.pk)
    seen = Discharge.objects.for_staff(user).filter(pk__in=others.values("pk"))
    return seen.exclude(state=Discharge.State.MERGED).prefetch_related("reports").order_by("-pk")


def likely_duplicates(discharge: Discharge, user: User) -> list[Likeness]:
    prefetch_related_objects([discharge], "reports")
    reasons = ((other, _why(discharge, other)) for other in contemporaries(discharge, user))
    return [Likeness(other, why) for other, why in reasons if why]


def _why(one: Discharge, other: Discharge) -> str:
    """Where both have pins, to be on the same street is not enough: a road is long."""
    pairs = list(product([one, *one.reports.all()], [other, *other.reports.all()]))
    distances = [a.place.distance_ft(b.place) for a, b in pairs if a.place and b.place]
    if distances and min(distances) <= one.law.discharge.duplicate_within_ft:
        return f"About {max(10, round(min(distances), -1)):,.0f} feet away"
    addresses = [(a.address, b.address) for a, b in pairs if a.address and b.address]
    streets = [pair for a, b in addresses for pair in product(streets_in(a), streets_in(b))]
    if any(a == b and a.house for a, b in streets):
        return "At the same address"
    if distances:
        return ""
    if any(a.adjoins(b) for a, b in streets):
        return "On the same street"
    return "At the same place" if any(plainly(a) == plainly(b) for a, b in addresses) else ""
