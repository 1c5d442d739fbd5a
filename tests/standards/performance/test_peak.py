import pytest

from standards.performance import check
from tests.standards.law import LAW
from tests.standards.performance.plans import (
    EXPLAINED,
    REDEVELOPED,
    finding,
    model,
    plan,
    point,
    stated,
)


def peak(*points, **parts):
    return finding("peak", discharge_points=points, **parts)


def report(*points, site=None, **parts):
    return check(plan(site, discharge_points=points, **parts), LAW)


@pytest.mark.parametrize(
    ("post_ac", "expected"),
    [(10, "met"), (10.01, "needs_decision"), (10.49, "needs_decision"), (10.51, "not_met")],
)
def test_an_excess_of_up_to_five_percent_is_a_close_call(post_ac, expected):
    assert peak(point(post_ac)).status == expected


@pytest.mark.parametrize(
    ("post_ac", "stated_post_cfs", "expected"),
    [(9, 5, "met"), (9, 6, "needs_decision"), (12, 5, "needs_decision"), (12, 6, "not_met")],
)
def test_stated_and_recomputed_verdicts_must_agree(post_ac, stated_post_cfs, expected):
    assert peak(point(post_ac, stated_peaks=stated(5, stated_post_cfs))).status == expected


@pytest.mark.parametrize(
    ("land", "numbers"),
    [
        ("woodland", (30, 55, 70, 77)),
        ("grassland", (39, 61, 71, 78)),
        ("cropland", (55, 69, 78, 83)),
    ],
)
def test_table_2_gives_the_predevelopment_curve_number(land, numbers):
    for soil, number in zip("ABCD", numbers, strict=True):
        (ran,) = report(point(pre=model(land=land, soil=soil))).points
        assert ran.pre.catchments[0].covers[0].cn == number


@pytest.mark.parametrize("inflated", [{"cn": 79}, {"cover": "Lawn or pasture, poor"}])
def test_a_failure_after_an_inflated_curve_number_is_replaced_is_not_met(inflated):
    pre = model(land="woodland", soil="B", **inflated)
    found = peak(point(pre=pre, stated_peaks=stated(5, 5)))
    assert found.status == "not_met"
    assert "79" in found.notes[0]
    assert "replaced by 55" in found.notes[0]
    assert "replaced by 55" in found.reason
    assert found.further_notes == list(found.notes[1:])


def test_a_lower_curve_number_stands():
    found = peak(point(pre=model(land="cropland", soil="C", cn=70)))
    assert (found.status, found.notes) == ("not_met", ())


@pytest.mark.parametrize("land", ["existing_impervious", "off_site", None])
def test_other_land_keeps_its_number_and_is_flagged(land):
    found = peak(point(pre=model(land=land, cn=98)))
    assert found.status == "met"
    assert "keeps its curve number of 98" in found.notes[0]


@pytest.mark.parametrize(
    "changes",
    [
        {"pre": model(land="woodland", cn=90)},
        {"pre": model(land="off_site", soil="B")},
        {"post": model(land="woodland", soil="B"), "stated_peaks": stated(5, 5)},
        {"post": None},
    ],
)
def test_a_model_that_cannot_be_run_is_missing(changes):
    found = peak(point(**changes))
    assert found.status == "missing"
    assert "East" in found.reason


def test_no_explanation_excuses_a_pond_that_overtops_its_table():
    outlet = {"type": "orifice", "invert_ft": 700, "diameter_in": 2}
    post = model(cn=90) | {
        "ponds": [{"name": "Puddle", "stage_area": [[700, 100], [701, 100]], "outlets": [outlet]}]
    }
    post["catchments"][0]["to"] = "Puddle"
    found = peak(point(post=post, stated_peaks=stated(5, 1), **EXPLAINED))
    assert found.status == "not_met"
    assert "Puddle" in found.reason


def test_an_explained_excess_needs_a_decision():
    assert peak(point(12, **EXPLAINED)).status == "needs_decision"


@pytest.mark.parametrize(
    ("river", "expected"),
    [
        ("Sheboygan River", "exempt"),
        (" the  MULLET river", "exempt"),
        ("Lake Michigan", "not_met"),
        ("Ditch to the Onion River", "not_met"),
    ],
)
def test_only_the_three_rivers_exempt_a_point(river, expected):
    assert peak(point(12, direct_to=river)).status == expected


