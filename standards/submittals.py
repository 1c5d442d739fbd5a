"""What an application must include (Table 1 of § 266-9B, and § 266-10A)."""

from standards.coverage import Coverage, determine
from standards.profile import Item, Profile
from standards.site import Activity, Site


def table_row(site: Site, law: Profile) -> Activity:
    """Table 1 asks nothing of a farm, so one that is designated files as another activity."""
    if site.activity is Activity.AGRICULTURAL:
        return law.coverage.designated_farm_files_as
    return site.activity


def required_items(
    site: Site, law: Profile, *, grading_on_plat: bool, structural_practices: bool
) -> list[Item]:
    """Everything but the fee that makes this project's application complete, in filing order."""
    match determine(site, law).coverage:
        case Coverage.NONE:
            parts = set()
        case Coverage.PROTECTIVE_AREAS_ONLY:
            parts = {"site_plan"}
        case Coverage.FULL:
            parts = set(law.activities[table_row(site, law)].requires)
    if grading_on_plat:
        parts.discard("grading_plan")
    if not structural_practices:
        parts.discard("maintenance_agreement")
    return [item for item in law.items if item.part in parts]


def complete_without_plan(site: Site, law: Profile) -> bool:
    """A house lot that is covered by its own size files no plan; staff may want to ask for one."""
    return (
        determine(site, law).coverage is Coverage.FULL
        and "plan" not in law.activities[table_row(site, law)].requires
        and site.disturbed_ac >= law.coverage.disturbed_ac
    )
