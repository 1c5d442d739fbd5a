"""Fueling and vehicle maintenance areas (§ 266-8D(5))."""

from standards.findings import Check, Finding
from standards.performance.checks import Rule, conclude
from standards.plan import Plan
from standards.profile import Profile

AREAS = "fueling or vehicle maintenance areas"


def judge(plan: Plan, law: Profile) -> Finding:
    return conclude("fueling", law, [_sheen(plan, law)])


def _sheen(plan: Plan, law: Profile) -> Check:
    part, table = plan.fueling, law.performance.fueling
    rule = Rule(table.title, table.section, "Practices that leave no visible petroleum sheen.")
    if part is None or not part.has_areas:
        if _infiltrates_fueling_runoff(plan):
            return rule.missing(f"how it treats the {AREAS} that its infiltration part names")
        if part is None:
            return rule.missing(f"whether the site has {AREAS}")
        return rule.exempt("There are none.", f"The site has no {AREAS}.")
    if not part.practices and not part.mep_explanation:
        return rule.missing(f"which practices keep petroleum out of runoff from its {AREAS}")
    provided = f"Practices: “{part.practices}”" if part.practices else "No practices."
    if part.practices and part.no_visible_sheen:
        return rule.met(provided, "The plan's practices are designed to leave no visible sheen.")
    reason = f"The plan does not show that runoff from its {AREAS} will have no visible sheen."
    return rule.short(provided, reason, part.mep_explanation)


def _infiltrates_fueling_runoff(plan: Plan) -> bool:
    if (part := plan.infiltration) is None:
        return False
    sources = {*part.only_source_areas, *(practice.source_area for practice in part.practices)}
    return not sources.isdisjoint({"fueling", "fueling_roof"})
