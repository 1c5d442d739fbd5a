"""Whether a project needs a permit (§ 266-4)."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from standards.profile import Profile
from standards.site import Activity, Site
from standards.wording import acres, number


class Coverage(StrEnum):
    FULL = "full"
    PROTECTIVE_AREAS_ONLY = "protective_areas_only"
    NONE = "none"


@dataclass(frozen=True)
class Determination:
    coverage: Coverage
    section: str
    reason: str

    @property
    def needs_permit(self) -> bool:
        return self.coverage is not Coverage.NONE


def determine(site: Site, law: Profile) -> Determination:
    """Apply § 266-4 in order of rank: the exclusion, a designation, the exemptions, the size."""
    sections, threshold = law.sections, law.coverage.disturbed_ac
    if site.state_agency:
        reason = "The ordinance does not apply to the work of a state agency."
        return Determination(Coverage.NONE, sections.state_agency, reason)
    if site.designated_by_town:
        reason = f"The {law.town.body} has designated this site, so it is covered at any size."
        return Determination(Coverage.FULL, sections.designation, reason)
    if exempt := _full_exemption(site, law):
        return exempt
    if site.total_disturbed_ac < threshold:
        reason = (
            f"The project disturbs {acres(site.total_disturbed_ac)}, "
            f"which is less than {acres(threshold)}."
        )
        return Determination(Coverage.NONE, sections.coverage, reason)
    covered = f"{acres(threshold)} or more" if threshold else "a project of any size"
    if site.total_disturbed_ac > site.disturbed_ac:
        # One lot's own imperviousness says nothing about the whole plan's.
        reason = (
            f"The site is part of a common plan that disturbs {acres(site.total_disturbed_ac)}. "
            f"Its phases are added up, and {covered} needs a permit."
        )
        return Determination(Coverage.FULL, sections.coverage, reason)
    reason = f"The project disturbs {acres(site.disturbed_ac)}, and {covered} needs a permit."
    return _low_imperviousness(site, law) or Determination(Coverage.FULL, sections.coverage, reason)


def exemption(site: Site, law: Profile) -> Determination | None:
    """The exemption of § 266-4A(2) that the site would have if it were not designated."""
    return _full_exemption(site, law) or _low_imperviousness(site, law)


def _full_exemption(site: Site, law: Profile) -> Determination | None:
    sections, limit = law.sections, law.coverage.routine_maintenance_under_ac
    if site.activity is Activity.AGRICULTURAL:
        reason = "Agricultural facilities and practices are exempt."
        return Determination(Coverage.NONE, sections.agriculture, reason)
    if site.underground_utility_only:
        reason = "Underground utility work with no structure above ground is exempt."
        return Determination(Coverage.NONE, sections.underground_utility, reason)
    if site.routine_maintenance and site.total_disturbed_ac < limit:
        reason = f"Routine maintenance that disturbs less than {acres(limit)} is exempt."
        return Determination(Coverage.NONE, sections.routine_maintenance, reason)
    return None


def _low_imperviousness(site: Site, law: Profile) -> Determination | None:
    """Both tests of § 266-4A(2)(a) are strict, and the share is of the disturbed area."""
    share_pct, area_ac = law.coverage.connected_under_pct, law.coverage.impervious_under_ac
    connected_limit_ac = site.disturbed_ac * Fraction(share_pct) / 100
    if site.connected_impervious_ac >= connected_limit_ac or site.impervious_ac >= area_ac:
        return None
    reason = (
        f"Connected impervious surface is less than {number(share_pct)}% of the disturbed area, "
        f"and all impervious surface is less than {acres(area_ac)}. Only the protective areas "
        "along lakes, streams and wetlands apply."
    )
    return Determination(Coverage.PROTECTIVE_AREAS_ONLY, law.sections.low_imperviousness, reason)
