"""Total suspended solids (§ 266-8D(1))."""

from decimal import Decimal

from standards.findings import Check, Finding
from standards.performance import off_site
from standards.performance.checks import Rule, conclude, figure
from standards.performance.scope import awaited_older_standard, scope_of
from standards.plan import Plan, Tss
from standards.profile import Profile
from standards.site import Development
from standards.wording import acres


def judge(plan: Plan, law: Profile) -> Finding:
    part, town = plan.tss or Tss(), plan.town
    limit = law.performance.tss.reduction_pct[plan.site.development]
    paved_only = plan.site.development is Development.REDEVELOPMENT
    load = "the suspended solids" + (" from parking areas and roads" if paved_only else "")

    def reduction(subject: str, section: str, required_pct: Decimal, demand: str) -> Check:
        rule = Rule(subject, section, f"Remove at least {figure(required_pct)}% of {load}.")
        against = f"{demand} {figure(required_pct)}%"
        if part.reduction_pct is None:
            return rule.missing(f"what share of {load} it removes; {against}")
        stated = f"{figure(part.reduction_pct)}%"
        reason = f"The plan removes {stated} of {load}, and {against}."
        if part.reduction_pct >= required_pct:
            return rule.met(f"{stated}.", reason)
        provided = f"{stated}, which is {figure(required_pct - part.reduction_pct)} points short."
        return rule.short(provided, reason, part.mep_explanation)

    owed = [limit.value]
    checks = [reduction("Reduction", limit.section, limit.value, "the ordinance requires")]
    if awaited := awaited_older_standard(plan, law):
        checks.append(awaited)
    if town.older_standard and (older := town.older_standard.tss_pct) and older > limit.value:
        section = law.sections.maintenance_of_effort
        checks.append(reduction("The older standard", section, older, "the older standard was"))
        owed.append(older)
    checks += _off_site_drainage(part, law)
    scope = scope_of("tss", plan, law)
    ordinary_pct = max(owed)
    checks, owed = scope.applied_to(checks), [] if scope.instead else owed
    stricter = town.stricter.tss_pct if town.stricter else None
    if stricter and scope.is_tightened(stricter, ordinary_pct):
        demand = f"for this site the {law.town.body} requires"
        checks.append(reduction("Stricter requirement", law.sections.stricter, stricter, demand))
        owed.append(stricter)
    notes = []
    if owed and part.reduction_pct is not None:
        source = f", from {part.model}" if part.model else ""
        notes.append(f"The reduction is the engineer's figure{source}. It was not recomputed.")
    checks = off_site.credited("tss", plan, law, checks)
    return conclude("tss", law, checks, required=max(owed, default=None), notes=notes)


def _off_site_drainage(part: Tss, law: Profile) -> list[Check]:
    if not part.off_site_ac:
        return []
    requirement = "Size the practices for the runoff that reaches them from off the site."
    rule = Rule("Off-site drainage", law.performance.tss.off_site_section, requirement)
    area = acres(part.off_site_ac)
    if part.off_site_accounted:
        reason = f"The design allows for runoff from {area} off the site."
        return [rule.met(f"{area}, allowed for.", reason)]
    reason = f"The design does not allow for the runoff that it receives from {area} off the site."
    return [rule.short(f"{area}, not allowed for.", reason, part.mep_explanation)]
