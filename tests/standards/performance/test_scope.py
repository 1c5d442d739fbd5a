"""Exemptions, and the Town's terms, that reach across standards."""

import pytest

from tests.standards.performance.plans import EXPLAINED, REDEVELOPED, REPLACES, finding, status

EXEMPTIBLE = ["peak", "infiltration", "protective_area"]
ROAD = {"transportation_swales": True}
REGIONAL = {
    "facility": "Mill Pond",
    "serves": ["tss"],
    "in_approved_system_plan": True,
    "in_place": True,
    "adequately_sized": True,
    "maintained_by": "The sanitary district",
}


@pytest.mark.parametrize("standard", EXEMPTIBLE)
@pytest.mark.parametrize(
    ("areas", "expected"),
    [
        ({"site_ac": 5, "disturbed_ac": 5}, "missing"),
        ({"site_ac": 5, "disturbed_ac": 4.99}, "needs_decision"),
        ({"site_ac": 4.99, "disturbed_ac": 4.99}, "exempt"),
        ({"site_ac": 4, "disturbed_ac": 4, "common_plan_ac": 9}, "needs_decision"),
    ],
)
def test_infill_is_exempt_when_both_its_areas_are_under_five_acres(standard, areas, expected):
    site = {"development": "infill", "impervious_ac": 2, "connected_impervious_ac": 2} | areas
    assert status(standard, site) == expected


def test_a_plan_that_passes_either_way_needs_no_decision():
    site = {"development": "infill", "disturbed_ac": 4}
    assert status("infiltration", site, infiltration={"post_pct_of_pre": 90}) == "met"


@pytest.mark.parametrize(
    ("standard", "kept"),
    [
        ("peak", {"peak_control": True}),
        ("infiltration", {"infiltration_pct": 60}),
        ("protective_area", {"protective_areas": True}),
    ],
)
def test_redevelopment_keeps_what_bound_the_older_development(standard, kept):
    assert status(standard, REPLACES) == "needs_decision"
    assert status(standard, REPLACES, town={"older_standard": {}}) == "exempt"
    assert status(standard, REPLACES, town={"older_standard": kept}) == "missing"


def test_missing_the_40_percent_does_not_wait_for_the_older_standard():
    assert status("tss", REPLACES, tss={"reduction_pct": 39}) == "not_met"


@pytest.mark.parametrize("terms", ["older_standard", "stricter"])
@pytest.mark.parametrize(("pct", "required"), [(20, 40), (80, 80)])
def test_the_towns_terms_only_tighten(terms, pct, required):
    found = finding("tss", REDEVELOPED, tss={"reduction_pct": 39}, town={terms: {"tss_pct": pct}})
    assert (found.status, found.required) == ("not_met", required)


@pytest.mark.parametrize(("area_sf", "expected"), [(0, "not_met"), (8712, "needs_decision")])
def test_the_area_cap_does_not_settle_a_stricter_volume(area_sf, expected):
    part = {"post_pct_of_pre": 80, "effective_area_sf": area_sf}
    found = finding("infiltration", infiltration=part, town={"stricter": {"infiltration_pct": 85}})
    assert (found.status, found.required) == (expected, 85)


@pytest.mark.parametrize("fault", ["not_vegetated", "departs_from_technical_standard"])
@pytest.mark.parametrize("standard", ["tss", "peak", "infiltration"])
def test_swales_that_do_not_qualify_exempt_nothing(standard, fault):
    assert status("swales", ROAD, swales={fault: True}) == "not_met"
    assert status(standard, ROAD, swales={fault: True}) == "missing"
    assert status(standard, ROAD, swales={fault: True, **EXPLAINED}) == "needs_decision"


def test_swales_leave_protective_areas_in_force():
    assert status("protective_area", ROAD) == "missing"


@pytest.mark.parametrize(
    ("traffic", "water", "expected"),
    [
        (2500, "impaired", "met"),
        (2501, "impaired", "needs_decision"),
        (2501, "other", "met"),
        (2501, None, "missing"),
        (None, "targeted", "missing"),
    ],
)
def test_the_town_may_ask_more_of_a_busy_road_by_a_sensitive_water(traffic, water, expected):
    swales = {"daily_traffic": traffic, "first_water": water}
    assert status("swales", ROAD, swales=swales) == expected


def test_an_off_site_facility_puts_the_standards_it_serves_before_the_town():
    statuses = [status(name, off_site=REGIONAL) for name in ("off_site", "tss", "peak")]
    assert statuses == ["needs_decision", "needs_decision", "missing"]


@pytest.mark.parametrize("condition", ["in_approved_system_plan", "in_place", "adequately_sized"])
def test_an_off_site_facility_must_meet_every_condition(condition):
    parts = {"off_site": REGIONAL | {condition: False}, "tss": {"reduction_pct": 0}}
    assert status("off_site", **parts) == status("tss", **parts) == "not_met"
