"""A plan for the four-acre warehouse of `tests.builders`, that meets every standard."""

from copy import deepcopy

from permits.applications import drafting
from permits.applications.actions import filing
from tests import builders

POINT = {
    "name": "Outlet",
    "pre": {
        "catchments": [
            {
                "name": "Field",
                "covers": [{"area_ac": 4, "land": "cropland", "soil": "C"}],
                "tc_min": 30,
            }
        ]
    },
    "post": {
        "catchments": [
            {"name": "Lot", "covers": [{"area_ac": 4, "cn": 90}], "tc_min": 10, "to": "Pond"}
        ],
        "ponds": [
            {
                "name": "Pond",
                "stage_area": [[700, 9000], [706, 16000]],
                "outlets": [
                    {"type": "orifice", "invert_ft": 700, "diameter_in": 4},
                    {"type": "weir", "crest_ft": 702.5, "length_ft": 1},
                ],
            }
        ],
    },
}
SOUND = {
    "tss": {"reduction_pct": 82},
    "discharge_points": [POINT],
    "conveyance": {"conduits": [], "ponding": [], "flow_path_reaches_structures": False},
    "infiltration": {
        "post_pct_of_pre": 80,
        "effective_area_sf": 2000,
        "practices": [{"source_area": "roof_surface"}],
    },
    "waters": [],
    "fueling": {},
    "considerations": {
        "natural_features_preserved": True,
        "emergency_overland_flow": True,
        "adjoining_flow_paths_kept": True,
    },
}


def with_small_pond():
    plan = deepcopy(SOUND)
    pond = plan["discharge_points"][0]["post"]["ponds"][0]
    pond["stage_area"], pond["outlets"][1]["length_ft"] = [[700, 1500], [706, 4000]], 6
    return plan


def set_plan(application, user, plan):
    with drafting.editing(application, user) as copy:
        copy.plan = plan


def under_review(applicant, clerk, plan=SOUND, **answers):
    application = builders.draft(applicant, **answers)
    set_plan(application, applicant, plan)
    filing.file_application(application, applicant)
    builders.pay(application, clerk)
    return application
