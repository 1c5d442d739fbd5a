"""Running a discharge point's two models under the Town's storms, with Table 2 applied."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isclose, isfinite

from standards.hydrology.engine import run
from standards.hydrology.model import Cover, Model
from standards.hydrology.results import StormResult
from standards.hydrology.tables import curve_number
from standards.plan import DischargePoint, Plan
from standards.profile import Profile, Rainfall, Storm
from standards.profile.performance import PeakTable
from standards.reading import InputError
from standards.wording import in_a_row

# Areas are typed to the hundredth of an acre.
SAME_AREA_AC = 0.005


@dataclass(frozen=True)
class Recomputation:
    """With no results and no `fault`, the point has only its stated peaks to be judged on."""

    point: DischargePoint
    pre_model: Model | None = None
    pre: tuple[StormResult, ...] = ()
    post: tuple[StormResult, ...] = ()
    # A sentence for each curve number that Table 2 replaced.
    lowered: tuple[str, ...] = ()
    fault: str = ""
    notes: tuple[str, ...] = ()


def storms_problem(plan: Plan, law: Profile) -> str | None:
    return law.rainfall.problem_with(plan.town.storms.rain_in) if plan.town.storms else None


def design_storms(plan: Plan, law: Profile) -> Rainfall:
    """The profile's, unless the Town has allowed others that can stand in for them."""
    rainfall, allowed = law.rainfall, plan.town.storms
    if allowed is None or storms_problem(plan, law):
        return rainfall
    storms = [
        Storm(years=storm.years, depth_in=depth_in)
        for storm, depth_in in zip(rainfall.storms, allowed.rain_in, strict=True)
    ]
    return rainfall.model_copy(update={"distribution": allowed.distribution, "storms": storms})


def recompute(point: DischargePoint, plan: Plan, law: Profile) -> Recomputation:
    if point.pre is None or point.post is None or storms_problem(plan, law):
        return Recomputation(point, point.pre)
    rainfall = design_storms(plan, law)
    notes = list(_differences(point.name, point.pre, point.post, rainfall))
    done, side = Recomputation(point, point.pre, notes=tuple(notes)), "predevelopment"
    try:
        model, lowered, flags = _limited(point.pre, point.name, law.performance.peak)
        done = replace(
            done, pre_model=model, lowered=tuple(lowered), notes=(*lowered, *flags, *notes)
        )
        pre = _run(model, rainfall)
        side = "post-development"
        return replace(done, pre=pre, post=_run(point.post, rainfall))
    except InputError as error:
        cause = str(error).rstrip(".")
        return replace(done, fault=f"The {side} model at {point.name} cannot be run. {cause}.")


def _run(model: Model, rainfall: Rainfall) -> tuple[StormResult, ...]:
    results = run(
        model,
        distribution=rainfall.distribution,
        rain_in=rainfall.depths_in,
        sheet_flow_rain_in=rainfall.sheet_flow_depth_in,
    )
    if not all(isfinite(result.peak_cfs) for result in results):
        raise InputError("Its figures are too large to give a peak.")
    return tuple(results)


def _limited(model: Model, point: str, table: PeakTable) -> tuple[Model, list[str], list[str]]:
    """The model with Table 2's curve numbers, those that were lowered, and what to flag."""
    catchments, notes, lowered = [], [], []
    for catchment in model.catchments:
        covers = []
        for position, cover in enumerate(catchment.covers, start=1):
            place = f"cover {position} of {catchment.name} ({cover.area_ac:g} ac)"
            stated, most = _stated(cover), _most(cover, table, place)
            if most is not None and (stated is None or stated > most):
                cover = cover.model_copy(update={"cn": float(most)})
            covers.append(cover)
            if stated is None:
                continue
            if most is None:
                kind = cover.land.replace("_", " ") if cover.land else "no land type given"
                notes.append(
                    f"At {point}, predevelopment {place} keeps its curve number of {stated:g} "
                    f"({kind}). {table.curve_number_table} was not applied to it, so review it."
                )
            elif stated > most:
                lowered.append(
                    f"At {point}, the predevelopment curve number of {stated:g} for {place} was "
                    f"replaced by {most}, the most that {table.curve_number_table} allows for "
                    f"{cover.land} on soil {cover.soil}."
                )
        catchments.append(catchment.model_copy(update={"covers": covers}))
    return model.model_copy(update={"catchments": catchments}), lowered, notes


def _stated(cover: Cover) -> float | None:
    return curve_number(cover) if cover.cn is not None or cover.cover else None


def _most(cover: Cover, table: PeakTable, place: str) -> int | None:
    if cover.land is None or cover.land not in table.curve_numbers:
        return None
    if cover.soil is None:
        raise InputError(f"{table.curve_number_table} needs the soil group of {place}.")
    return table.curve_numbers[cover.land][cover.soil]


def area_ac(model: Model) -> float:
    return sum(cover.area_ac for catchment in model.catchments for cover in catchment.covers)


def _differences(point: str, pre: Model, post: Model, rainfall: Rainfall) -> Iterator[str]:
    for side, model in (("predevelopment", pre), ("post-development", post)):
        names = f"The {side} model at {point} names"
        if model.distribution not in (None, rainfall.distribution):
            yield f"{names} {model.distribution}. It was judged under {rainfall.distribution}."
        if others := [f"{depth:g}" for depth in model.rain_in if depth not in rainfall.depths_in]:
            judged = in_a_row(f"{depth:g}" for depth in rainfall.depths_in)
            yield f"{names} rainfall of {in_a_row(others)} in. It was judged at {judged} in."
    if not isclose(area_ac(pre), area_ac(post), abs_tol=SAME_AREA_AC):
        yield (
            f"The models at {point} cover {area_ac(pre):g} ac before development "
            f"and {area_ac(post):g} ac after."
        )
