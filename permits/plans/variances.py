"""The variances that bear on a plan. They run with the land, whoever applies and however often."""

from dataclasses import dataclass

from casework.parcels.models import Parcel
from permits.applications.models import Submittal
from permits.plans.models import Variance
from standards.profile import Profile


@dataclass(frozen=True)
class OnSite:
    variance: Variance
    # A finding is about the whole site, so a variance on part of it settles none.
    covers_site: bool


def standards(law: Profile) -> dict[str, tuple[str, str]]:
    """The title and section of each standard that a sheet can show, by its key."""
    parts = vars(law.performance).items()
    return {key: (part.title, part.section) for key, part in parts if hasattr(part, "title")}


def on_site(submittal: Submittal) -> list[OnSite]:
    site = Parcel.objects.filter(number__in=submittal.parcel_numbers).in_force()
    lineage, older = set(site), site
    while older := list(Parcel.objects.filter(successors__in=older)):
        lineage.update(older)
    found = Variance.objects.filter(appeal__parcels__in=lineage).select_related("appeal").distinct()
    # A draft may name parcels that the portal has never seen.
    known = Parcel.objects.filter(number__in=submittal.parcel_numbers)
    return [
        OnSite(
            variance,
            known.count() == len(set(submittal.parcel_numbers))
            and set(site) <= set(variance.appeal.parcels.in_force()),
        )
        for variance in found
    ]
