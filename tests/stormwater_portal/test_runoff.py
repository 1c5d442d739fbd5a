import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from tests.servers import Portal
from tests.standards.hydrology.drainage import WINTR20_SITES, pond, site

WET_POND = WINTR20_SITES[1]
TOO_SMALL = site(pond(stage_area=[[700, 500], [702, 900]])) | {"rain_in": [6.48]}


@pytest.fixture
def saved(tmp_path):
    def save(model):
        (path := tmp_path / "model.json").write_text(json.dumps(model))
        return str(path)

    return save


def printed(*arguments):
    call_command("runoff", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_json_has_the_published_shape(saved):
    storms = json.loads(printed(saved(WET_POND["model"]), "--json"))["storms"]
    for storm, expected in zip(storms, WET_POND["expect"]["storms"], strict=True):
        nodes = expected["nodes"].items()
        assert storm == {
            "rain_in": expected["rain_in"],
            "peak_cfs": pytest.approx(expected["peak_cfs"], rel=0.02),
            "nodes": {name: pytest.approx(figures, rel=0.02) for name, figures in nodes},
        }


def test_storms_default_to_the_profiles(saved):
    storms = json.loads(printed(saved(site()), "--json"))["storms"]
    assert (storms[0]["rain_in"], storms[-1]["rain_in"]) == (2.23, 6.48)
    assert storms[-1]["peak_cfs"] == pytest.approx(59.975, rel=0.01)


def test_table_gives_each_node_and_the_discharge_point(saved):
    title, _, *rows = printed(saved(WET_POND["model"] | {"rain_in": [2.23]})).splitlines()
    assert title == "2.23 in of rain in 24 hours, MSE4"
    assert [row.split() for row in rows[2:]] == [
        ["POND", "Discharge", "point", "701.10", "0.62"],
        ["Discharge", "point", "1.30"],
    ]


def test_pond_that_overtops_is_reported_in_both_forms(saved):
    assert 'Pond "Pond" overtops its table at 702.00 ft' in printed(saved(TOO_SMALL))
    [storm] = json.loads(printed(saved(TOO_SMALL), "--json"))["storms"]
    assert storm["nodes"]["Pond"]["overtopped"] is True


def test_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(json.dumps(site()).encode("utf-16"))))
    assert "Discharge point" in printed("-")


def test_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.json"):
        printed(str(tmp_path / "absent.json"))


def test_bad_model_exits_with_its_cause_and_needs_no_database(tmp_path, saved):
    message = Portal(tmp_path / "data").refusal("runoff", saved(site(pond(to="Lake"))))
    assert '"Pond" drains to "Lake"' in message
