"""Swales along a transportation facility (§ 266-8D(6))."""

from standards.findings import Check, Finding, Status
from standards.performance.checks import Rule, attested, closed, conclude, figure
from standards.plan import Plan, Swales
from standards.profile import Profile

FORFEITED = (
    "Without qualifying swales, the standards for suspended solids, peak discharge and "
    "infiltration apply in full."
)


def judge(plan: Plan, law: Profile) -> Finding | None:
    if not plan.site.transportation_swales:
        return None
    checks = [*design_checks(plan, law), _traffic(plan.swales or Swales(), law)]
    return conclude("swales", law, checks, notes=["The swales' design was not recomputed."])


def design_checks(plan: Plan, law: Profile) -> list[Check]:
    swales, table = plan.swales or Swales(), law.performance.swales
    explanation = swales.mep_explanation
    checks = [
        attested("Vegetation", table.vegetation, not swales.not_vegetated, explanation),
        attested("Design", table.design, not swales.departs_from_technical_standard, explanation),
    ]
    return [closed(c, FORFEITED) if c.status is Status.NOT_MET else c for c in checks]


def _traffic(swales: Swales, law: Profile) -> Check:
    """The Town may ask for more only where the road is busy and the water is sensitive."""
    table, town = law.performance.swales, law.town.body
    limit, traffic = table.daily_traffic_over, swales.daily_traffic
    rule = Rule(
        "Traffic and receiving water",
        limit.section,
        f"Above {figure(limit.value)} vehicles a day, with runoff going first to a sensitive "
        f"water, the {town} may require more than swales.",
    )
    if traffic is not None and traffic <= limit.value:
        provided = f"{traffic:,} vehicles a day"
        return rule.met(f"{provided}.", f"At {provided}, swales are enough.")
    if swales.first_water is None:
        also = "the average daily traffic or " if traffic is None else ""
        return rule.missing(f"{also}the kind of water that the runoff enters first")
    water = table.sensitive_waters.get(swales.first_water)
    if water is None:
        provided = "The first water that the runoff enters is not a sensitive one."
        return rule.met(provided, provided)
    if traffic is None:
        return rule.missing("the average daily traffic")
    provided = f"The facility carries {traffic:,} vehicles a day and drains first to {water}."
    return rule.undecided(provided, f"{provided} The {town} must decide whether to require more.")
