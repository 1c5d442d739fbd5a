"""A drainage model: catchments and ponds that drain, as a tree, to one discharge point.

The bounds are far outside any real site. They catch a wrong unit, and they limit the time and
memory that a model can take.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from standards.hydrology.tables import curve_number
from standards.reading import Name, Part

MOST_NODES = 500
MOST_STORMS = 12
MOST_RAIN_IN = 60
MOST_TC_MIN = 1440
MOST_SHEET_FLOW_FT = 300
MOST_TABLE_ROWS = 1000
MOST_POND_DEPTH_FT = 200

Distribution = Literal["MSE3", "MSE4", "TypeII"]
Soil = Literal["A", "B", "C", "D"]
# The first three are Table 2's. The others keep the curve number that the plan states.
Land = Literal["woodland", "grassland", "cropland", "existing_impervious", "off_site"]
Length = Annotated[float, Field(gt=0, le=100_000)]
Slope = Annotated[float, Field(ge=0.00001, le=1)]  # Feet per foot.
Roughness = Annotated[float, Field(ge=0.001, le=1)]
Section = Annotated[float, Field(ge=0.001, le=100_000)]
Elevation = Annotated[float, Field(ge=-1000, le=30_000)]
PondArea = Annotated[float, Field(ge=0, le=10**9)]
RatingRow = Annotated[
    list[Annotated[float, Field(ge=-1000, le=10**11)]], Field(min_length=3, max_length=4)
]


class Cover(Part):
    """Its curve number is `cn`, or else that of `cover` on `soil` in the TR-55 table."""

    area_ac: Annotated[float, Field(gt=0, le=20_000)]
    cn: Annotated[float, Field(ge=1, le=100)] | None = None
    cover: Annotated[str, Field(max_length=200)] | None = None
    soil: Soil | None = None
    land: Land | None = None

    @model_validator(mode="after")
    def _has_a_curve_number(self) -> Self:
        if not (self.land and self.soil):  # The check of a plan fills these in from Table 2.
            curve_number(self)
        return self


class SheetFlow(Part):
    type: Literal["sheet"]
    length_ft: Length
    slope: Slope
    n: Roughness


class ShallowFlow(Part):
    type: Literal["shallow"]
    length_ft: Length
    slope: Slope
    paved: bool = False


class ChannelFlow(Part):
    type: Literal["channel"]
    length_ft: Length
    slope: Slope
    n: Roughness
    area_sf: Section
    perimeter_ft: Section


Segment = Annotated[SheetFlow | ShallowFlow | ChannelFlow, Field(discriminator="type")]


class Catchment(Part):
    """Gives `tc_min` or `segments`. With no `to`, it drains to the discharge point."""

    name: Name
    covers: list[Cover] = Field(min_length=1, max_length=50)
    tc_min: Annotated[float, Field(gt=0, le=MOST_TC_MIN)] | None = None
    segments: list[Segment] = Field(default=[], max_length=50)
    separate_covers: bool = False
    to: Name | None = None

    @model_validator(mode="after")
    def _has_one_time_of_concentration(self) -> Self:
        if self.tc_min is None and not self.segments:
            raise ValueError("Give the time of concentration, as tc_min or as segments.")
        if self.tc_min is not None and self.segments:
            raise ValueError("Give tc_min or segments, not both.")
        sheet_ft = round(sum(s.length_ft for s in self.segments if s.type == "sheet"), 6)
        if sheet_ft > MOST_SHEET_FLOW_FT:
            raise ValueError(
                f"Sheet flow runs {sheet_ft:,.10g} ft, and TR-55 allows {MOST_SHEET_FLOW_FT} ft"
                " at most. Enter the rest as shallow flow."
            )
        return self


class Orifice(Part):
    type: Literal["orifice"]
    invert_ft: Elevation
    diameter_in: Annotated[float, Field(ge=0.01, le=240)]
    coefficient: Annotated[float, Field(gt=0, le=1)] = 0.6


class Weir(Part):
    type: Literal["weir"]
    crest_ft: Elevation
    length_ft: Annotated[float, Field(gt=0, le=5000)]
    coefficient: Annotated[float, Field(gt=0, le=5)] = 3.33

    @property
    def invert_ft(self) -> float:
        """Where it starts to flow, under the name that the other outlets use."""
        return self.crest_ft


class VNotch(Part):
    type: Literal["v_notch"]
    invert_ft: Elevation
    angle_deg: Annotated[float, Field(gt=0, le=179)]
    coefficient: Annotated[float, Field(gt=0, le=5)] = 2.5


Outlet = Annotated[Orifice | Weir | VNotch, Field(discriminator="type")]


class Pond(Part):
    """Gives `stage_area` with `outlets`, or else a `rating`.

    A `stage_area` row is feet and square feet. A `rating` row is feet, cubic feet stored,
    cfs discharged and, optionally, cfs infiltrated, which leaves the model.
    """

    name: Name
    stage_area: list[tuple[Elevation, PondArea]] = Field(default=[], max_length=MOST_TABLE_ROWS)
    outlets: list[Outlet] = Field(default=[], max_length=20)
    rating: list[RatingRow] = Field(default=[], max_length=MOST_TABLE_ROWS)
    start_elev_ft: Elevation | None = None
    to: Name | None = None

    @property
    def elevations_ft(self) -> list[float]:
        return [row[0] for row in self.stage_area or self.rating]

    @model_validator(mode="after")
    def _can_be_routed(self) -> Self:
        if self.stage_area and self.rating:
            raise ValueError("Give stage_area or rating, not both.")
        if self.stage_area:
            self._check_stage_area()
        elif self.rating:
            self._check_rating()
        else:
            raise ValueError("Give stage_area with outlets, or a rating.")
        if self.start_elev_ft is not None:
            self._check_within_table("start_elev_ft", self.start_elev_ft)
        return self

    def _check_stage_area(self) -> None:
        _check_elevations("stage_area", self.elevations_ft)
        if not any(area_sf for _, area_sf in self.stage_area):
            raise ValueError("Every area in stage_area is zero.")
        if not self.outlets:
            raise ValueError("stage_area needs outlets. For a pond that has none, give a rating.")
        for number, outlet in enumerate(self.outlets, 1):
            self._check_within_table(f"Outlet {number} ({outlet.type})", outlet.invert_ft)

    def _check_rating(self) -> None:
        if self.outlets:
            raise ValueError("A rating already holds the discharge, so leave out the outlets.")
        _check_elevations("rating", self.elevations_ft)
        if len({len(row) for row in self.rating}) > 1:
            raise ValueError("Give infiltration in every row of rating, or in none.")
        _, *columns = zip(*self.rating, strict=True)
        for title, column in zip(("storage", "discharge", "infiltration"), columns, strict=False):
            _check_never_falls(title, column)
        if not columns[0][-1]:
            raise ValueError("The rating stores no water.")
        if not any(self.rating[-1][2:]):
            raise ValueError("The rating has no discharge and no infiltration.")

    def _check_within_table(self, what: str, elev_ft: float) -> None:
        bottom_ft, *_, top_ft = self.elevations_ft
        if not bottom_ft <= elev_ft <= top_ft:
            raise ValueError(
                f"{what} is at {elev_ft:.10g} ft, outside the pond's table,"
                f" which runs from {bottom_ft:.10g} to {top_ft:.10g} ft."
            )


def _check_elevations(table: str, elevations_ft: Sequence[float]) -> None:
    if len(elevations_ft) < 2:
        raise ValueError(f"{table} needs at least two rows.")
    for row, (below, above) in enumerate(pairwise(elevations_ft), 2):
        if round(above - below, 6) <= 0:
            raise ValueError(
                f"{table} is out of order at row {row}: elevation {above:.10g} follows"
                f" {below:.10g}. Each row must be higher than the one before it."
            )
    if elevations_ft[-1] - elevations_ft[0] > MOST_POND_DEPTH_FT:
        raise ValueError(
            f"{table} is over {MOST_POND_DEPTH_FT} ft deep. Its first column is elevation in feet."
        )


def _check_never_falls(title: str, column: Sequence[float]) -> None:
    if column[0] < 0:
        raise ValueError(f"Row 1 of rating has negative {title}.")
    for row, (below, above) in enumerate(pairwise(column), 2):
        if above < below:
            raise ValueError(
                f"rating is out of order at row {row}: {title} falls from {below:,.10g}"
                f" to {above:,.10g} as the water rises."
            )


class Model(Part):
    distribution: Distribution | None = None
    rain_in: list[Annotated[float, Field(gt=0, le=MOST_RAIN_IN)]] = Field(
        default=[], max_length=MOST_STORMS
    )
    catchments: list[Catchment] = Field(min_length=1)
    ponds: list[Pond] = []

    @model_validator(mode="before")
    @classmethod
    def _is_not_too_large(cls, data: Any) -> Any:
        if isinstance(data, dict):
            lists = (data.get("catchments"), data.get("ponds"))
            count = sum(len(nodes) for nodes in lists if isinstance(nodes, list | tuple))
            if count > MOST_NODES:
                raise ValueError(
                    f"The model has {count:,} catchments and ponds."
                    f" The limit is {MOST_NODES} nodes."
                )
        return data

    @model_validator(mode="after")
    def _drains_as_a_tree(self) -> Self:
        names = Counter(node.name for node in self.nodes)
        ponds = {pond.name for pond in self.ponds}
        for node in self.nodes:
            if names[node.name] > 1:
                raise ValueError(f'More than one catchment or pond is named "{node.name}".')
            if node.to is None or node.to in ponds:
                continue
            fault = "a catchment" if node.to in names else "an unknown node"
            raise ValueError(
                f'"{node.name}" drains to "{node.to}", which is {fault}. Name a pond,'
                ' or leave out "to" for the discharge point.'
            )
        self.ponds_in_flow_order()
        return self

    @property
    def nodes(self) -> list[Catchment | Pond]:
        return [*self.catchments, *self.ponds]

    def ponds_in_flow_order(self) -> list[Pond]:
        """Each pond comes after every pond that drains to it."""
        ponds = {pond.name: pond for pond in self.ponds}
        order: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(ponds, ()))
        for pond in self.ponds:
            if pond.to is not None:
                order.add(pond.to, pond.name)
        try:
            return [ponds[name] for name in order.static_order()]
        except CycleError as error:
            loop = " to ".join(f'"{name}"' for name in error.args[1])
            raise ValueError(f"The ponds drain in a loop: {loop}.") from error
