"""The engineer's steps, and the plan as a file."""

import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from permits.applications import drafting
from permits.plans import assessment
from permits.plans.steps import rows
from permits.plans.steps.parts import STEPS
from standards import plan as shapes
from tests import builders
from tests.pages import carried, post_act, text
from tests.permits.plans import examples


@pytest.fixture
def draft(on, applicant):
    return builders.draft(applicant)


@pytest.fixture
def save(draft, applicant, as_user):
    client = as_user(applicant)

    def post(name, data, query=None):
        url = reverse(name, args=[draft.uuid], query=query)
        return client.post(url, data, follow=True)

    return post


def working(draft):
    return draft.submittals.get(number=None)


def status(draft, standard):
    return assessment.report(working(draft)).finding(standard).status


def json_file(plan):
    return {"file": SimpleUploadedFile("plan.json", json.dumps(plan).encode())}


def test_a_finding_follows_each_save(draft, save):
    assert "Not met" in text(save("plan_solids", {"reduction_pct": "79.9%"}))
    explained = {"reduction_pct": "79.9", "mep_explanation": "Bedrock."}
    assert "Needs decision" in text(save("plan_solids", explained))
    save("plan_solids", {"reduction_pct": "80"})
    assert working(draft).plan == {"tss": {"reduction_pct": 80}}
    assert status(draft, "tss") == "met"


def test_a_failing_check_warns_and_never_blocks_filing(draft, applicant, as_user):
    examples.set_plan(draft, applicant, examples.with_small_pond())
    client = as_user(applicant)
    assert "You can still submit" in text(client.get(reverse("submit", args=[draft.uuid])))
    post_act(client, draft, "submit", {"by_mail": "portal", "truthful": "on"})
    assert draft.state == "awaiting_fee"


def test_saying_there_are_no_waters_differs_from_saying_nothing(draft, save):
    assert "No lake, stream, wetland or channel is on" in text(save("plan_waters", {}))
    assert status(draft, "protective_area") == "missing"
    save("plan_waters", {"no_waters": "on"})
    assert status(draft, "protective_area") == "exempt"


def test_none_is_offered_only_for_an_empty_list_and_a_pipe_is_told_its_storm(draft, save):
    hint = "The 10-year storm for a pipe, and the 25-year storm for a channel."
    assert hint in text(save("plan_conduits_row", {}))
    pipe = {"name": "P1", "kind": "pipe", "flow_cfs": "1", "capacity_cfs": "2"}
    page = save("plan_conduits_row", pipe).content.decode()
    assert ('name="no_conduits"' in page, 'name="no_ponding"' in page) == (False, True)


def test_rows_are_added_once_changed_and_removed_by_what_they_hold(draft, save, applicant, as_user):
    client, url = as_user(applicant), reverse("plan_waters_row", args=[draft.uuid])
    creek = carried(client.get(url)) | {"kind": "stream", "impervious_distance_ft": "49"}
    for _ in range(2):
        listed = save("plan_waters_row", creek)
    ((mark, _),) = listed.context["lists"][0]["rows"]
    assert status(draft, "protective_area") == "not_met"

    listed = save("plan_waters_row", creek | {"impervious_distance_ft": "50"}, {"row": mark})
    assert status(draft, "protective_area") == "met"
    stale = save("plan_waters_row", {"remove": ""}, {"row": mark})
    assert "Someone has changed or removed that entry" in text(stale)
    ((mark, _),) = listed.context["lists"][0]["rows"]
    save("plan_waters_row", {"remove": ""}, {"row": mark})
    assert "waters" not in working(draft).plan


def test_adding_to_a_list_saves_what_was_typed_on_the_step(draft, save):
    page = save("plan_infiltration", {"effective_area_sf": "4,356", "add": "practices"})
    assert "What drains to it?" in text(page)
    assert working(draft).plan["infiltration"] == {"effective_area_sf": 4356}


def test_special_cases_reach_the_site_and_the_swales(draft, save):
    save("plan_special_cases", {"transportation_swales": "on", "daily_traffic": "2,400"})
    assert status(draft, "tss") == "exempt"
    save("plan_special_cases", {})
    assert working(draft).plan == {}


