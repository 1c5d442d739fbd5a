"""Whether a standard binds a covered site: its exemptions, and § 266-8C, which undoes one."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from standards.findings import Check, Status, worst
from standards.performance import swales
from standards.performance.checks import Rule, figure, unless_excused
from standards.plan import Plan
from standards.profile import Profile
from standards.profile.performance import Exemptible, Limit
from standards.site import Development, Site
from standards.wording import acres


@dataclass(frozen=True)
class Scope:
    """`instead` takes the place of the standard's own checks. `doubts` might excuse them."""

    instead: Check | None = None
    doubts: tuple[Check, ...] = ()

    def applied_to(self, checks: Iterable[Check]) -> list[Check]:
        return [self.instead] if self.instead else unless_excused(checks, self.doubts)

    def is_tightened(self, stricter: Decimal, ordinary: Decimal) -> bool:
        """A figure of the Town's also binds where the ordinary one does not, or may not."""
        return stricter > ordinary or bool(self.instead or self.doubts)


def scope_of(
    standard: Literal["tss", "peak", "infiltration", "protective_area"],
    plan: Plan,
    law: Profile,
    *,
    kept_by_older_standard: bool = False,
) -> Scope:
    claims = [] if standard == "protective_area" else [_by_swales(plan, law)]
    if standard != "tss" and not kept_by_older_standard:
        table: Exemptible = getattr(law.performance, standard)
        claims.append(_by_development(plan, law, table))
    found = [claim for claim in claims if claim]
    if exempt := next((claim for claim in found if claim.status is Status.EXEMPT), None):
        return Scope(exempt)
    if standard != "tss" and (awaited := awaited_older_standard(plan, law)):
        return Scope(awaited)
    return Scope(doubts=tuple(found))


def awaited_older_standard(plan: Plan, law: Profile) -> Check | None:
    """§ 266-8C: nothing can be settled until staff say what bound the development replaced."""
    site = plan.site
    replaces = site.development is Development.REDEVELOPMENT and site.replaces_nr151_development
    if not replaces or plan.town.older_standard is not None:
        return None
    requirement = "The standard of the development being replaced, where that is stricter."
    return Rule("The older standard", law.sections.maintenance_of_effort, requirement).undecided(
        "Not yet entered by staff.",
        "The project replaces development that was built to the state's post-construction "
        f"standards, and may not do less than it did. The {law.town.body} must enter that "
        "older standard.",
    )


def older_standard_note(law: Profile) -> str:
    section = law.sections.maintenance_of_effort
    return f"This standard bound the development being replaced, so it still applies ({section})."


def _by_development(plan: Plan, law: Profile, table: Exemptible) -> Check | None:
    if plan.site.development is Development.INFILL:
        return _small_infill(plan.site.facts, law, table.infill_under_ac)
    if plan.site.development is Development.NEW or awaited_older_standard(plan, law):
        return None
    rule = Rule("The site", table.redevelopment_section, "Redevelopment is exempt.")
    return rule.exempt("Redevelopment.", "This standard does not apply to redevelopment.")


def _small_infill(site: Site, law: Profile, limit: Limit) -> Check | None:
    """The limit may mean the whole site or the disturbed area."""
    under = [area_ac < Fraction(limit.value) for area_ac in (site.site_ac, site.total_disturbed_ac)]
    if not any(under):
        return None
    exemption = f"Infill of less than {figure(limit.value)} acres is exempt."
    areas = (
        f"The site is {acres(site.site_ac)}, "
        f"and the project disturbs {acres(site.total_disturbed_ac)}."
    )
    rule = Rule("The site", limit.section, exemption)
    if all(under):
        return rule.exempt(areas, f"{exemption} {areas}")
    return rule.undecided(
        areas, f"{exemption} {areas} The {law.town.body} must decide which area counts."
    )


def _by_swales(plan: Plan, law: Profile) -> Check | None:
    if not plan.site.transportation_swales:
        return None
    exemption = "A transportation facility with qualifying swales is exempt."
    rule = Rule("The site", law.performance.swales.section, exemption)
    match worst(check.status for check in swales.design_checks(plan, law)):
        case Status.MET:
            return rule.exempt("The swales qualify.", exemption)
        case Status.NEEDS_DECISION:
            reason = f"{exemption} The {law.town.body} must decide whether these swales qualify."
            return rule.undecided("The swales fall short, with an explanation.", reason)
    return None
