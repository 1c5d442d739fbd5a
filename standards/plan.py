"""What a stormwater management plan says about each standard of § 266-8.

The API shows the classes' docstrings in every municipality, so they cite no section.

Every part but `site` may be absent, and flags default to false. Figures that meet a threshold are
decimals, read as they were written, so that a value on a limit is exactly on it.
"""

from __future__ import annotations

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, model_validator

from standards.hydrology.model import Distribution, Model
from standards.reading import Name, Part
from standards.site import Activity, Development, Site, area_conflicts

# Far above any real plan. They hold the time that a check takes to a few seconds.
MOST_POINTS = 50
MOST_PLAN_NODES = 1000
MOST_PLAN_PONDS = 100
MOST_ROWS = 1000

Figure = Annotated[
    Decimal, Field(ge=0, le=10**10), PlainSerializer(float, return_type=float, when_used="json")
]
Percent = Annotated[Figure, Field(le=100)]
Words = Annotated[str, Field(max_length=20_000)]

SourceArea = Literal[
    "commercial_parking",  # Also industrial and institutional lots.
    "commercial_road",
    "arterial_road",
    "roof_subsurface",
    "roof_surface",
    "other",
    "tier1_industrial",
    "tier2_storage",
    "fueling",
    "tier1_roof",
    "fueling_roof",
]
WaterKind = Literal[
    "outstanding_resource",
    "exceptional_resource",
    "stream",
    "lake",
    "wetland",
    "highly_susceptible_wetland",
    "less_susceptible_wetland",
    "flow_channel",
]
WaterExemption = Literal[
    "enclosed", "filled_wetland", "crossing", "shoreland_structure", "treated_runoff"
]
FirstWater = Literal[
    "outstanding_resource", "exceptional_resource", "impaired", "targeted", "other"
]


class SitePart(Part):
    activity: Activity
    development: Development = Development.NEW
    site_ac: Figure
    disturbed_ac: Figure
    impervious_ac: Figure
    connected_impervious_ac: Figure
    common_plan_ac: Figure | None = None
    state_agency: bool = False
    underground_utility_only: bool = False
    routine_maintenance: bool = False
    designated_by_town: bool = Field(False, title="Designated by the municipality")
    replaces_nr151_development: bool = False
    transportation_swales: bool = False

    @model_validator(mode="after")
    def _areas_agree(self) -> Self:
        for name, conflict in area_conflicts(self._areas()).items():
            raise ValueError(f"{name}: {conflict}")
        return self

    def _areas(self) -> dict[str, Fraction]:
        given = ((name, area) for name, area in self if name.endswith("_ac") and area is not None)
        return {name: _exact_acres(area) for name, area in given}

    @property
    def facts(self) -> Site:
        own = {"replaces_nr151_development", "transportation_swales"}
        facts: dict[str, Any] = self.model_dump(exclude=own) | self._areas()
        return Site(**facts)


def _exact_acres(area_ac: Decimal) -> Fraction:
    """An area first given in square feet has no exact decimal in acres. This finds it again."""
    return Fraction(round(Fraction(area_ac) * 43_560 * 10_000), 43_560 * 10_000)


class Standard(Part):
    # Why the standard cannot be met, and why this is the most that is practicable (§ 266-6).
    mep_explanation: Words = ""


class Tss(Standard):
    """For redevelopment, `reduction_pct` is of the load from parking areas and roads."""

    reduction_pct: Percent | None = None
    model: Words = ""
    off_site_ac: Figure | None = None
    off_site_accounted: bool = False


class StatedPeak(Part):
    years: int = Field(gt=0, le=10_000)
    pre_cfs: Figure
    post_cfs: Figure


class DischargePoint(Standard):
    """With no models, the engineer's stated peaks stand alone and are not recomputed."""

    name: Name
    pre: Model | None = None
    post: Model | None = None
    stated_peaks: list[StatedPeak] = Field(default=[], max_length=MOST_ROWS)
    direct_to: Words | None = None
    # What the portal cannot model here, such as reaches, tailwater or pumps.
    not_modeled: Words = ""

    @model_validator(mode="after")
    def _states_each_storm_once(self) -> Self:
        for years, count in Counter(peak.years for peak in self.stated_peaks).items():
            if count > 1:
                raise ValueError(f"stated_peaks gives the {years}-year storm more than once.")
        return self


class Conduit(Part):
    """`flow_cfs` is the peak of the storm that this kind of conduit must contain."""

    name: Name
    kind: Literal["pipe", "channel"]
    flow_cfs: Figure
    capacity_cfs: Figure


class Ponding(Part):
    """The deepest water on a street, in storms up to the largest."""

    name: Name
    edge_depth_in: Figure
    crown_depth_in: Figure
    leaves_right_of_way: bool = False


class Conveyance(Standard):
    """An empty list says that there are none; an absent one says nothing."""

    conduits: list[Conduit] | None = Field(default=None, max_length=MOST_ROWS)
    ponding: list[Ponding] | None = Field(default=None, max_length=MOST_ROWS)
    flow_path_reaches_structures: bool | None = None


