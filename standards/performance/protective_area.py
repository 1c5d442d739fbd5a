"""Protective areas along lakes, streams and wetlands (§ 266-8D(4))."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from standards.findings import Check, Finding, Status
from standards.performance.checks import Rule, closed, conclude, figure, unless_excused
from standards.performance.scope import older_standard_note, scope_of
from standards.plan import Plan, Water
from standards.profile import Profile
from standards.profile.performance import ProtectiveTable, WaterRelief


@dataclass(frozen=True)
class Area:
    """A water's protective area. Its width is a range while the plan leaves out what sets it."""

    name: str
    water: Water
    section: str
    least_ft: Decimal
    most_ft: Decimal
    basis: str
    unstated: str = ""
    relief: WaterRelief | None = None

    @property
    def exists(self) -> bool:
        return self.most_ft > 0 and not (self.relief and self.relief.removes_area)


def judge(plan: Plan, law: Profile, *, treated: bool) -> Finding:
    """`treated` says that the plan satisfies the standards for suspended solids and peaks."""
    table, town = law.performance.protective_area, plan.town
    areas = _joined([_area(n, w, table) for n, w in enumerate(plan.waters or [], start=1)], table)
    kept = town.older_standard is not None and town.older_standard.protective_areas
    scope = scope_of("protective_area", plan, law, kept_by_older_standard=kept)
    checks = [check for area in areas for check in _checks(area, law, treated)]
    checks = scope.applied_to(checks or [_no_waters(plan, table)])
    binding = [area for area in areas if area.exists and not area.relief]
    owed = [] if scope.instead else list(binding)
    if town.stricter and (width_ft := town.stricter.protective_area_ft):
        section, basis = law.sections.stricter, f"The {law.town.body} set it for this site."
        wider = [
            Area(area.name, area.water, section, width_ft, width_ft, basis)
            for area in binding
            if scope.is_tightened(width_ft, area.least_ft)
        ]
        checks += map(_setback, wider)
        owed += wider
        if plan.waters is None and (scope.instead or scope.doubts):
            checks.append(_no_waters(plan, table))
    widest_ft = max((area.least_ft for area in owed), default=None)
    is_known = widest_ft == max((area.most_ft for area in owed), default=None)
    notes = [older_standard_note(law)] if kept else []
    notes += [note for area in areas for note in _notes(area, table)]
    return conclude(
        "protective_area",
        law,
        checks,
        required=widest_ft if is_known else None,
        notes=[] if scope.instead else notes,
    )


def _no_waters(plan: Plan, table: ProtectiveTable) -> Check:
    rule = Rule("Waters", table.section, "Keep impervious surface out of each protective area.")
    if plan.waters is None:
        return rule.missing("which lakes, streams and wetlands are near, or that there are none")
    return rule.exempt("There are none.", "No lake, stream or wetland is on or near the site.")


def _area(position: int, water: Water, table: ProtectiveTable) -> Area:
    row = table.widths[water.kind]
    name = water.name or f"water {position} ({row.title})"
    relief = table.exemptions.get(water.exemption) if water.exemption else None
    if relief and relief.only_for and water.kind not in relief.only_for:
        relief = None
    least_ft = most_ft = row.width_ft
    basis, unstated = f"That is the width for any {row.title}.", ""
    if (share_pct := row.pct_of_average_width) is not None:
        most_ft = row.most_ft or Decimal("Infinity")
        bounds = f"kept between {figure(least_ft)} and {figure(most_ft)} ft"
        if water.average_width_ft is None:
            basis = f"It is {figure(share_pct)}% of the average width, {bounds}."
            unstated = f"the average width of {name}"
        else:
            share_ft = water.average_width_ft * share_pct / 100
            least_ft = most_ft = min(max(share_ft, least_ft), most_ft)
            basis = (
                f"{figure(share_pct)}% of an average width of {figure(water.average_width_ft)} ft "
                f"is {figure(share_ft)} ft, {bounds}."
            )
    if (over_ac := row.drainage_over_ac) is not None:
        basis = f"A {row.title} has one only if it drains more than {figure(over_ac)} acres."
        if water.drainage_ac is None:
            least_ft, unstated = Decimal(0), f"how many acres drain to {name}"
        else:
            basis += f" This one drains {figure(water.drainage_ac)}."
            if water.drainage_ac <= over_ac:
                least_ft = most_ft = Decimal(0)
    return Area(name, water, row.section, least_ft, most_ft, basis, unstated, relief)


