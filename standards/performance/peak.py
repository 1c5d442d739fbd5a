"""Peak discharge, for each storm at each discharge point (§ 266-8D(2)(a) and (c))."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from standards.findings import Check, Finding, PointPeaks, Status, StormPeaks
from standards.hydrology.results import StormResult
from standards.hydrology.tables import curve_number
from standards.performance import off_site
from standards.performance.checks import Rule, closed, conclude, explained, figure, same_words
from standards.performance.recomputation import (
    SAME_AREA_AC,
    Recomputation,
    area_ac,
    design_storms,
    storms_problem,
)
from standards.performance.scope import Scope, awaited_older_standard, older_standard_note, scope_of
from standards.plan import DischargePoint, Plan
from standards.profile import Profile, Rainfall
from standards.wording import acres, distribution_name, in_a_row

WHOLE_PCT = Decimal(100)
# Engineers' programs print peaks to the hundredth.
PRINTED_CFS = Decimal("0.01")
# TR-55 gives this to roofs and pavement, and to nothing else.
PAVEMENT_CN = 98


@dataclass(frozen=True)
class Terms:
    """`allowed_pct` is the share of the predevelopment peak that may leave the site."""

    law: Profile
    rainfall: Rainfall
    section: str
    allowed_pct: Decimal


def judge(
    plan: Plan, law: Profile, runs: Sequence[Recomputation]
) -> tuple[Finding, tuple[PointPeaks, ...]]:
    town, table = plan.town, law.performance.peak
    kept = town.older_standard is not None and town.older_standard.peak_control
    scope = scope_of("peak", plan, law, kept_by_older_standard=kept)
    terms = Terms(law, design_storms(plan, law), table.section, WHOLE_PCT)
    stricter = town.stricter.peak_pct_of_pre if town.stricter else None
    if stricter is not None:
        # The Town set this limit for this site, so it binds whatever would have been exempt.
        scope, terms = Scope(), replace(terms, section=law.sections.stricter, allowed_pct=stricter)
    problem = storms_problem(plan, law)
    checks, points = [], []
    notes = [older_standard_note(law)] if kept and not scope.instead else []
    for run in runs:
        judged = [_storm(run, index, terms) for index in range(len(terms.rainfall.storms))]
        found, storms = [check for check, _ in judged], tuple(storm for _, storm in judged)
        if problem:
            found = [_unusable_storms(problem, law)]
            storms = tuple(replace(storm, status=Status.MISSING) for storm in storms)
        elif run.fault or not (run.pre or run.point.stated_peaks):
            found = [_not_judged(run, terms)]
        river = _river(run.point, law) if stricter is None else None
        checks += [river] if river else found + _unnamed_land(run, terms)
        notes += _notes(run, storms, terms)
        if run.pre or run.point.stated_peaks:
            distribution = terms.rainfall.distribution
            point = PointPeaks(
                run.point.name, distribution, storms, run.pre_model, run.point.post, run.point.pre
            )
            points.append(exempted(point) if river else point)
    if any(check.status is not Status.EXEMPT for check in checks):
        checks += _land_left_out(runs, terms)
    if not runs:
        rule = Rule("Discharge points", terms.section, _requirement(terms))
        checks = [rule.missing("its discharge points, with the peaks before and after development")]
        checks += [_unusable_storms(problem, law)] if problem else []
    if awaited := awaited_older_standard(plan, law):
        checks.append(awaited)
    checks = off_site.credited("peak", plan, law, scope.applied_to(dict.fromkeys(checks)))
    notes += _site_notes(plan, terms)
    finding = conclude(
        "peak", law, checks, required=stricter, notes=notes, when_met=_passed(runs, checks, terms)
    )
    return finding, tuple(_under(finding.status, point) for point in points)


def exempted(point: PointPeaks) -> PointPeaks:
    storms = tuple(replace(storm, status=Status.EXEMPT) for storm in point.storms)
    return replace(point, storms=storms)


def _under(status: Status, point: PointPeaks) -> PointPeaks:
    """No storm is shown as worse than the finding, which an exemption may have softened."""
    storms = (
        replace(storm, status=max(storm.status, status, key=list(Status).index))
        for storm in point.storms
    )
    return replace(point, storms=tuple(storms))


def _river(point: DischargePoint, law: Profile) -> Check | None:
    table = law.performance.peak
    river = next((name for name in table.rivers if same_words(name, point.direct_to or "")), None)
    if river is None:
        return None
    requirement = f"None for a direct discharge to the {in_a_row(table.rivers, 'or')}."
    provided = f"{point.name} drains straight to the {river}, through no municipal system"
    rule = Rule(point.name, table.river_section, requirement)
    return rule.exempt(f"{provided}.", f"{provided}, so its peaks are not limited.")


def _limit(terms: Terms) -> str:
    share = "" if terms.allowed_pct == WHOLE_PCT else f"{figure(terms.allowed_pct)}% of "
    return f"{share}the predevelopment peak"


def _requirement(terms: Terms) -> str:
    return f"No more than {_limit(terms)}."


def _unusable_storms(problem: str, law: Profile) -> Check:
    rule = Rule("Design storms", law.sections.other_storms, "One depth for each design storm.")
    reason = f"The storms that the {law.town.body} allowed for this site cannot be used. {problem}"
    return rule.gives(Status.MISSING, "Not usable.", reason)


def _not_judged(run: Recomputation, terms: Terms) -> Check:
    point = run.point
    rule = Rule(point.name, terms.section, _requirement(terms))
    if run.fault:
        return rule.gives(Status.MISSING, "A model that cannot be run.", run.fault)
    absent = "a post-development model" if point.pre else "a predevelopment model"
    return rule.missing(
        f"{absent if point.pre or point.post else 'drainage models'} for {point.name}, "
        "or the engineer's own peaks there"
    )


def _storm(run: Recomputation, index: int, terms: Terms) -> tuple[Check, StormPeaks]:
    point, storm = run.point, terms.rainfall.storms[index]
    stated = next((peak for peak in point.stated_peaks if peak.years == storm.years), None)
    peaks = StormPeaks(
        storm.years,
        storm.depth_in,
        Status.MISSING,
        run.pre[index] if run.pre else None,
        run.post[index] if run.post else None,
        stated.pre_cfs if stated else None,
        stated.post_cfs if stated else None,
    )
    rule = Rule(f"{point.name}, {storm.years}-year storm", terms.section, _requirement(terms))
    if peaks.pre and peaks.post:
        check = _overtopped(rule, point, peaks) or _recomputed(rule, run, peaks, terms)
    elif stated and not run.fault:
        provided, reason = _compared(point, storm.years, stated.pre_cfs, stated.post_cfs, terms)
        provided += " As stated, not recomputed."
        if _passes(stated.pre_cfs, stated.post_cfs, terms):
            check = rule.met(provided, reason)
        else:
            check = rule.short(provided, reason, point.mep_explanation)
        check = closed(check, "These are the engineer's stated peaks, which were not recomputed.")
    else:
        check = rule.missing(f"the {storm.years}-year peaks at {point.name}")
    return check, replace(peaks, status=check.status)


def _overtopped(rule: Rule, point: DischargePoint, peaks: StormPeaks) -> Check | None:
    """A table that is too short gives no peak to excuse, so an explanation changes nothing."""
    ponds = [
        f"{name}{side}"
        for side, result in ((" (before development)", peaks.pre), ("", peaks.post))
        if result
        for name in result.overtopped
    ]
    if not ponds:
        return None
    fault = f"water rises past the top of the table for {in_a_row(ponds)}"
    check = rule.short(
        f"No peak: {fault}.", f"In the {peaks.years}-year storm at {point.name}, {fault}."
    )
    return closed(check, "No peak is found beyond a table: enlarge the pond or extend its table.")


def _cfs(result: StormResult | None, places: int = 3) -> Decimal:
    """Peaks are compared once rounded, so that rounding error never fails an equal pair."""
    return Decimal(f"{result.peak_cfs:.{places}f}") if result else Decimal(0)


def _as_written(peaks: StormPeaks, terms: Terms) -> tuple[Decimal, Decimal]:
    """To two places, as in the tables. An excess or a near tie keeps the third, which decides."""
    compared = _cfs(peaks.pre), _cfs(peaks.post)
    pre_cfs, post_cfs = _cfs(peaks.pre, 2), _cfs(peaks.post, 2)
    is_clear = _passes(*compared, terms) and post_cfs * WHOLE_PCT < pre_cfs * terms.allowed_pct
    return (pre_cfs, post_cfs) if is_clear else compared


def _passes(pre_cfs: Decimal, post_cfs: Decimal, terms: Terms) -> bool:
    return post_cfs * WHOLE_PCT <= pre_cfs * terms.allowed_pct


def _compared(
    point: DischargePoint, years: int, pre_cfs: Decimal, post_cfs: Decimal, terms: Terms
) -> tuple[str, str]:
    """What was provided, and the same as a sentence."""
    allowed_cfs = pre_cfs * terms.allowed_pct / WHOLE_PCT
    against = f"{figure(pre_cfs)} cfs before"
    if terms.allowed_pct != WHOLE_PCT:
        against = f"{figure(allowed_cfs)} cfs allowed ({figure(terms.allowed_pct)}% of {against})"
    provided = f"{figure(post_cfs)} cfs after development, against {against}"
    if post_cfs > allowed_cfs:
        provided += f", which is {figure(post_cfs - allowed_cfs)} cfs over"
    return f"{provided}.", f"The {years}-year peak at {point.name} is {provided}."


def _recomputed(rule: Rule, run: Recomputation, peaks: StormPeaks, terms: Terms) -> Check:
    """A close call, or a verdict that the engineer's own peaks contradict, is the Town's."""
    point, table, town = run.point, terms.law.performance.peak, terms.law.town.body
    pre_cfs, post_cfs = _cfs(peaks.pre), _cfs(peaks.post)
    provided, reason = _compared(point, peaks.years, *_as_written(peaks, terms), terms)
    passes = stated_passes = _passes(pre_cfs, post_cfs, terms)
    stated = ""
    if peaks.stated_pre_cfs is not None and peaks.stated_post_cfs is not None:
        stated_passes = _passes(peaks.stated_pre_cfs, peaks.stated_post_cfs, terms)
        stated = (
            f" The engineer states {figure(peaks.stated_post_cfs)} cfs after "
            f"and {figure(peaks.stated_pre_cfs)} cfs before."
        )
    provided += stated

    def undecided(why: str, closing: str) -> Check:
        return closed(rule.undecided(explained(provided, point.mep_explanation), why), closing)

    if passes and stated_passes:
        return rule.met(provided, reason)
    if not passes and _passes(pre_cfs * (1 + table.close_call_pct / WHOLE_PCT), post_cfs, terms):
        return undecided(
            reason,
            f"An excess of {figure(table.close_call_pct)}% or less is within the difference "
            f"between programs, so the {town} must decide it.",
        )
    # Stated peaks that pass on an inflated curve number are no reason to doubt the failure.
    if passes or (stated_passes and not run.lowered):
        closing = f"The stated and recomputed peaks disagree, so the {town} must decide."
        return undecided(reason + stated, closing)
    check = rule.short(provided, reason, point.mep_explanation)
    return closed(check, " ".join(run.lowered)) if run.lowered else check


def _unnamed_land(run: Recomputation, terms: Terms) -> list[Check]:
    """Leaving out the kind of land must not be a way around Table 2."""
    table = terms.law.performance.peak
    highest = max(number for row in table.curve_numbers.values() for number in row.values())
    catchments = run.pre_model.catchments if run.pre and run.pre_model else []
    numbers = {curve_number(c) for each in catchments for c in each.covers if c.land is None}
    if not (doubtful := sorted(number for number in numbers if highest < number < PAVEMENT_CN)):
        return []
    requirement = f"Undeveloped land on the site has a curve number of at most {highest}."
    provided = f"{in_a_row(f'{number:g}' for number in doubtful)}, with no kind of land given."
    reason = (
        f"The predevelopment model at {run.point.name} uses a curve number of {provided} The "
        f"{terms.law.town.body} must decide whether {table.curve_number_table} limits it."
    )
    rule = Rule(f"{run.point.name}, curve numbers", terms.section, requirement)
    return [rule.undecided(provided, reason)]


def _land_left_out(runs: Sequence[Recomputation], terms: Terms) -> list[Check]:
    """Land may move between discharge points, but a model that drops it passes too easily."""
    models = [(run.point.pre, run.point.post) for run in runs if run.point.pre and run.point.post]
    pre_ac, post_ac = (sum(area_ac(pair[side]) for pair in models) for side in (0, 1))
    tolerance = float(terms.law.performance.peak.left_out_area_pct / WHOLE_PCT)
    if len(models) < len(runs) or post_ac >= pre_ac * (1 - tolerance) - SAME_AREA_AC:
        return []
    provided = f"The models cover {pre_ac:g} ac before development and {post_ac:g} ac after."
    reason = f"{provided} The {terms.law.town.body} must decide whether the rest is accounted for."
    rule = Rule("Area modeled", terms.section, "Compare the same land before and after.")
    return [rule.undecided(provided, reason)]


def _passed(runs: Sequence[Recomputation], checks: Sequence[Check], terms: Terms) -> str:
    exempt = [check for check in checks if check.status is Status.EXEMPT]
    names = {check.subject for check in exempt}
    judged = [run for run in runs if run.point.name not in names]
    storms = in_a_row(f"{storm.years}-year" for storm in terms.rainfall.storms)
    sentences = [
        f"At {in_a_row(run.point.name for run in judged)}, the peak after development is no more "
        f"than {_limit(terms)} in the {storms} storms.",
        *(check.reason for check in exempt),
    ]
    if stated := [run.point.name for run in judged if not run.pre]:
        sentences.append(f"The peaks at {in_a_row(stated)} are as stated, and were not recomputed.")
    return " ".join(sentences)


def _notes(run: Recomputation, storms: Sequence[StormPeaks], terms: Terms) -> Iterator[str]:
    point, law = run.point, terms.law
    yield from run.notes
    if run.fault:
        yield run.fault
    elif point.stated_peaks and not run.pre:
        yield (
            f"The peaks at {point.name} are the engineer's. They were not recomputed, and their "
            f"curve numbers were not checked against {law.performance.peak.curve_number_table}."
        )
    if point.not_modeled:
        yield f"Not modeled at {point.name}: {point.not_modeled}"
    if point.direct_to and not _river(point, law):
        yield f"{point.name} drains to “{point.direct_to}”, which is not an exempt river."
    judged = {storm.years for storm in storms}
    for stated in point.stated_peaks:
        if stated.years not in judged:
            yield f"The {stated.years}-year peaks stated at {point.name} are not judged."
    for storm in storms:
        for side, result, stated_cfs in (
            ("predevelopment", storm.pre, storm.stated_pre_cfs),
            ("post-development", storm.post, storm.stated_post_cfs),
        ):
            if result is None or result.overtopped or stated_cfs is None:
                continue
            ours_cfs, tolerance_pct = _cfs(result), _tolerance_pct(result, terms)
            if abs(stated_cfs - ours_cfs) > max(ours_cfs * tolerance_pct / WHOLE_PCT, PRINTED_CFS):
                yield (
                    f"The stated {storm.years}-year {side} peak at {point.name}, "
                    f"{figure(stated_cfs)} cfs, differs from the recomputed {figure(ours_cfs)} cfs "
                    f"by more than {figure(tolerance_pct)}%."
                )


def _tolerance_pct(result: StormResult, terms: Terms) -> Decimal:
    """Programs differ most on a quick catchment under the Type II storm."""
    table = terms.law.performance.peak
    times_min = (node.tc_min for node in result.nodes.values() if node.tc_min is not None)
    is_quick = any(tc_min < table.type_ii_tc_under_min for tc_min in times_min)
    if is_quick and terms.rainfall.distribution == "TypeII":
        return table.type_ii_tolerance_pct
    return table.stated_tolerance_pct


def _site_notes(plan: Plan, terms: Terms) -> Iterator[str]:
    law, rainfall = terms.law, terms.rainfall
    if rainfall != law.rainfall:
        depths = in_a_row(f"{depth_in:g}" for depth_in in rainfall.depths_in)
        storms = f"{distribution_name(rainfall.distribution)} storms of {depths} in"
        yield f"The peaks are judged on {storms}, as the {law.town.body} has set them."
    models = [point.post for point in plan.discharge_points if point.post]
    if models and len(models) == len(plan.discharge_points):
        modeled_ac, disturbed_ac = sum(map(area_ac, models)), plan.site.facts.disturbed_ac
        if modeled_ac < disturbed_ac - SAME_AREA_AC:
            yield (
                f"The post-development models cover {modeled_ac:g} ac, "
                f"but the project disturbs {acres(disturbed_ac)}."
            )