def test_the_river_exemption_is_judged_for_each_point():
    ran = report(point(12, name="West", direct_to="Onion River"), point(12))
    assert "West" not in ran.finding("peak").reason
    assert [p.storms[0].status for p in ran.points] == ["exempt", "not_met"]


def test_an_exempt_site_still_shows_its_peaks():
    (ran,) = report(point(12), site=REDEVELOPED).points
    assert all(s.status == "exempt" and s.post.peak_cfs > s.pre.peak_cfs for s in ran.storms)


@pytest.mark.parametrize(("post_cfs", "expected"), [(5, "met"), (5.01, "not_met")])
def test_stated_peaks_alone_are_judged_as_stated_and_say_so(post_cfs, expected):
    found = peak({"name": "East", "stated_peaks": stated(5, post_cfs)})
    assert found.status == expected
    assert found.reason.count("not recomputed") == 1


def test_stated_peaks_must_cover_every_storm():
    found = peak({"name": "East", "stated_peaks": stated(5, 4, years=(1, 2, 10))})
    assert (found.status, "100-year" in found.reason) == ("missing", True)


def test_a_models_own_storms_are_flagged_and_not_used():
    ran = report(point(post=model(cn=78) | {"distribution": "MSE3", "rain_in": [2.23, 5]}))
    assert [storm.rain_in for storm in ran.points[0].storms] == [2.23, 2.57, 3.81, 6.48]
    distribution, depth = ran.finding("peak").notes
    assert "MSE3" in distribution
    assert "5 in" in depth


def test_the_town_may_allow_other_storms():
    town = {"storms": {"distribution": "TypeII", "rain_in": [2.2, 2.5, 3.7, 5.1]}}
    (ran,) = report(point(), town=town).points
    assert (ran.distribution, ran.storms[-1].post.rain_in) == ("TypeII", 5.1)


@pytest.mark.parametrize("rain_in", [[], [2, 3], [4, 3, 2, 1], [1, 2, 3, 1e300]])
def test_allowed_storms_that_cannot_be_used_are_missing(rain_in):
    town = {"storms": {"distribution": "TypeII", "rain_in": rain_in}}
    assert peak(point(), town=town).status == "missing"


@pytest.mark.parametrize(
    ("distribution", "tc_min", "ratio", "flagged"),
    [
        ("MSE4", 9, 1.09, False),
        ("MSE4", 9, 0.89, True),
        ("TypeII", 9, 1.14, False),
        ("TypeII", 9, 1.16, True),
        ("TypeII", 10, 1.14, True),
    ],
)
def test_a_stated_peak_beyond_the_tolerance_is_flagged(distribution, tc_min, ratio, flagged):
    town = {"storms": {"distribution": distribution, "rain_in": [2, 3, 4, 5]}}
    same = point(post=model(tc_min=tc_min, cn=78))
    storm = report(same, town=town).points[0].storms[-1]
    same["stated_peaks"] = stated(storm.pre.peak_cfs, storm.post.peak_cfs * ratio, years=[100])
    assert any("differs" in note for note in peak(same, town=town).notes) == flagged


def test_land_left_out_of_a_model_is_flagged():
    between, against_site = peak(point(8)).notes
    assert "10 ac before development and 8 ac after" in between
    assert "disturbs 10 acres" in against_site


@pytest.mark.parametrize(("post_cfs", "expected"), [(0.21, "met"), (0.211, "not_met")])
def test_a_stricter_share_binds_even_a_river_discharge(post_cfs, expected):
    east = {"name": "East", "stated_peaks": stated(0.3, post_cfs), "direct_to": "Onion River"}
    assert peak(east, town={"stricter": {"peak_pct_of_pre": 70}}).status == expected


@pytest.mark.parametrize(("cn", "expected"), [(83, "met"), (84, "needs_decision"), (98, "met")])
def test_leaving_out_the_kind_of_land_is_no_way_around_table_2(cn, expected):
    pre = {"catchments": [{"name": "Field", "covers": [{"area_ac": 10, "cn": cn}], "tc_min": 10}]}
    assert peak(point(pre=pre)).status == expected


@pytest.mark.parametrize(("post_ac", "expected"), [(9, "met"), (8.9, "needs_decision")])
def test_a_model_cannot_pass_by_leaving_land_out(post_ac, expected):
    assert peak(point(post_ac)).status == expected