def _joined(areas: list[Area], table: ProtectiveTable) -> list[Area]:
    """Contiguous waters all take the greatest of their widths."""
    groups = defaultdict(list)
    for area in areas:
        if area.water.contiguous_group and area.exists:
            groups[area.water.contiguous_group.casefold()].append(area)

    def widened(area: Area) -> Area:
        group = groups.get(area.water.contiguous_group.casefold(), [area])
        least_ft = max(member.least_ft for member in group)
        widest = max(group, key=lambda member: member.most_ft)
        if (least_ft, widest.most_ft) == (area.least_ft, area.most_ft):
            return area
        return replace(
            area,
            section=table.contiguous_section,
            least_ft=least_ft,
            most_ft=widest.most_ft,
            basis=f"It takes the greatest width of the waters that it joins, with {widest.name}.",
            unstated=widest.unstated,
        )

    return [widened(area) for area in areas]


def _checks(area: Area, law: Profile, treated: bool) -> list[Check]:
    table, relief = law.performance.protective_area, area.relief
    if relief is None:
        if area.exists:
            return [_setback(area), *_cover(area, table)]
        reason = f"There is no protective area along {area.name}. {area.basis}"
        return [Rule(_subject(area), area.section, "None.").exempt(area.basis, reason)]
    rule = Rule(_subject(area), relief.section, f"None where {relief.text}.")
    provided = "The plan claims this exemption."
    exempt = rule.exempt(provided, f"The standard does not apply at {area.name}: {relief.text}.")
    if area.water.exemption != "treated_runoff" or not area.exists:
        return [exempt]
    town = law.town.body
    bank = f"The {town} must decide how much cover the bank needs to stay stable."
    cover = [
        closed(replace(check, status=Status.NEEDS_DECISION), bank)
        if check.status is Status.NOT_MET
        else check
        for check in _cover(area, table)
    ]
    if treated:
        return [exempt, *cover]
    doubt = rule.undecided(
        provided,
        f"The plan claims that runoff is treated before it reaches {area.name}, but does not yet "
        f"meet the standards for suspended solids and peaks. The {town} must decide the claim.",
    )
    return [*unless_excused([_setback(area)], [doubt]), *cover]


def _subject(area: Area) -> str:
    return area.name[:1].upper() + area.name[1:]


def _setback(area: Area) -> Check:
    width = f"{figure(area.least_ft)} ft"
    if area.least_ft != area.most_ft:
        width = f"{figure(area.least_ft)} to {figure(area.most_ft)} ft"
    rule = Rule(_subject(area), area.section, f"No impervious surface within {width}. {area.basis}")
    distance_ft = area.water.impervious_distance_ft
    if distance_ft is None:
        return rule.missing(f"how far impervious surface is from {area.name}; it needs {width}")
    provided = f"{figure(distance_ft)} ft"
    reason = (
        f"The nearest impervious surface is {provided} from {area.name}, "
        f"whose protective area is {width} wide."
    )
    if distance_ft >= area.most_ft:
        return rule.met(f"{provided}.", reason)
    if distance_ft >= area.least_ft:
        return rule.missing(f"{area.unstated}, which decides whether {provided} is far enough")
    provided += f", which is {figure(area.least_ft - distance_ft)} ft inside it."
    return rule.short(provided, reason, area.water.mep_explanation)


def _cover(area: Area, table: ProtectiveTable) -> list[Check]:
    water, limit = area.water, table.cover_pct
    if not water.disturbs_protective_area:
        return []
    least, place = f"{figure(limit.value)}%", f"the disturbed protective area along {area.name}"
    requirement = f"At least {least} sod or self-sustaining vegetation on disturbed ground."
    rule = Rule(f"{_subject(area)}: cover", limit.section, requirement)
    if water.cover_pct is None:
        return [rule.missing(f"how much of {place} will be vegetated; it needs {least}")]
    provided = f"{figure(water.cover_pct)}%"
    reason = f"Vegetation will cover {provided} of {place}, and {least} is required."
    if water.cover_pct >= limit.value:
        return [rule.met(f"{provided}.", reason)]
    if not area.least_ft:
        return [rule.missing(f"{area.unstated}, which decides whether it needs {least} cover")]
    return [rule.short(f"{provided}.", reason, water.mep_explanation)]


def _notes(area: Area, table: ProtectiveTable) -> list[str]:
    water, notes = area.water, []
    if water.exemption and not area.relief:
        kind = table.widths[water.kind].title
        notes.append(f"The exemption claimed at {area.name} is not open to any {kind}.")
    distance_ft = water.impervious_distance_ft
    is_entered = distance_ft is not None and distance_ft < area.least_ft and not area.relief
    if (is_entered or water.cover_pct is not None) and not water.disturbs_protective_area:
        notes.append(
            f"Cover along {area.name} was not judged, because the plan does not say that its "
            "protective area is disturbed. Confirm that on the drawings."
        )
    return notes
