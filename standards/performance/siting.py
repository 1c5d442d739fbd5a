"""Where infiltration may be built, and what it may take (§ 266-8D(3)(c)[1], (d) and (g))."""

from collections.abc import Iterator

from standards.findings import Check, Finding, Status
from standards.performance.checks import Rule, conclude, figure
from standards.plan import Infiltration, InfiltrationPractice, Plan
from standards.profile import Profile
from standards.profile.performance import SitingTable, Source
from standards.site import Activity


def judge(plan: Plan, law: Profile, *, must_infiltrate: bool) -> Finding:
    """These rules bind any practice that is built, and no explanation excuses them."""
    part, table = plan.infiltration or Infiltration(), law.performance.infiltration_siting
    checks: list[Check] = []
    for name, practice in _named(part):
        source = table.sources[practice.source_area]
        checks += _source(name, practice, source, law)
        checks += _setbacks(name, practice, table)
        checks += _private_well(name, practice, table, plan.site.activity)
        checks += _soil(name, practice, source, table)
    if not checks:
        rule = Rule("Practices", table.section, "Each infiltration practice is safely sited.")
        if part.effective_area_sf or (must_infiltrate and part.effective_area_sf is None):
            checks.append(rule.missing("where its infiltration practices are, or what they drain"))
        else:
            checks.append(rule.exempt("There are none.", "The plan has no infiltration practice."))
    return conclude(
        "infiltration_siting",
        law,
        checks,
        when_met="As the plan describes them, its infiltration practices meet the rules on source "
        "areas, setbacks, separation, soil and pretreatment.",
    )


def prohibited_practices(part: Infiltration, law: Profile) -> list[str]:
    sources = law.performance.infiltration_siting.sources
    return [
        name
        for name, practice in _named(part)
        for check in _source(name, practice, sources[practice.source_area], law)
        if check.status is Status.NOT_MET
    ]


def _named(part: Infiltration) -> list[tuple[str, InfiltrationPractice]]:
    return [(p.name or f"Practice {n}", p) for n, p in enumerate(part.practices, start=1)]


def _source(
    name: str, practice: InfiltrationPractice, source: Source, law: Profile
) -> Iterator[Check]:
    if not source.prohibited_by:
        return
    unless = "the groundwater standards are shown to be met"
    if source.allowed_with_concurrence:
        unless = f"the regulator concurs or {unless}"
    requirement = f"That runoff may not be infiltrated unless {unless}."
    rule = Rule(f"{name}: source area", source.prohibited_by, requirement)
    takes = f"{name} takes runoff from {source.title}"
    if source.allowed_with_concurrence and practice.roof_concurrence:
        provided = f"{takes}, with the regulator's concurrence."
        yield rule.met(provided, provided)
    elif practice.groundwater_standards_shown:
        provided = f"{takes}, and the engineer reports that it meets the groundwater standards."
        reason = f"{provided} The {law.town.body} must decide whether that has been shown."
        yield rule.undecided(provided, reason)
    else:
        yield rule.short(f"{takes}.", f"{takes}. {requirement}")


def _setbacks(name: str, practice: InfiltrationPractice, table: SitingTable) -> Iterator[Check]:
    """A practice exactly on one of these distances is within it."""
    conduit = "of a direct conduit to groundwater"
    for distance_ft, limit, place in [
        (practice.upgradient_of_conduit_ft, table.upgradient_ft, f"upgradient {conduit}"),
        (practice.downgradient_of_conduit_ft, table.downgradient_ft, f"downgradient {conduit}"),
        (practice.community_well_ft, table.community_well_ft, "from a community well"),
    ]:
        if distance_ft is None:
            continue
        least = f"{figure(limit.value)} ft"
        rule = Rule(f"{name}: distance {place}", limit.section, f"More than {least}.")
        reason = f"{name} is {figure(distance_ft)} ft {place}, and must be more than {least} away."
        status = Status.MET if distance_ft > limit.value else Status.NOT_MET
        yield rule.gives(status, f"{figure(distance_ft)} ft.", reason)


def _private_well(
    name: str, practice: InfiltrationPractice, table: SitingTable, activity: Activity
) -> Iterator[Check]:
    distance_ft, least_ft = practice.private_well_ft, practice.private_well_required_ft
    if distance_ft is None:
        return
    least = "the state's separation distance" if least_ft is None else f"{figure(least_ft)} ft"
    subject, provided = f"{name}: distance from a private well", f"{figure(distance_ft)} ft."
    rule = Rule(subject, table.private_well_section, f"At least {least}.")
    if activity not in table.private_well_activities and not practice.regional:
        reason = f"{name} serves homes and is not regional, so this setback does not bind it."
        yield rule.exempt(provided, reason)
    elif least_ft is None:
        yield rule.missing(f"the separation that state code requires of the well near {name}")
    else:
        reason = f"{name} is {figure(distance_ft)} ft from a private well, and needs {least}."
        yield rule.gives(
            Status.MET if distance_ft >= least_ft else Status.NOT_MET, provided, reason
        )


def _soil(
    name: str, practice: InfiltrationPractice, source: Source, table: SitingTable
) -> Iterator[Check]:
    def needs(subject: str, section: str, thing: str, has_it: bool) -> Check:
        rule = Rule(f"{name}: {subject}", section, f"Runoff from {source.title} needs {thing}.")
        if has_it:
            return rule.met("Provided.", f"{name} has {thing}.")
        reason = f"{name} lacks {thing}, which runoff from {source.title} needs."
        return rule.short("Not provided.", reason)

    rule = Rule(f"{name}: contamination", table.contamination_section, "Uncontaminated soil.")
    if practice.contaminated_soil:
        reason = f"{name} would infiltrate through contaminated soil, which is prohibited."
        yield rule.short("The soil is contaminated.", reason)
    else:
        yield rule.met(
            "No contamination is reported.", f"No contamination is reported under {name}."
        )
    if source.separation_ft is not None:
        least, above = f"{figure(source.separation_ft)} ft", "above groundwater or bedrock"
        requirement = f"At least {least} {above}, for {source.title}."
        rule = Rule(f"{name}: separation", table.separation_section, requirement)
        if (given_ft := practice.separation_ft) is None:
            yield rule.missing(f"how far {name} is {above}; it needs {least}")
        else:
            yield rule.gives(
                Status.MET if given_ft >= source.separation_ft else Status.NOT_MET,
                f"{figure(given_ft)} ft.",
                f"{name} is {figure(given_ft)} ft {above}, and runoff from {source.title} "
                f"needs {least}.",
            )
    if source.soil:
        yield needs("soil", table.separation_section, source.soil, practice.filtering_layer)
    if source.pretreatment:
        section = table.pretreatment_section
        yield needs("pretreatment", section, "pretreatment", practice.pretreatment)
