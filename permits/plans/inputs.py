"""A drainage model's inputs as sentences, for the reviewer to check against the drawings."""

from collections.abc import Iterator

from standards.hydrology import tables
from standards.hydrology.model import Catchment, Model, Orifice, Pond, ShallowFlow, SheetFlow, Weir
from standards.wording import number


def describe(model: Model) -> list[tuple[str, list[str]]]:
    catchments = [(catchment.name, list(_catchment(catchment))) for catchment in model.catchments]
    return catchments + [(pond.name, list(_pond(pond))) for pond in model.ponds]


def _catchment(catchment: Catchment) -> Iterator[str]:
    for cover in catchment.covers:
        what = cover.cover or (cover.land or "").replace("_", " ")
        said = [f"{number(cover.area_ac)} ac", what.lower(), cover.soil and f"soil {cover.soil}"]
        stated = f": CN {number(tables.curve_number(cover))}" if cover.cn or cover.cover else ""
        yield f"{', '.join(filter(None, said))}{stated}."
    if catchment.separate_covers:
        yield "Each cover is run on its own."
    for segment in catchment.segments:
        if isinstance(segment, ShallowFlow):
            surface = "paved" if segment.paved else "unpaved"
        else:
            surface = f"n {number(segment.n)}"
            if not isinstance(segment, SheetFlow):
                surface += (
                    f", {number(segment.area_sf)} sq ft, {number(segment.perimeter_ft)} ft wetted"
                )
        run = f"{number(segment.length_ft)} ft at {number(segment.slope)}"
        yield f"{segment.type.capitalize()} flow, {run}, {surface}."


def _pond(pond: Pond) -> Iterator[str]:
    if pond.stage_area:
        rows = (f"{number(area)} sq ft at {number(stage)}" for stage, area in pond.stage_area)
        yield f"Surface: {'; '.join(rows)}."
    for stage, stored, discharged, *infiltrated in pond.rating:
        lost = f", {number(infiltrated[0])} cfs infiltrated" if infiltrated else ""
        yield f"At {number(stage)}: {number(stored)} cu ft, {number(discharged)} cfs out{lost}."
    for outlet in pond.outlets:
        if isinstance(outlet, Orifice):
            what = f"{number(outlet.diameter_in)} in orifice at {number(outlet.invert_ft)}"
        elif isinstance(outlet, Weir):
            what = f"{number(outlet.length_ft)} ft weir at {number(outlet.crest_ft)}"
        else:
            what = f"{number(outlet.angle_deg)}° V-notch at {number(outlet.invert_ft)}"
        yield f"{what}, coefficient {number(outlet.coefficient)}."
    if pond.start_elev_ft is not None:
        yield f"The water starts at {number(pond.start_elev_ft)}."
