"""The figures and tables of the performance standards (§ 266-8)."""

from __future__ import annotations

from decimal import Decimal
from typing import Any, Self, get_args

from pydantic import Field, model_validator

from standards.hydrology.model import Land, Soil
from standards.plan import FirstWater, SourceArea, WaterExemption, WaterKind
from standards.profile.base import Provision, Table
from standards.site import Activity, Development


class Heading(Table):
    title: str
    section: str


class Limit(Table):
    """One figure, in the unit that its key names."""

    value: Decimal = Field(ge=0)
    section: str


class Exemptible(Heading):
    redevelopment_section: str
    infill_under_ac: Limit


class TssTable(Heading):
    reduction_pct: dict[Development, Limit]
    off_site_section: str


class PeakTable(Exemptible):
    curve_numbers: dict[Land, dict[Soil, int]]
    curve_number_table: str
    rivers: list[str]
    river_section: str
    close_call_pct: Decimal
    left_out_area_pct: Decimal
    stated_tolerance_pct: Decimal
    type_ii_tolerance_pct: Decimal
    type_ii_tc_under_min: float


class ConveyanceTable(Heading):
    pipe_years: Limit
    channel_years: Limit
    edge_depth_in: Limit
    crown_depth_in: Limit
    flow_path_years: Limit


class Tier(Heading):
    connected_up_to_pct: Decimal | None = None
    volume_pct: Decimal
    area_cap_pct: Decimal


class Source(Table):
    """A surface whose runoff is infiltrated. A section is given only where its rule applies."""

    title: str
    separation_ft: Decimal | None = None
    soil: str = ""
    pretreatment: bool = False
    prohibited_by: str = ""
    allowed_with_concurrence: bool = False
    optional_by: str = ""
    optional_under_sf: Decimal | None = None


class InfiltrationTable(Exemptible):
    tiers: list[Tier] = Field(min_length=1)
    slow_under_in_hr: Limit
    slow_textures: list[str]
    texture_section: str
    restricted_section: str


class SitingTable(Heading):
    sources: dict[SourceArea, Source]
    upgradient_ft: Limit
    downgradient_ft: Limit
    community_well_ft: Limit
    private_well_section: str
    private_well_activities: list[Activity]
    contamination_section: str
    separation_section: str
    pretreatment_section: str


class Width(Heading):
    """With `pct_of_average_width`, `width_ft` is the least that it can be."""

    width_ft: Decimal
    pct_of_average_width: Decimal | None = None
    most_ft: Decimal | None = None
    drainage_over_ac: Decimal | None = None


class WaterRelief(Provision):
    only_for: list[WaterKind] = []
    removes_area: bool = False


class ProtectiveTable(Exemptible):
    widths: dict[WaterKind, Width]
    exemptions: dict[WaterExemption, WaterRelief]
    contiguous_section: str
    cover_pct: Limit


class SwalesTable(Heading):
    vegetation: Provision
    design: Provision
    daily_traffic_over: Limit
    sensitive_waters: dict[FirstWater, str]


class ConsiderationsTable(Heading):
    natural_features_preserved: Provision
    emergency_overland_flow: Provision
    adjoining_flow_paths_kept: Provision


class OffSiteTable(Heading):
    in_approved_system_plan: Provision
    in_place: Provision
    adequately_sized: Provision
    maintained_by: Provision


class Performance(Table):
    """The performance standards (§ 266-8), each under the name of its finding."""

    tss: TssTable
    peak: PeakTable
    conveyance: ConveyanceTable
    infiltration: InfiltrationTable
    infiltration_siting: SitingTable
    protective_area: ProtectiveTable
    fueling: Heading
    considerations: ConsiderationsTable
    swales: SwalesTable
    off_site: OffSiteTable
    technical_standard: Heading
    additional: Heading

    @model_validator(mode="after")
    def _every_row(self) -> Self:
        tables: list[tuple[str, Any, Any]] = [
            ("tss.reduction_pct", self.tss.reduction_pct, Development),
            ("infiltration_siting.sources", self.infiltration_siting.sources, get_args(SourceArea)),
            ("protective_area.widths", self.protective_area.widths, get_args(WaterKind)),
            *(("peak.curve_numbers", r, get_args(Soil)) for r in self.peak.curve_numbers.values()),
        ]
        for name, rows, keys in tables:
            if missing := set(keys) - set(rows):
                raise ValueError(f"its {name} has no row for {', '.join(sorted(missing))}")
        *bounded, last = (tier.connected_up_to_pct for tier in self.infiltration.tiers)
        if last is not None or bounded != sorted(filter(None, bounded)):
            raise ValueError("its infiltration.tiers must rise, and only the last has no limit")
        return self