@pytest.mark.parametrize(
    ("form", "shape", "elsewhere"),
    [
        (STEPS["solids"], shapes.Tss, ()),
        (STEPS["conveyance"], shapes.Conveyance, ("conduits", "ponding")),
        (STEPS["infiltration"], shapes.Infiltration, ("practices",)),
        (STEPS["fueling"], shapes.Fueling, ()),
        (STEPS["considerations"], shapes.Considerations, ()),
        (STEPS["off_site"], shapes.OffSite, ()),
        (STEPS["special_cases"], shapes.Swales, ()),
        (rows.ConduitForm, shapes.Conduit, ()),
        (rows.PondingForm, shapes.Ponding, ()),
        (rows.InfiltrationPracticeForm, shapes.InfiltrationPractice, ()),
        (rows.WaterForm, shapes.Water, ()),
    ],
)
def test_whatever_a_plan_file_can_say_a_form_can_too(form, shape, elsewhere):
    assert set(shape.model_fields) - set(form.base_fields) == set(elsewhere)


def test_a_downloaded_plan_gives_check_plan_the_portals_findings(
    on, applicant, clerk, reviewer, as_user, tmp_path, capsys
):
    application = examples.under_review(applicant, clerk, examples.with_small_pond())
    download = as_user(reviewer).get(reverse("submittal_plan", args=[application.uuid, 1]))
    (tmp_path / "plan.json").write_bytes(download.getvalue())
    call_command("check_plan", str(tmp_path / "plan.json"), "--json")
    printed = {f["standard"]: f["status"] for f in json.loads(capsys.readouterr().out)["findings"]}
    assert printed == {
        f.standard: f.status for f in assessment.report(application.submittal).findings
    }
    assert printed["peak"] == "not_met"


def test_a_plan_downloaded_from_one_draft_loads_into_another_unchanged(on, applicant, as_user):
    odd = {"disturbed_sf": Decimal(50_000), "connected_impervious_sf": Decimal(20_000)}
    source, client = builders.draft(applicant, **odd), as_user(applicant)
    examples.set_plan(source, applicant, examples.SOUND)
    plan = json.loads(client.get(reverse("working_plan", args=[source.uuid])).getvalue())
    empty = drafting.start(applicant, title="Other", activity="subdivision")
    client.post(reverse("upload_plan", args=[empty.uuid]), json_file(plan))
    assert assessment.plan_json(working(empty)) == plan
    assert working(empty).disturbed_sf == 50_000
    # Exactly 40% connected is low imperviousness, though neither area is exact in acres.
    assert assessment.report(working(empty)).finding("infiltration").required == 90


def test_an_uploaded_plan_cannot_set_the_towns_terms(draft, save):
    plan = assessment.plan_json(working(draft)) | {"town": {"approved_technical_standard": "Mine"}}
    assert "only staff set those terms" in text(save("upload_plan", json_file(plan)))
    assert "town" not in assessment.plan_json(working(draft))


def test_a_wrong_plan_file_is_refused_by_name_and_changes_nothing(draft, save, applicant):
    examples.set_plan(draft, applicant, examples.SOUND)
    plan = assessment.plan_json(working(draft)) | {"tss": {"reduction": 80}}
    assert "reduction" in save("upload_plan", json_file(plan)).context["form"].errors["file"][0]
    assert working(draft).plan == examples.SOUND


@pytest.mark.parametrize(
    ("step", "typed", "standard", "expected"),
    [
        (
            "plan_conduits_row",
            {"name": "P1", "kind": "pipe", "flow_cfs": "5.1", "capacity_cfs": "5"},
            "conveyance",
            "not_met",
        ),
        (
            "plan_ponding_row",
            {"name": "Elm", "edge_depth_in": "12", "crown_depth_in": "6.1"},
            "conveyance",
            "not_met",
        ),
        (
            "plan_conveyance",
            {"no_conduits": "on", "no_ponding": "on", "flow_path_reaches_structures": "False"},
            "conveyance",
            "met",
        ),
        ("plan_infiltration", {"soil_texture": "Clay Loam"}, "infiltration", "exempt"),
        (
            "plan_practices_row",
            {"source_area": "commercial_parking", "separation_ft": "4"},
            "infiltration_siting",
            "not_met",
        ),
        ("plan_fueling", {}, "fueling", "exempt"),
        (
            "plan_fueling",
            {"has_areas": "on", "practices": "A canopy", "no_visible_sheen": "on"},
            "fueling",
            "met",
        ),
        ("plan_considerations", {"emergency_overland_flow": "False"}, "considerations", "not_met"),
        ("plan_off_site", {"facility": "North pond", "serves": ["peak"]}, "off_site", "not_met"),
    ],
)
def test_each_step_reaches_its_standard(step, typed, standard, expected, draft, save):
    save(step, typed)
    assert status(draft, standard) == expected
