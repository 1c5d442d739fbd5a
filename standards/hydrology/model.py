"""A drainage model: catchments and ponds that drain, as a tree, to one discharge point."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from standards.reading import Name, Part

Distribution = Literal["MSE3", "MSE4", "TypeII"]
Soil = Literal["A", "B", "C", "D"]
# The first three are Table 2's. The others keep the curve number that the plan states.
Land = Literal["woodland", "grassland", "cropland", "existing_impervious", "off_site"]
Positive = Annotated[float, Field(gt=0)]


class Cover(Part):
    """Its curve number is `cn`, or else that of `cover` on `soil` in the TR-55 table."""

    area_ac: Positive
    cn: Annotated[float, Field(gt=0, le=100)] | None = None
    cover: str | None = None
    soil: Soil | None = None
    land: Land | None = None


class SheetFlow(Part):
    type: Literal["sheet"]
    length_ft: Positive
    slope: Positive
    n: Positive


class ShallowFlow(Part):
    type: Literal["shallow"]
    length_ft: Positive
    slope: Positive
    paved: bool = False


class ChannelFlow(Part):
    type: Literal["channel"]
    length_ft: Positive
    slope: Positive
    n: Positive
    area_sf: Positive
    perimeter_ft: Positive


Segment = Annotated[SheetFlow | ShallowFlow | ChannelFlow, Field(discriminator="type")]


class Catchment(Part):
    """Gives `tc_min` or `segments`. With no `to`, it drains to the discharge point."""

    name: Name
    covers: list[Cover] = Field(min_length=1)
    tc_min: Positive | None = None
    segments: list[Segment] = []
    separate_covers: bool = False
    to: Name | None = None


class Orifice(Part):
    type: Literal["orifice"]
    invert_ft: float
    diameter_in: Positive
    coefficient: Positive = 0.6


class Weir(Part):
    type: Literal["weir"]
    crest_ft: float
    length_ft: Positive
    coefficient: Positive = 3.33


class VNotch(Part):
    type: Literal["v_notch"]
    invert_ft: float
    angle_deg: Positive
    coefficient: Positive = 2.5


Outlet = Annotated[Orifice | Weir | VNotch, Field(discriminator="type")]


class Pond(Part):
    """Gives `stage_area` with `outlets`, or else a `rating`.

    A `stage_area` row is feet and square feet. A `rating` row is feet, cubic feet stored,
    cfs discharged and, optionally, cfs infiltrated, which leaves the model.
    """

    name: Name
    stage_area: list[tuple[float, float]] = []
    outlets: list[Outlet] = []
    rating: list[Annotated[list[float], Field(min_length=3, max_length=4)]] = []
    start_elev_ft: float | None = None
    to: Name | None = None


class Model(Part):
    distribution: Distribution | None = None
    rain_in: list[Positive] = []
    catchments: list[Catchment] = Field(min_length=1)
    ponds: list[Pond] = []
