"""The facts about a project that the ordinance turns on."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from standards.wording import acres


class Activity(StrEnum):
    ONE_TWO_FAMILY = "one_two_family"
    MULTIFAMILY = "multifamily"
    SUBDIVISION = "subdivision"
    NONRESIDENTIAL = "nonresidential"
    AGRICULTURAL = "agricultural"


class Development(StrEnum):
    NEW = "new"
    INFILL = "infill"
    REDEVELOPMENT = "redevelopment"


@dataclass(frozen=True)
class Site:
    """Areas are fractions so that a value on a threshold is exactly on it."""

    activity: Activity
    site_ac: Fraction
    disturbed_ac: Fraction
    impervious_ac: Fraction
    connected_impervious_ac: Fraction
    development: Development = Development.NEW
    # All the land that the common plan disturbs, in every phase, this site included.
    common_plan_ac: Fraction | None = None
    state_agency: bool = False
    underground_utility_only: bool = False
    routine_maintenance: bool = False
    designated_by_town: bool = False

    @property
    def total_disturbed_ac(self) -> Fraction:
        return max(self.disturbed_ac, self.common_plan_ac or Fraction(0))


def area_conflicts(areas: Mapping[str, Fraction]) -> dict[str, str]:
    """What is impossible about these areas, by the name of the field to correct.

    Areas not given yet are passed over. Impervious area may exceed the disturbed area,
    because roofs and pavement that stay count too.
    """
    limits = [
        ("disturbed_ac", "site_ac", "The disturbed area", "the whole site"),
        ("impervious_ac", "site_ac", "The impervious area", "the whole site"),
        ("connected_impervious_ac", "impervious_ac", "The connected part", "the impervious area"),
    ]
    conflicts = {}
    for part, whole, part_name, whole_name in limits:
        part_ac, whole_ac = areas.get(part), areas.get(whole)
        if part_ac is not None and whole_ac is not None and part_ac > whole_ac:
            conflicts[part] = (
                f"{part_name} ({acres(part_ac)}) cannot be larger than "
                f"{whole_name} ({acres(whole_ac)})."
            )
    plan_ac, disturbed_ac = areas.get("common_plan_ac"), areas.get("disturbed_ac")
    if plan_ac is not None and disturbed_ac is not None and plan_ac < disturbed_ac:
        conflicts["common_plan_ac"] = (
            f"The common plan ({acres(plan_ac)}) includes this site, so it cannot be smaller "
            f"than the disturbed area ({acres(disturbed_ac)})."
        )
    return conflicts
