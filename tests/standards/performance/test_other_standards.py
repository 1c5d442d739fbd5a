import pytest

from tests.standards.performance.plans import EXPLAINED, REDEVELOPED, finding, status

CLEAR = {"conduits": [], "ponding": [], "flow_path_reaches_structures": False}
OBSERVED = dict.fromkeys(
    ["natural_features_preserved", "emergency_overland_flow", "adjoining_flow_paths_kept"], True
)


@pytest.mark.parametrize(("pct", "expected"), [(40, "met"), (39.99999, "not_met")])
def test_redevelopment_removes_40_percent_of_the_load_from_parking_and_roads(pct, expected):
    found = finding("tss", REDEVELOPED, tss={"reduction_pct": pct})
    assert found.status == expected
    assert f"{pct}% of the suspended solids from parking areas and roads" in found.reason
    assert "not recomputed" in found.notes[0]


@pytest.mark.parametrize(("accounted", "expected"), [(True, "met"), (False, "not_met")])
def test_off_site_drainage_must_be_allowed_for(accounted, expected):
    part = {"reduction_pct": 85, "off_site_ac": 2, "off_site_accounted": accounted}
    assert status("tss", tss=part) == expected


def test_a_changed_explanation_changes_the_finding():
    one, other = (finding("tss", tss={"reduction_pct": 70, "mep_explanation": w}) for w in "AB")
    assert one.checks[0].provided != other.checks[0].provided


def test_a_blank_explanation_is_none():
    assert status("tss", tss={"reduction_pct": 70, "mep_explanation": " \n"}) == "not_met"


@pytest.mark.parametrize(("kind", "storm"), [("pipe", "10-year"), ("channel", "25-year")])
@pytest.mark.parametrize(("flow_cfs", "expected"), [(7.3, "met"), (7.31, "not_met")])
def test_a_conduit_contains_its_storm_even_on_an_exempt_site(kind, storm, flow_cfs, expected):
    conduit = {"name": "P-4", "kind": kind, "flow_cfs": flow_cfs, "capacity_cfs": 7.3}
    found = finding("conveyance", REDEVELOPED, conveyance=CLEAR | {"conduits": [conduit]})
    assert found.status == expected
    assert f"“P-4” must carry the {storm} peak of {flow_cfs} cfs" in found.checks[0].reason


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "met"),
        ({"edge_depth_in": 12.1}, "not_met"),
        ({"crown_depth_in": 6.1}, "not_met"),
        ({"leaves_right_of_way": True}, "not_met"),
    ],
)
def test_street_ponding_meets_both_depths_within_the_right_of_way(changes, expected):
    place = {"name": "Elm Court", "edge_depth_in": 12, "crown_depth_in": 6} | changes
    assert status("conveyance", conveyance=CLEAR | {"ponding": [place]}) == expected


def test_the_overland_flow_path_must_miss_structures():
    assert (
        status("conveyance", conveyance=CLEAR | {"flow_path_reaches_structures": True}) == "not_met"
    )


@pytest.mark.parametrize("unsaid", CLEAR)
def test_silence_about_conveyance_is_missing(unsaid):
    assert status("conveyance", conveyance=CLEAR | {unsaid: None}) == "missing"


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (None, "missing"),
        ({}, "exempt"),
        ({"has_areas": True, "no_visible_sheen": True}, "missing"),
        ({"has_areas": True, "practices": "Canopy"}, "not_met"),
        ({"has_areas": True, "practices": "Canopy", **EXPLAINED}, "needs_decision"),
        ({"has_areas": True, "practices": "Canopy", "no_visible_sheen": True}, "met"),
    ],
)
def test_fueling_areas_leave_no_sheen(part, expected):
    assert status("fueling", fueling=part) == expected


def test_a_plan_that_infiltrates_fueling_runoff_has_a_fueling_area():
    part = {"practices": [{"source_area": "fueling"}]}
    assert status("fueling", fueling={}, infiltration=part) == "missing"


@pytest.mark.parametrize("key", OBSERVED)
@pytest.mark.parametrize(
    ("answer", "expected"), [(True, "met"), (False, "not_met"), (None, "missing")]
)
def test_each_general_consideration_must_be_observed(key, answer, expected):
    assert status("considerations", considerations=OBSERVED | {key: answer}) == expected


@pytest.mark.parametrize(
    ("approved", "expected"),
    [("", "needs_decision"), ("asce 45", "met"), ("ASCE 77", "needs_decision")],
)
def test_another_technical_standard_needs_its_own_approval(approved, expected):
    town = {"approved_technical_standard": approved}
    assert status("technical_standard", other_technical_standard="ASCE 45", town=town) == expected


def test_a_requirement_in_words_is_for_the_town_to_judge():
    found = finding("additional", town={"stricter": {"other": "Remove 60% of phosphorus."}})
    assert (found.status, "phosphorus" in found.reason) == ("needs_decision", True)
