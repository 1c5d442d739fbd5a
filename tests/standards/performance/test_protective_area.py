import pytest

from tests.standards.performance.plans import EXPLAINED, REDEVELOPED, finding, point


def water(kind, distance_ft, **more):
    return {"kind": kind, "impervious_distance_ft": distance_ft, **more}


def judged(*waters, **parts):
    found = finding("protective_area", waters=waters, **parts)
    return found.status, found.required


@pytest.mark.parametrize(
    ("kind", "more", "width_ft"),
    [
        ("outstanding_resource", {}, 75),
        ("exceptional_resource", {}, 75),
        ("stream", {}, 50),
        ("lake", {}, 50),
        ("wetland", {}, 50),
        ("highly_susceptible_wetland", {}, 75),
        ("less_susceptible_wetland", {"average_width_ft": 99}, 10),
        ("less_susceptible_wetland", {"average_width_ft": 170}, 17),
        ("less_susceptible_wetland", {"average_width_ft": 301}, 30),
        ("flow_channel", {"drainage_ac": 130.01}, 10),
    ],
)
def test_impervious_surface_may_reach_the_edge_of_each_width(kind, more, width_ft):
    assert judged(water(kind, width_ft, **more)) == ("met", width_ft)
    assert judged(water(kind, width_ft - 0.01, **more)) == ("not_met", width_ft)
    assert judged(water(kind, 0, **more, **EXPLAINED)) == ("needs_decision", width_ft)
    assert judged(water(kind, None, **more)) == ("missing", width_ft)


@pytest.mark.parametrize(
    ("kind", "distance_ft", "expected"),
    [
        ("less_susceptible_wetland", 9, "not_met"),
        ("less_susceptible_wetland", 10, "missing"),
        ("less_susceptible_wetland", 30, "met"),
        ("flow_channel", 9, "missing"),
        ("flow_channel", 10, "met"),
    ],
)
def test_an_unstated_size_is_asked_for_only_where_it_matters(kind, distance_ft, expected):
    assert judged(water(kind, distance_ft)) == (expected, None)


def test_contiguous_waters_take_the_greatest_width():
    fen = water("highly_susceptible_wetland", 80, contiguous_group="North")
    assert judged(fen, water("stream", 60)) == ("met", 75)
    stream = water("stream", 60, contiguous_group="north")
    assert judged(fen, stream) == ("not_met", 75)
    assert judged(fen | {"exemption": "filled_wetland"}, stream) == ("met", 50)


@pytest.mark.parametrize(
    ("cover_pct", "expected"), [(70, "met"), (69.9, "not_met"), (None, "missing")]
)
def test_disturbed_ground_needs_70_percent_cover(cover_pct, expected):
    lake = water("lake", 50, disturbs_protective_area=True, cover_pct=cover_pct)
    assert judged(lake) == (expected, 50)


@pytest.mark.parametrize(
    ("kind", "exemption", "expected"),
    [
        ("stream", "enclosed", "exempt"),
        ("lake", "enclosed", "not_met"),
        ("wetland", "filled_wetland", "exempt"),
        ("stream", "filled_wetland", "not_met"),
        ("stream", "crossing", "exempt"),
        ("lake", "shoreland_structure", "exempt"),
    ],
)
def test_an_exemption_covers_only_the_waters_that_it_names(kind, exemption, expected):
    assert judged(water(kind, 0, exemption=exemption))[0] == expected


def test_treated_runoff_is_exempt_once_solids_and_peaks_are_met_but_for_bank_cover():
    stream = water("stream", 5, exemption="treated_runoff")
    treated = {"tss": {"reduction_pct": 80}, "discharge_points": [point()]}
    assert judged(stream)[0] == "needs_decision"
    assert judged(stream, **treated)[0] == "exempt"
    bare = stream | {"disturbs_protective_area": True, "cover_pct": 20}
    assert judged(bare, **treated)[0] == "needs_decision"


def test_a_site_with_no_waters_is_exempt():
    assert judged() == ("exempt", None)


def test_a_stricter_width_never_narrows_an_area_and_binds_an_exempt_site():
    town = {"stricter": {"protective_area_ft": 60}}
    assert judged(water("stream", 55), town=town) == ("not_met", 60)
    assert judged(water("outstanding_resource", 65), town=town) == ("not_met", 75)
    assert judged(water("outstanding_resource", 65), town=town, site=REDEVELOPED) == ("met", 60)
