import pytest

from standards.hydrology import engine, tables
from standards.hydrology.model import Cover, Model
from standards.reading import InputError
from tests.standards.hydrology.drainage import catchment, site, storm

SHEET = {"type": "sheet", "n": 0.24, "length_ft": 100, "slope": 0.01}
SHALLOW = {"type": "shallow", "length_ft": 1400, "slope": 0.01}
CHANNEL = {
    "type": "channel",
    "n": 0.05,
    "area_sf": 27,
    "perimeter_ft": 28.2,
    "slope": 0.005,
    "length_ft": 7300,
}
LAWN_AND_ROOF = [{"area_ac": 6, "cn": 60}, {"area_ac": 2, "cn": 98}]


@pytest.mark.parametrize(
    ("segments", "hours"),
    [([SHEET], 0.30), ([SHALLOW], 0.24), ([CHANNEL], 0.99), ([SHEET, SHALLOW, CHANNEL], 1.53)],
)
def test_travel_times_follow_tr55_example_3_1(segments, hours):
    result = storm(site(tc_min=None, segments=segments), sheet_flow_rain_in=3.6)
    assert result.nodes["Site"].tc_min / 60 == pytest.approx(hours, abs=0.005)


def test_shallow_flow_on_pavement_at_one_percent_runs_about_two_feet_a_second():
    result = storm(site(tc_min=None, segments=[SHALLOW | {"paved": True}]))
    assert result.nodes["Site"].tc_min == pytest.approx(1400 / 2.03282 / 60)


@pytest.mark.parametrize(
    "fields", [{"tc_min": 1}, {"tc_min": None, "segments": [SHALLOW | {"length_ft": 10}]}]
)
def test_time_of_concentration_is_at_least_a_tenth_of_an_hour(fields):
    assert storm(site(**fields)).nodes["Site"].tc_min == 6


def test_segments_that_take_over_a_day_are_refused_by_name():
    crawl = SHALLOW | {"length_ft": 100_000, "slope": 0.00001}
    with pytest.raises(InputError, match=r'"Site".*24 hours at most'):
        storm(site(tc_min=None, segments=[crawl]))


def test_curve_numbers_are_weighted_by_area():
    node = storm(site(covers=LAWN_AND_ROOF), 2).nodes["Site"]
    # S = 4.3885, so Q = 1.1223 ** 2 / 5.5108.
    assert (node.cn, node.runoff_in) == (69.5, pytest.approx(0.2286, abs=0.0001))


def test_separate_covers_each_shed_their_own_runoff():
    node = storm(site(covers=LAWN_AND_ROOF, separate_covers=True), 2).nodes["Site"]
    # TR-55 table 2-1, for 2 inches of rain: 0.06 at CN 60 and 1.77 at CN 98.
    assert (node.cn, node.runoff_in) == (69.5, pytest.approx((6 * 0.06 + 2 * 1.77) / 8, abs=0.005))


def test_separate_covers_peak_as_separate_catchments_would():
    apart = storm({"catchments": [catchment("Lawn", 6, 60), catchment("Roof", 2, 98)]})
    together = storm(site(covers=LAWN_AND_ROOF, separate_covers=True))
    assert together.peak_cfs == pytest.approx(apart.peak_cfs)


def test_rain_under_the_initial_abstraction_does_not_run_off():
    assert storm(site(cn=40), 2.9).peak_cfs == 0


def test_all_rain_runs_off_open_water():
    assert storm(site(cn=100), 2).nodes["Site"].runoff_in == pytest.approx(2)


def test_hydrograph_is_small_and_shows_the_peak_when_wintr20_does():
    result = storm(site(cn=61, tc_min=6), 2.23)
    assert result.flow_cfs.nbytes < 10_000
    assert result.flow_cfs.max() == result.peak_cfs
    assert result.flow_cfs.argmax() * result.step_h == pytest.approx(12.33, abs=0.05)


def test_storms_asked_for_replace_the_models_own():
    assert storm(site() | {"distribution": "TypeII", "rain_in": [1]}).peak_cfs == pytest.approx(
        59.975, rel=0.01
    )


@pytest.mark.parametrize(
    ("distribution", "rain_in"), [("MSE9", [2]), ("MSE4", [0]), ("MSE4", [61]), ("MSE4", [2] * 13)]
)
def test_impossible_storms_are_refused(distribution, rain_in):
    model = Model.model_validate(site())
    with pytest.raises(InputError):
        engine.run(model, distribution=distribution, rain_in=rain_in, sheet_flow_rain_in=2.57)


def test_cover_takes_its_number_from_tr55_unless_it_states_one():
    woods = {"area_ac": 1, "cover": "Woods, good", "soil": "B"}
    assert tables.curve_number(Cover(**woods)) == 55
    assert tables.curve_number(Cover(**woods, cn=58)) == 58


def test_cover_awaiting_table_2_is_valid_but_cannot_be_run():
    data = site(covers=[{"area_ac": 1, "land": "cropland", "soil": "C"}])
    Model.model_validate(data)
    with pytest.raises(InputError, match=r'"Site".*needs a curve number'):
        storm(data)
