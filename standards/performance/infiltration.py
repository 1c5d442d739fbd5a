"""How much runoff must be infiltrated (§ 266-8D(3)(a) to (e))."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from standards.findings import Check, Finding, Status
from standards.performance import off_site, siting
from standards.performance.checks import Rule, conclude, explained, figure, same_words
from standards.performance.scope import Scope, scope_of
from standards.plan import Infiltration, Plan
from standards.profile import Profile
from standards.profile.performance import Source, Tier
from standards.site import Development, Site
from standards.wording import SQUARE_FEET_PER_ACRE, acres, in_a_row, number


@dataclass(frozen=True)
class Demand:
    subject: str
    section: str
    volume_pct: Decimal
    basis: str
    # The ordinance caps the area for its own volumes. A stricter one may or may not be capped.
    capped: bool = True


def judge(plan: Plan, law: Profile) -> Finding:
    part, site, town = plan.infiltration or Infiltration(), plan.site.facts, plan.town
    tier = _tier(site, law)
    demand = Demand("Volume", tier.section, tier.volume_pct, _basis(site, tier))
    older = town.older_standard.infiltration_pct if town.older_standard else None
    redeveloped = site.development is Development.REDEVELOPMENT
    if older and (redeveloped or older > tier.volume_pct):
        section = law.sections.maintenance_of_effort
        demand = Demand("Volume", section, older, "It is the older development's standard.")
    scope = scope_of("infiltration", plan, law, kept_by_older_standard=bool(older) and redeveloped)
    scope = _with_options(scope, part, site, law)
    checks = scope.applied_to([_volume(demand, part, site, tier, law)])
    owed = [] if scope.instead else [demand.volume_pct]
    stricter = town.stricter.infiltration_pct if town.stricter else None
    if stricter and scope.is_tightened(stricter, demand.volume_pct):
        basis = f"The {law.town.body} set it for this site."
        demand = Demand("Stricter requirement", law.sections.stricter, stricter, basis, False)
        checks.append(_volume(demand, part, site, tier, law))
        owed.append(stricter)
    checks = off_site.credited("infiltration", plan, law, checks)
    notes = _notes(part, site, law) if owed else []
    return conclude("infiltration", law, checks, required=max(owed, default=None), notes=notes)


def _tier(site: Site, law: Profile) -> Tier:
    """Connected imperviousness is a share of the disturbed area. A tier includes its limit."""
    return next(
        tier
        for tier in law.performance.infiltration.tiers
        if tier.connected_up_to_pct is None
        or site.connected_impervious_ac * 100
        <= Fraction(tier.connected_up_to_pct) * site.disturbed_ac
    )


def _basis(site: Site, tier: Tier) -> str:
    share = ""
    if site.disturbed_ac:
        share = f" ({number(site.connected_impervious_ac * 100 / site.disturbed_ac, 2)}%)"
    return (
        f"Connected impervious surface is {acres(site.connected_impervious_ac)} of the "
        f"{acres(site.disturbed_ac)} disturbed{share}, which is {tier.title} imperviousness."
    )


def _volume(demand: Demand, part: Infiltration, site: Site, tier: Tier, law: Profile) -> Check:
    """Met by the volume, or by giving over as much land as can be required."""
    site_cap_sf, disturbed_cap_sf = (
        area_ac * SQUARE_FEET_PER_ACRE * Fraction(tier.area_cap_pct) / 100
        for area_ac in (site.site_ac, site.disturbed_ac)
    )
    share, required = f"{figure(tier.area_cap_pct)}%", f"{figure(demand.volume_pct)}%"
    cap = f"{share} of the site ({number(math.ceil(site_cap_sf))} sq ft)"
    alternative = f", or give {cap} to infiltration" if demand.capped else ""
    requirement = f"Infiltrate {required} of the predevelopment volume{alternative}. {demand.basis}"
    rule = Rule(demand.subject, demand.section, requirement)
    volume_pct, provided = _provided(part)
    area_sf = None if part.effective_area_sf is None else Fraction(part.effective_area_sf)
    reason = f"The plan must infiltrate {required} of the predevelopment volume, and " + (
        "states no volume." if volume_pct is None else f"infiltrates {figure(volume_pct)}%."
    )
    if volume_pct is not None and volume_pct >= demand.volume_pct:
        return rule.met(provided, reason)
    if area_sf is not None:
        reason += f" Its effective infiltration area of {number(area_sf)} sq ft"
        if area_sf >= site_cap_sf and demand.capped:
            return rule.met(provided, f"{reason} reaches {cap}, the most that is required.")
        if area_sf >= disturbed_cap_sf:
            reached = f"{share} of the disturbed area ({number(math.ceil(disturbed_cap_sf))} sq ft)"
            reached = cap if area_sf >= site_cap_sf else f"{reached} but not {cap}"
            return rule.undecided(
                explained(provided, part.mep_explanation),
                f"{reason} reaches {reached}. The {law.town.body} must decide if that is enough.",
            )
        reason += f" is less than {cap}."
    if volume_pct is None:
        return rule.gives(Status.MISSING, provided, reason)
    return rule.short(provided, reason, part.mep_explanation)


def _provided(part: Infiltration) -> tuple[Decimal | None, str]:
    """Runoff put to another use counts as infiltrated (§ 266-8D(3)(e))."""
    volume_pct, words = part.post_pct_of_pre, "Volume not stated"
    if part.alternate_use_pct:
        infiltrated_pct = volume_pct or Decimal(0)
        volume_pct = infiltrated_pct + part.alternate_use_pct
        words = (
            f"{figure(infiltrated_pct)}% infiltrated + {figure(part.alternate_use_pct)}% "
            f"put to other use = {figure(volume_pct)}%"
        )
    elif volume_pct is not None:
        words = f"{figure(volume_pct)}%"
    if part.effective_area_sf is not None:
        words += f", with {figure(part.effective_area_sf)} sq ft of effective area"
    return volume_pct, f"{words}."


def _with_options(scope: Scope, part: Infiltration, site: Site, law: Profile) -> Scope:
    """Slow soil and certain surfaces make infiltration optional, whatever else is pending."""
    options = [check for check in (_slow_soil(part, law), _surfaces(part, site, law)) if check]
    exempt = next((check for check in options if check.status is Status.EXEMPT), None)
    if scope.instead or exempt:
        return Scope(scope.instead or exempt)
    return Scope(doubts=(*scope.doubts, *options))


def _slow_soil(part: Infiltration, law: Profile) -> Check | None:
    table, rate = law.performance.infiltration, part.soil_rate_in_hr
    limit = table.slow_under_in_hr
    texture = next((t for t in table.slow_textures if same_words(t, part.soil_texture or "")), None)
    if rate is not None and rate < limit.value:
        section, soil = limit.section, f"slower than {figure(limit.value)} in/h"
        provided = f"The soil was measured at {figure(rate)} in/h"
    elif texture:
        section, soil = table.texture_section, f"such as {texture}"
        provided = f"The least permeable layer of soil is {texture}"
    else:
        return None
    rule = Rule("Soil", section, f"Infiltration is optional in soil {soil}.")
    if not part.slow_soil_on_part_of_site:
        return rule.exempt(f"{provided}.", f"{provided}. {rule.requirement}")
    provided += " on part of the site."
    reason = f"{provided} The {law.town.body} must decide how much the rest can infiltrate."
    return rule.undecided(explained(provided, part.mep_explanation), reason)


def _surfaces(part: Infiltration, site: Site, law: Profile) -> Check | None:
    """A site with nothing but optional or prohibited source areas."""
    table = law.performance.infiltration_siting.sources
    sources = [table[key] for key in dict.fromkeys(part.only_source_areas)]
    if not sources or not all(s.prohibited_by or _is_optional(s, part) for s in sources):
        return None
    provided = f"The site's only source areas are {in_a_row(s.title for s in sources)}."
    if any(s.optional_under_sf for s in sources) and part.parking_and_access_sf is not None:
        provided += f" Parking and access roads cover {figure(part.parking_and_access_sf)} sq ft."
    if not any(source.prohibited_by for source in sources):
        rule = Rule(
            "Source areas", sources[0].optional_by, "Infiltrating their runoff is optional."
        )
        only_small = all(source.optional_under_sf for source in sources)
        if only_small and site.impervious_ac * SQUARE_FEET_PER_ACRE > (
            part.parking_and_access_sf or 0
        ):
            rest = f"The site has {acres(site.impervious_ac)} of impervious surface in all"
            return rule.undecided(
                provided, f"{provided} {rest}, so the {law.town.body} must decide."
            )
        return rule.exempt(provided, f"{provided} {rule.requirement}")
    requirement = "Where runoff may not be infiltrated, do as much as is practicable."
    rule = Rule("Source areas", law.performance.infiltration.restricted_section, requirement)
    return rule.undecided(
        explained(provided, part.mep_explanation),
        f"{provided} Each is prohibited or optional, so the {law.town.body} must decide how much "
        "infiltration is practicable.",
    )


def _is_optional(source: Source, part: Infiltration) -> bool:
    if source.optional_under_sf is None:
        return bool(source.optional_by)
    area_sf = part.parking_and_access_sf
    return area_sf is not None and area_sf < source.optional_under_sf


def _notes(part: Infiltration, site: Site, law: Profile) -> list[str]:
    notes = []
    if site.connected_impervious_ac > site.disturbed_ac:
        notes.append(
            "The connected impervious area is larger than the disturbed area. If it includes "
            "surfaces that stay as they are, the tier may be too lenient."
        )
    if Fraction(part.effective_area_sf or 0) > site.site_ac * SQUARE_FEET_PER_ACRE:
        notes.append("The effective infiltration area is larger than the whole site.")
    if part.post_pct_of_pre is not None or part.alternate_use_pct:
        source = f", from {part.model}" if part.model else ""
        notes.append(f"The annual volume is the engineer's figure{source}. It was not recomputed.")
    notes += [
        f"{name} takes runoff that may not be infiltrated. Neither its volume nor its area counts, "
        "so check that the stated figures leave it out."
        for name in siting.prohibited_practices(part, law)
    ]
    return notes
