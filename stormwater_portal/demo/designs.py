"""Invented engineering, scaled to each project: a sound design, and three faulty ones."""

import math
from enum import Enum, auto
from typing import Any

from standards.hydrology import engine
from standards.hydrology.model import Model
from standards.profile import Rainfall


class Design(Enum):
    SOUND = auto()
    SMALL_POND = auto()
    INFLATED_CURVE_NUMBER = auto()
    DIRTY_RUNOFF = auto()


def plan(design: Design, area_ac: float, rainfall: Rainfall) -> dict[str, Any]:
    dirty = design is Design.DIRTY_RUNOFF
    pipe_cfs = round(2.4 * area_ac, 1)
    return {
        "tss": {"reduction_pct": 61 if dirty else 83.4, "model": "WinSLAMM"},
        "discharge_points": [_outlet(design, area_ac, rainfall)],
        "conveyance": {
            "conduits": [
                {
                    "name": "Main pipe",
                    "kind": "pipe",
                    "flow_cfs": pipe_cfs,
                    "capacity_cfs": round(1.3 * pipe_cfs, 1),
                }
            ],
            "ponding": [],
            "flow_path_reaches_structures": False,
        },
        "infiltration": {
            "post_pct_of_pre": 92,
            "effective_area_sf": round(400 * area_ac),
            "soil_rate_in_hr": 1.6,
            "practices": [
                {"name": "Rain garden", "source_area": "roof_surface", "separation_ft": 6}
            ],
        },
        "waters": [{"name": "Fable Creek", "kind": "stream", "impervious_distance_ft": 140}],
        "fueling": {"has_areas": dirty},
        "considerations": {
            "natural_features_preserved": True,
            "emergency_overland_flow": True,
            "adjoining_flow_paths_kept": True,
        },
    }


def _outlet(design: Design, area_ac: float, rainfall: Rainfall) -> dict[str, Any]:
    field: dict[str, Any] = {"area_ac": area_ac, "land": "cropland", "soil": "C", "cn": 78}
    if design is Design.INFLATED_CURVE_NUMBER:
        field |= {"land": "woodland", "soil": "B"}
    pre = {"catchments": [{"name": "Existing field", "covers": [field], "tc_min": 30}]}

    paved_ac, edge_ac = round(0.55 * area_ac, 2), round(0.1 * area_ac, 2)
    lawn = {"cover": "Lawn or pasture, good", "soil": "C"}
    covers = [
        {"area_ac": paved_ac, "cover": "Roof or pavement", "soil": "C"},
        {"area_ac": round(area_ac - paved_ac - edge_ac, 2), **lawn},
    ]
    post = {
        "catchments": [
            {"name": "Buildings and lot", "covers": covers, "tc_min": 10, "to": "Pond A"},
            {"name": "Edge lawn", "covers": [{"area_ac": edge_ac, **lawn}], "tc_min": 12},
        ],
        "ponds": [_pond(area_ac, small=design is Design.SMALL_POND)],
    }
    stated = [
        {"years": storm.years, "pre_cfs": before, "post_cfs": after}
        for storm, before, after in zip(
            rainfall.storms, _peaks(pre, rainfall), _peaks(post, rainfall), strict=True
        )
    ]
    return {"name": "East culvert", "pre": pre, "post": post, "stated_peaks": stated}


def _pond(area_ac: float, *, small: bool) -> dict[str, Any]:
    surface_sf = (650 if small else 1_900) * area_ac
    return {
        "name": "Pond A",
        "stage_area": [
            [700 + rise, round(surface_sf * (1 + 0.15 * rise), -1)] for rise in (0, 2, 4, 7)
        ],
        "outlets": [
            {
                "type": "orifice",
                "invert_ft": 700,
                "diameter_in": round(1.5 * math.sqrt(area_ac), 1),
            },
            {
                "type": "weir",
                "crest_ft": 702,
                "length_ft": round((0.5 if small else 0.15) * area_ac, 1),
            },
        ],
    }


def _peaks(model: dict[str, Any], rainfall: Rainfall) -> list[float]:
    """What the engineer's own program printed: close to ours, on the engineer's own numbers."""
    storms = engine.run(
        Model.model_validate(model),
        distribution=rainfall.distribution,
        rain_in=rainfall.depths_in,
        sheet_flow_rain_in=rainfall.sheet_flow_depth_in,
    )
    return [round(0.98 * storm.peak_cfs, 1) for storm in storms]
