import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.standards.performance.plans import SITE, point, stated

PLAN = {
    "site": SITE,
    "tss": {"reduction_pct": 79.5},
    "discharge_points": [point(12, stated_peaks=stated(5, 6.5))],
    "waters": [{"kind": "less_susceptible_wetland", "average_width_ft": 255}],
}


@pytest.fixture
def printed(tmp_path):
    """No test here may open the database, and none asks for it."""

    def run(text, *options):
        (path := tmp_path / "plan.json").write_text(text, encoding="utf-8")
        call_command("check_plan", str(path), *options, stdout=(out := StringIO()))
        return out.getvalue()

    return run


def test_a_failing_plan_is_reported_as_json_with_numbers(printed):
    report = json.loads(printed(json.dumps(PLAN), "--json"))
    findings = {finding["standard"]: finding for finding in report["findings"]}
    assert report["coverage"] == "full"
    assert (findings["tss"]["status"], findings["tss"]["required"]) == ("not_met", 80)
    assert findings["tss"]["checks"][0]["section"] == "§ 266-8D(1)(a)"
    assert findings["protective_area"]["required"] == 25.5
    storm = report["peaks"][0]["storms"][-1]
    assert (storm["years"], storm["stated_post_cfs"]) == (100, 6.5)
    assert storm["post_cfs"] == pytest.approx(1.2 * storm["pre_cfs"], abs=0.002)


def test_the_default_is_a_table_with_reasons(printed):
    words = " ".join(printed(json.dumps(PLAN)).split())
    assert "Total suspended solids § 266-8D(1) Not met" in words
    assert "removes 79.5%" in words
    assert "Peaks at East" in words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "object"),
        ("{}", "site"),
        (json.dumps(PLAN | {"tss": {"reduction": 80}}), "reduction"),
        (json.dumps(PLAN | {"tss": {"reduction_pct": 101}}), "reduction_pct"),
        (json.dumps({"site": SITE | {"connected_impervious_ac": 6}}), "connected_impervious_ac"),
    ],
)
def test_bad_input_is_refused_with_its_cause(printed, text, cause):
    with pytest.raises(CommandError, match=cause):
        printed(text)


def test_a_file_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.json"):
        call_command("check_plan", str(tmp_path / "absent.json"))
