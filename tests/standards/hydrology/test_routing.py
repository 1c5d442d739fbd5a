import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.standards.hydrology.drainage import catchment, orifice, pond, site, storm, v_notch, weir

# Ten acres at CN 85 shed 4.757 inches of a 6.48-inch storm, and peak at 59.975 cfs (WinTR-20).
RUNOFF_CF = 4.757 / 12 * 10 * 43_560
INFLOW_CFS = 59.975


def test_ninety_degree_v_notch_passes_two_and_a_half_times_head_to_the_five_halves():
    node = storm(site(pond(outlets=[v_notch()]))).nodes["Pond"]
    assert node.peak_cfs == pytest.approx(2.5 * (node.peak_elev_ft - 700) ** 2.5, rel=0.001)


def test_permanent_pool_holds_none_of_the_storm():
    wet = pond(stage_area=[[694, 7000], [700, 18000], [706, 34500]])
    assert storm(site(wet)).peak_cfs == pytest.approx(storm(site(pond())).peak_cfs, rel=0.001)


def test_permanent_pool_in_a_rating_holds_none_of_the_storm():
    wet = pond(rating=[[690, 0, 0], [700, 500_000, 0], [706, 650_000, 30]])
    dry = pond(rating=[[700, 0, 0], [706, 150_000, 30]])
    assert storm(site(wet)).peak_cfs == pytest.approx(storm(site(dry)).peak_cfs)


def test_pond_said_to_start_empty_fills_below_its_outlet():
    tank = pond(stage_area=[[690, 40_000], [706, 40_000]], start_elev_ft=690)
    node = storm(site(tank)).nodes["Pond"]
    assert node.peak_cfs == 0
    assert node.peak_elev_ft == pytest.approx(690 + RUNOFF_CF / 40_000, abs=0.02)


def test_pond_that_starts_above_its_outlet_discharges_without_rain():
    result = storm(site(pond(outlets=[weir(700, 2)], start_elev_ft=701), cn=30), 1)
    assert result.peak_cfs == pytest.approx(3.33 * 2, rel=0.001)


def test_infiltration_basin_starts_empty_and_its_water_leaves_the_model():
    basin = pond(rating=[[700, 0, 0, 2], [704, 200_000, 0, 2], [705, 260_000, 30, 2]])
    result = storm(site(basin))
    assert result.peak_cfs == 0
    assert result.nodes["Pond"].infiltrated_cf == pytest.approx(RUNOFF_CF, rel=0.005)


def test_only_a_ratings_discharge_flows_on():
    node = storm(site(pond(rating=[[700, 0, 0, 0], [706, 150_000, 30, 10]]))).nodes["Pond"]
    assert node.volume_cf == pytest.approx(0.75 * RUNOFF_CF, rel=0.005)
    assert node.peak_cfs == pytest.approx(5 * (node.peak_elev_ft - 700))


def test_pond_that_overtops_is_reported_at_its_top_and_passes_the_rest_on():
    result = storm(site(pond(stage_area=[[700, 500], [702, 900]])))
    assert result.overtopped == ["Pond"]
    assert result.nodes["Pond"].peak_elev_ft == 702
    assert result.peak_cfs == pytest.approx(INFLOW_CFS, rel=0.01)


def test_tiny_pond_with_a_large_outlet_passes_its_inflow_without_oscillating():
    result = storm(site(pond(stage_area=[[700, 1], [706, 1]], outlets=[weir(700, 500)])))
    assert not result.overtopped
    assert result.peak_cfs == pytest.approx(INFLOW_CFS, rel=0.01)
    assert result.peak_cfs <= result.nodes["Site"].peak_cfs
    assert np.all(result.flow_cfs[round(25 / result.step_h) :] < 1e-6)


def test_pond_that_overtops_days_after_the_storm_is_reported():
    # The upper pond lets down under 0.2 cfs, or 26,000 cubic feet by hour 48.
    upper = pond("Upper", rating=[[710, 0, 0], [716, 200_000, 0.2]], to="Lower")
    lower = pond("Lower", rating=[[700, 0, 0], [703, 60_000, 0.001]])
    assert storm(site(upper, lower)).overtopped == ["Lower"]


def test_order_in_which_ponds_are_listed_does_not_matter():
    data = site(pond("Upper", to="Lower"), pond("Lower"))
    assert storm(data | {"ponds": data["ponds"][::-1]}).peak_cfs == storm(data).peak_cfs


def test_longest_chain_allowed_can_be_run():
    chain = [pond(f"P{n}", rating=[[0, 0, 0], [9, 9, 99]], to=f"P{n + 1}") for n in range(499)]
    chain[-1]["to"] = None
    assert storm(site(*chain)).nodes["P498"].volume_cf == pytest.approx(RUNOFF_CF, rel=0.005)


elevations = st.floats(700, 706)
outlets = st.one_of(
    st.builds(orifice, elevations, st.floats(0.5, 96)),
    st.builds(weir, elevations, st.floats(0.1, 300)),
    st.builds(v_notch, elevations, st.floats(5, 170)),
)
sizes = st.floats(0, 6).map(lambda power: 10**power)
flows = st.floats(0, 50)


@st.composite
def ponds(draw, name, below):
    fields = {"to": draw(st.sampled_from([None, *below]))}
    if draw(st.booleans()):
        size, discharge, soak = draw(sizes), draw(flows), draw(flows)
        rows = [[700, 0, 0, soak], [702, size, 0, soak], [706, 4 * size, 0.1 + discharge, soak]]
        return pond(name, rating=rows, **fields)
    stage_area = [[700, draw(st.just(0) | sizes)], [703, draw(sizes)], [706, draw(sizes)]]
    fields["outlets"] = draw(st.lists(outlets, min_size=1, max_size=3))
    return pond(name, stage_area=stage_area, **fields)


@st.composite
def trees(draw):
    names = ["A", "B", "C", "D"][: draw(st.integers(1, 4))]
    catchments = [
        catchment(
            f"Lot {number}",
            area_ac=draw(st.floats(0.05, 200)),
            cn=draw(st.floats(55, 100)),
            tc_min=draw(st.floats(1, 1440)),
            to=draw(st.sampled_from(names)),
        )
        for number in range(draw(st.integers(1, 3)))
    ]
    tree = [draw(ponds(name, names[index + 1 :])) for index, name in enumerate(names)]
    return {"catchments": catchments, "ponds": tree}


@settings(max_examples=150)
@given(trees(), st.floats(2, 12), st.sampled_from(["MSE3", "MSE4", "TypeII"]))
def test_runoff_is_discharged_infiltrated_or_still_stored(data, rain_in, distribution):
    runoff_cf = 0
    for lot in data["catchments"]:
        [cover] = lot["covers"]
        retention = 1000 / cover["cn"] - 10
        depth_in = (rain_in - 0.2 * retention) ** 2 / (rain_in + 0.8 * retention)
        runoff_cf += depth_in / 12 * cover["area_ac"] * 43_560
    nodes = storm(data, rain_in, distribution).nodes
    discharged_cf = sum(nodes[p["name"]].volume_cf for p in data["ponds"] if p["to"] is None)
    kept_cf = sum(node.infiltrated_cf + node.stored_cf for node in nodes.values())
    assert discharged_cf + kept_cf == pytest.approx(runoff_cf, rel=0.005)


def test_wet_pond_with_no_inflow_discharges_nothing():
    wet = pond(stage_area=[[694, 7000], [700, 18000], [706, 34500]])
    assert storm(site(wet, cn=30), 1).peak_cfs == 0
