import pytest

from tests.standards.performance.plans import EXPLAINED, REDEVELOPED, finding, status

SHORT = {"post_pct_of_pre": 10}
SOUND = {
    "name": "Basin",
    "source_area": "other",
    "separation_ft": 5,
    "filtering_layer": True,
    "pretreatment": True,
}


def siting(site=None, **changes):
    part = {"practices": [SOUND | changes], **EXPLAINED}
    return status("infiltration_siting", site, infiltration=part)


@pytest.mark.parametrize(
    ("connected_ac", "pct"), [(1.32, 90), (1.3201, 75), (2.64, 75), (2.6401, 60)]
)
def test_a_tier_includes_its_upper_limit(connected_ac, pct):
    site = {"disturbed_ac": 3.3, "impervious_ac": 3, "connected_impervious_ac": connected_ac}
    found = finding("infiltration", site)
    assert (found.status, found.required) == ("missing", pct)


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ({"post_pct_of_pre": 75}, "met"),
        ({"post_pct_of_pre": 74.99}, "not_met"),
        ({"post_pct_of_pre": 74.99, **EXPLAINED}, "needs_decision"),
        ({"post_pct_of_pre": 74.9, "alternate_use_pct": 0.1}, "met"),
        ({"effective_area_sf": 8712}, "met"),
        ({"effective_area_sf": 8711}, "missing"),
    ],
)
def test_infiltration_is_met_by_volume_with_alternate_use_or_by_area(part, expected):
    assert status("infiltration", infiltration=part) == expected


@pytest.mark.parametrize(
    ("area_sf", "expected"),
    [(8711.9, "not_met"), (8712, "needs_decision"), (17423, "needs_decision"), (17424, "met")],
)
def test_a_cap_reached_only_for_the_disturbed_area_needs_a_decision(area_sf, expected):
    part = SHORT | {"effective_area_sf": area_sf}
    assert status("infiltration", {"site_ac": 20}, infiltration=part) == expected


@pytest.mark.parametrize(
    ("soil", "expected"),
    [
        ({"soil_rate_in_hr": 0.6}, "not_met"),
        ({"soil_rate_in_hr": 0.599}, "exempt"),
        ({"soil_rate_in_hr": 0}, "exempt"),
        ({"soil_texture": "Silty  Clay-Loam"}, "exempt"),
        ({"soil_texture": "silt loam"}, "not_met"),
        ({"soil_texture": "clay", "slow_soil_on_part_of_site": True}, "needs_decision"),
    ],
)
def test_slow_soil_makes_infiltration_optional(soil, expected):
    assert status("infiltration", infiltration=SHORT | soil) == expected


@pytest.mark.parametrize(
    ("sources", "parking_sf", "expected"),
    [
        (["commercial_parking"], 4999, "exempt"),
        (["commercial_parking"], 5000, "not_met"),
        (["commercial_parking"], None, "not_met"),
        (["commercial_road", "arterial_road"], None, "exempt"),
        (["commercial_road", "roof_surface"], None, "not_met"),
        (["commercial_road", "tier1_industrial"], None, "needs_decision"),
    ],
)
def test_a_site_of_only_optional_surfaces_need_not_infiltrate(sources, parking_sf, expected):
    part = SHORT | {"only_source_areas": sources, "parking_and_access_sf": parking_sf}
    small = {"impervious_ac": 0.11, "connected_impervious_ac": 0.11, "designated_by_town": True}
    assert status("infiltration", small, infiltration=part) == expected


def test_a_small_parking_lot_does_not_exempt_acres_of_other_impervious_surface():
    part = SHORT | {"only_source_areas": ["commercial_parking"], "parking_and_access_sf": 4999}
    assert status("infiltration", infiltration=part) == "needs_decision"


@pytest.mark.parametrize(
    ("source", "least_ft"),
    [
        ("commercial_parking", 5),
        ("commercial_road", 5),
        ("arterial_road", 5),
        ("other", 3),
        ("roof_subsurface", 1),
    ],
)
def test_table_3_sets_the_separation_and_the_soil(source, least_ft):
    assert siting(source_area=source, separation_ft=least_ft) == "met"
    assert siting(source_area=source, separation_ft=least_ft - 0.01) == "not_met"
    assert siting(source_area=source, separation_ft=None) == "missing"
    assert siting(source_area=source, filtering_layer=False) == "not_met"


def test_a_roof_that_drains_to_the_surface_needs_no_separation():
    assert siting(source_area="roof_surface", separation_ft=None, filtering_layer=False) == "met"


@pytest.mark.parametrize(
    ("key", "limit_ft"),
    [
        ("community_well_ft", 400),
        ("upgradient_of_conduit_ft", 1000),
        ("downgradient_of_conduit_ft", 100),
    ],
)
def test_a_practice_exactly_on_a_setback_is_within_it(key, limit_ft):
    assert [siting(**{key: ft}) for ft in (0, limit_ft, limit_ft + 0.1)] == [
        "not_met",
        "not_met",
        "met",
    ]


def test_the_private_well_setback_spares_homes_without_a_regional_device():
    near, homes = (
        {"private_well_ft": 99, "private_well_required_ft": 100},
        {"activity": "subdivision"},
    )
    assert siting(**near) == siting(homes, regional=True, **near) == "not_met"
    assert siting(homes, **near) == siting(**near | {"private_well_ft": 100}) == "met"
    assert siting(private_well_ft=99) == "missing"


@pytest.mark.parametrize(
    "source", ["tier1_industrial", "tier2_storage", "fueling", "tier1_roof", "fueling_roof"]
)
def test_prohibited_runoff_needs_a_groundwater_showing_or_for_roofs_concurrence(source):
    assert siting(source_area=source) == "not_met"
    assert siting(source_area=source, groundwater_standards_shown=True) == "needs_decision"
    concurred = siting(source_area=source, roof_concurrence=True)
    assert concurred == ("met" if source.endswith("roof") else "not_met")


def test_commercial_parking_and_roads_need_pretreatment():
    sources = ["commercial_parking", "commercial_road", "arterial_road"]
    assert [siting(source_area=s, pretreatment=False) for s in sources] == [
        "not_met",
        "not_met",
        "met",
    ]


def test_contaminated_soil_bars_a_practice_even_on_an_exempt_site():
    assert siting(REDEVELOPED, contaminated_soil=True) == "not_met"


def test_an_infiltration_area_must_be_described_as_practices():
    assert status("infiltration_siting", infiltration={"effective_area_sf": 1}) == "missing"
    assert status("infiltration_siting", infiltration={"effective_area_sf": 0}) == "exempt"
    assert status("infiltration_siting", REDEVELOPED) == "exempt"
