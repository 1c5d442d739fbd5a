import pytest

from standards import reading
from standards.hydrology.model import Model
from tests.standards.hydrology.drainage import catchment, orifice, pond, site, v_notch, weir

SHEET = {"type": "sheet", "n": 0.24, "length_ft": 150, "slope": 0.01}
RATING = [[700, 0, 0], [706, 9000, 5]]


def refusal(data):
    with pytest.raises(reading.InputError) as refused:
        reading.validate(Model, data)
    return str(refused.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (site(pond("A", to="B"), pond("B", to="A")), 'loop: "A" to "B" to "A"'),
        (site(pond(to="Pond")), 'loop: "Pond" to "Pond"'),
        (site(pond(to="Lake")), '"Pond" drains to "Lake", which is an unknown node'),
        (site(pond(to="Site")), '"Pond" drains to "Site", which is a catchment'),
        (site(pond("Site")), 'More than one catchment or pond is named "Site"'),
    ],
)
def test_network_that_is_not_a_tree_is_refused_by_name(data, words):
    assert words in refusal(data)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"stage_area": [[700, 1], [706, 2], [703, 3]]}, "out of order at row 3"),
        ({"stage_area": [[700, 1], [700, 2], [706, 3]]}, "out of order at row 2"),
        ({"stage_area": [[700, 1]]}, "at least two rows"),
        ({"stage_area": [[700, 0], [706, 0]]}, "Every area"),
        ({"stage_area": [[700, 1], [706, -2]]}, "row 2, column 2: Must be at least 0"),
        ({"stage_area": [[700, 1], [7060, 2]]}, "over 200 ft deep"),
        ({"stage_area": []}, "Give stage_area with outlets, or a rating"),
        ({"stage_area": [[700, 1], [706, 2]], "rating": RATING}, "not both"),
        ({"outlets": []}, "needs outlets"),
        ({"outlets": [orifice(699.9)]}, "Outlet 1 (orifice) is at 699.9 ft, outside"),
        ({"outlets": [orifice(), weir(707)]}, "Outlet 2 (weir) is at 707 ft, outside"),
        ({"outlets": [v_notch(angle_deg=180)]}, "angle_deg"),
        ({"outlets": [orifice() | {"coefficient": 3.33}]}, "coefficient: Must be at most 1"),
        ({"start_elev_ft": 0}, "start_elev_ft is at 0 ft, outside"),
        ({"rating": RATING, "outlets": [weir()]}, "leave out the outlets"),
        ({"rating": RATING[::-1]}, "out of order at row 2"),
        ({"rating": [*RATING, [707, 8000, 6]]}, "storage falls"),
        ({"rating": [*RATING, [707, 9900, 4]]}, "discharge falls"),
        ({"rating": [*RATING, [707, 9900, 6, 1]]}, "every row"),
        ({"rating": [[700, 0, -1], [706, 9, 1]]}, "negative discharge"),
        ({"rating": [[700, 0, 0], [706, 9, 0]]}, "no discharge"),
        ({"rating": [[700, 0, 0], [706, 0, 9]]}, "stores no water"),
    ],
)
def test_impossible_pond_is_refused_by_name(fields, words):
    message = refusal(site(pond(**fields)))
    assert message.startswith('ponds "Pond"')
    assert words in message


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"tc_min": None}, "as tc_min or as segments"),
        ({"segments": [SHEET]}, "not both"),
        ({"tc_min": None, "segments": [SHEET, SHEET | {"length_ft": 151}]}, "runs 301 ft"),
        ({"tc_min": None, "segments": [SHEET | {"slope": 2}]}, "slope: Must be at most 1"),
        ({"tc_min": 1e9}, "tc_min: Must be at most 1,440"),
        ({"area_ac": 0}, "area_ac: Must be more than 0"),
        ({"area_ac": 435_600}, "area_ac: Must be at most 20,000"),
        ({"cn": 101}, "cn: Must be at most 100"),
        ({"cn": 0.85}, "cn: Must be at least 1"),
        ({"cn": None}, "needs a curve number"),
        ({"covers": [{"area_ac": 1, "land": "cropland"}]}, "needs a curve number"),
        ({"covers": [{"area_ac": 1, "cover": "Medow", "soil": "B"}]}, 'Did you mean "Meadow"'),
    ],
)
def test_impossible_catchment_is_refused_by_name(fields, words):
    message = refusal(site(**fields))
    assert message.startswith('catchments "Site"')
    assert words in message


def test_sheet_flow_may_run_exactly_300_feet():
    assert reading.validate(Model, site(tc_min=None, segments=[SHEET, SHEET]))


def test_model_may_have_500_nodes():
    assert reading.validate(Model, {"catchments": [catchment(f"C{n}") for n in range(500)]})


def test_model_over_500_nodes_is_refused_before_its_parts_are_read():
    message = refusal({"catchments": [{}] * 500, "ponds": [{}]})
    assert message == "The model has 501 catchments and ponds. The limit is 500 nodes."


def test_name_matches_however_its_accent_was_typed():
    data = {"catchments": [catchment(to="Cafe\u0301")], "ponds": [pond("Caf\xe9")]}
    assert reading.validate(Model, data).catchments[0].to == "Caf\xe9"