class InfiltrationPractice(Part):
    """A distance that is absent says that there is no such thing nearby."""

    name: Annotated[str, Field(max_length=100)] = ""
    source_area: SourceArea
    source_area_sf: Figure | None = None
    separation_ft: Figure | None = None
    # For a roof that drains underground: soil finer than coarse sand.
    filtering_layer: bool = False
    pretreatment: bool = False
    community_well_ft: Figure | None = None
    private_well_ft: Figure | None = None
    # The separation that NR 812.08 gives for that well.
    private_well_required_ft: Figure | None = None
    upgradient_of_conduit_ft: Figure | None = None
    downgradient_of_conduit_ft: Figure | None = None
    contaminated_soil: bool = False
    regional: bool = False
    groundwater_standards_shown: bool = False
    roof_concurrence: bool = False


class Infiltration(Standard):
    """Volumes are shares of the average annual infiltration before development."""

    post_pct_of_pre: Figure | None = None
    alternate_use_pct: Figure | None = None
    effective_area_sf: Figure | None = None
    model: Words = ""
    soil_rate_in_hr: Figure | None = None
    soil_texture: Words | None = None
    slow_soil_on_part_of_site: bool = False
    # The kinds of surface that the site has, if all of them are optional or prohibited sources.
    only_source_areas: list[SourceArea] = []
    parking_and_access_sf: Figure | None = None
    practices: list[InfiltrationPractice] = Field(default=[], max_length=MOST_ROWS)


class Water(Standard):
    name: Annotated[str, Field(max_length=100)] = ""
    kind: WaterKind
    impervious_distance_ft: Figure | None = None
    average_width_ft: Figure | None = None
    drainage_ac: Figure | None = None
    # Waters that share a label here are contiguous, and all take the greatest of their widths.
    contiguous_group: Annotated[str, Field(max_length=100)] = ""
    disturbs_protective_area: bool = False
    cover_pct: Percent | None = None
    exemption: WaterExemption | None = None


class Fueling(Standard):
    has_areas: bool = False
    practices: Words = ""
    no_visible_sheen: bool = False


class Swales(Standard):
    """More about a site that has `transportation_swales`."""

    not_vegetated: bool = False
    departs_from_technical_standard: bool = False
    daily_traffic: Annotated[int, Field(ge=0, le=10**7)] | None = None
    first_water: FirstWater | None = None


class Considerations(Standard):
    """Natural features and overland flow. Each is true, false, or not said."""

    natural_features_preserved: bool | None = None
    emergency_overland_flow: bool | None = None
    adjoining_flow_paths_kept: bool | None = None


class OffSite(Part):
    """A regional facility that takes the place of practices on the site."""

    facility: Name
    serves: list[Literal["tss", "peak", "infiltration"]] = []
    in_approved_system_plan: bool = False
    in_place: bool = False
    adequately_sized: bool = False
    maintained_by: Words = ""


class Storms(Part):
    """The depths of the storms that are judged, in the profile's order."""

    distribution: Distribution
    rain_in: list[Annotated[float, Field(gt=0)]]


class OlderStandard(Part):
    """What bound the development that is being replaced. Absent means nothing did."""

    tss_pct: Percent | None = None
    peak_control: bool = False
    infiltration_pct: Percent | None = None
    protective_areas: bool = False


class Stricter(Part):
    """Requirements that staff have set for this site. None can loosen a standard."""

    tss_pct: Percent | None = None
    peak_pct_of_pre: Percent | None = None
    infiltration_pct: Percent | None = None
    protective_area_ft: Figure | None = None
    other: Words = ""


class TownTerms(Part):
    """What only staff may enter. The portal leaves it out of any plan that is uploaded."""

    storms: Storms | None = None
    older_standard: OlderStandard | None = None
    stricter: Stricter | None = None
    approved_technical_standard: Words = ""


class Plan(Part):
    site: SitePart
    tss: Tss | None = None
    discharge_points: list[DischargePoint] = Field(default=[], max_length=MOST_POINTS)
    conveyance: Conveyance | None = None
    infiltration: Infiltration | None = None
    waters: list[Water] | None = Field(default=None, max_length=MOST_ROWS)
    fueling: Fueling | None = None
    swales: Swales | None = None
    considerations: Considerations | None = None
    off_site: OffSite | None = None
    # A design method for which the state has no technical standard (§ 266-7B).
    other_technical_standard: Words = ""
    town: TownTerms = TownTerms()

    @model_validator(mode="after")
    def _names_each_point_once(self) -> Self:
        for name, count in Counter(point.name for point in self.discharge_points).items():
            if count > 1:
                raise ValueError(f'More than one discharge point is named "{name}".')
        return self

    @model_validator(mode="after")
    def _is_not_too_large(self) -> Self:
        models = [m for point in self.discharge_points for m in (point.pre, point.post) if m]
        for what, count, most in (
            ("catchments and ponds", sum(len(m.nodes) for m in models), MOST_PLAN_NODES),
            ("ponds", sum(len(m.ponds) for m in models), MOST_PLAN_PONDS),
        ):
            if count > most:
                raise ValueError(
                    f"The plan's models have {count:,} {what} in all, and the limit is {most:,}. "
                    "Combine some, or give stated peaks alone."
                )
        return self
