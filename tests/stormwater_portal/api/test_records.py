import json
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.people.models import Role
from enforcement.violations.models import Violation
from idde.outfalls.models import Outfall
from permits.maintenance.models import Practice
from tests import builders
from tests.enforcement.violations import steps as violations
from tests.idde.outfalls import steps as outfalls
from tests.idde.reports import steps as reports
from tests.stormwater_portal.api.steps import items, program, refusal

pytestmark = pytest.mark.on_postgresql

# A layer's key may end up in a shared map, so a practice goes without its party's contact details.
ONLY_EXPORTED = {
    *("company", "mailing_address", "phone", "email", "project", "sits_on", "built_on", "permit"),
    *("document_number", "recorded_on", "report_months", "inspection_months", "description"),
    "maintenance_plan",
}


def test_each_role_reads_what_its_pages_show(
    pond, applicant, neighbor, reviewer, clerk, director, as_user
):
    reviewers_own = builders.under_review(reviewer, clerk)
    Deadline.objects.filter(case=reviewers_own).update(staff_only=True)
    Deadline.objects.filter(pk=pond.deadlines.first().pk).update(staff_only=True)
    builders.draft(applicant)
    violations.opened(director, against=pond)
    Violation.objects.filter(pk=violations.opened(director).pk).update(account=reviewer)
    reports.reported()
    outfall = outfalls.outfall(clerk)
    member = builders.person("member", Role.ZONING_BOARD)

    seen = {}
    for person in (applicant, neighbor, reviewer, clerk, member):
        browser, api = as_user(person), program(person)
        opened, deadlines = [], set()
        for case in Case.objects.filed().order_by("pk"):
            page = browser.get(case.get_absolute_url())
            answer = api.get(f"/api/v1/cases/{case.number}/")
            assert answer.status_code == page.status_code
            if page.status_code == 200:
                opened.append(case.number)
                shown = {deadline.pk for deadline in page.context["deadlines"]}
                deadlines |= shown
                assert {each["id"] for each in answer.json()["deadlines"]} == shown
                links = [(label, other.number) for label, other in page.context["links"]]
                assert [(k["relation"], k["number"]) for k in answer.json()["links"]] == links
                assert reports.REPORTER["name"] not in answer.text
        assert [case["number"] for case in items(api, "cases")] == opened
        assert items(browser, "cases") == items(api, "cases")
        assert {each["id"] for each in items(api, "deadlines")} == deadlines
        practices = [pond.number] * (pond.number in opened)
        assert [each["id"] for each in items(api, "practices")] == practices
        features = api.get("/api/v1/practices.geojson").json()["features"]
        assert [each["properties"]["id"] for each in features] == practices
        status = browser.get(outfall.get_absolute_url()).status_code
        assert api.get("/api/v1/outfalls/").status_code == status
        assert api.get("/api/v1/outfalls.geojson").status_code == status
        seen[person] = len(opened)
    assert seen[neighbor] == seen[member] == 0 < seen[applicant] < seen[reviewer] < seen[clerk]


def test_records_have_the_fields_and_values_of_the_export(pond, clerk, director):
    Practice.objects.update(latitude=Decimal("43.75"), longitude=Decimal("-87.75"))
    outfalls.screened(outfalls.outfall(clerk, drainage_sf=Decimal(65340)), director)
    api = program(clerk)
    for kind in ("cases", "deadlines", "practices", "outfalls"):
        output = StringIO()
        call_command("export_records", kind, format="json", stdout=output)
        exported, listed = json.loads(output.getvalue()), items(api, kind)
        assert len(exported) == len(listed) > 0
        assert not ONLY_EXPORTED & listed[0].keys()
        for whole in exported:
            row = {name: whole[name] for name in whole.keys() - ONLY_EXPORTED}
            for name in {"latitude", "longitude", "diameter_in", "drainage_ac"} & row.keys():
                row[name] = row[name] and float(row[name])
            assert row in [{name: item[name] for name in row} for item in listed]

    layer = api.get("/api/v1/practices.geojson")
    assert layer["Content-Type"] == "application/geo+json"
    (feature,) = layer.json()["features"]
    assert feature["geometry"] == {"type": "Point", "coordinates": [-87.75, 43.75]}
    assert feature["properties"] == items(api, "practices")[0]
    for bbox, count in (("-88,43,-87.75,44", 1), ("-87.7,43,-87,44", 0)):
        assert len(api.get("/api/v1/practices.geojson", {"bbox": bbox}).json()["features"]) == count
    assert [each["number"] for each in items(api, "cases", kind="practice")] == [pond.number]
    assert items(api, "cases", q="warehouse", parcel="59024000001", filed_to="2027-03-01")
    assert not items(api, "cases", filed_from="2027-03-02")
    assert {each["case"] for each in items(api, "deadlines", case=pond.number)} == {pond.number}


def test_lists_are_paged_and_layers_are_whole(clerk):
    Outfall.objects.bulk_create(Outfall(code=f"X{n}") for n in range(520))
    api = program(clerk)
    first = api.get("/api/v1/outfalls/", {"limit": 9999, "in_use": "true"}).json()
    assert (first["count"], len(first["items"]), first["previous"]) == (520, 500, None)
    Outfall.objects.create(code="A new one")
    last = api.get(first["next"]).json()
    assert last["next"] is None
    assert "in_use=true" in last["previous"]
    codes = [each["id"] for each in first["items"] + last["items"]]
    assert codes == [*(f"X{n}" for n in range(520)), "A new one"]
    with CaptureQueriesContext(connection) as queries:
        features = api.get("/api/v1/outfalls.geojson").json()["features"]
    assert len({feature["id"] for feature in features}) == 521
    assert features[0]["geometry"] is None
    assert len(queries) < 15


def test_a_lapsed_review_is_settled_before_it_is_read(under_review, applicant, on):
    on("2027-04-13")
    assert items(program(applicant), "cases")[0]["state"] == "deemed_approved"


def test_every_refusal_is_json(clerk):
    api, nobody = program(clerk), Client(enforce_csrf_checks=True)
    for path in ("cases/", "cases/X/", "deadlines/", "practices/", "outfalls.geojson"):
        assert refusal(nobody.get(f"/api/v1/{path}")) == 401
        assert refusal(api.delete(f"/api/v1/{path}")) == 405
    assert refusal(nobody.post("/api/v1/plans/check/")) == 401
    assert refusal(nobody.post("/api/v1/")) == 405
    for path in ("nothing", "cases/SW-2027-0009/", "cases/%00/", "cases/a/b/"):
        assert refusal(api.get(f"/api/v1/{path}")) == 404
    assert api.get("/api/v1/cases?limit=1")["Location"] == "/api/v1/cases/?limit=1"
    for path, name, value in (
        ("cases/", "limit", "0"),
        ("cases/", "offset", "9" * 30),
        ("cases/", "kind", "pond"),
        ("cases/", "state", "\0"),
        ("cases/", "stat", "approved"),
        ("deadlines/", "due_to", "soon"),
        ("outfalls/", "bbox", "1,2,3"),
        ("outfalls.geojson", "bbox", "nan,0,1,1"),
        ("cases/", "state", "under-review"),
        ("practices/", "type", "wet pond"),
    ):
        response = api.get(f"/api/v1/{path}", {name: value})
        assert refusal(response) == 422
        assert [fault["field"] for fault in response.json()["errors"]] == [name]


def test_the_index_and_the_reference_need_no_token(db, client):
    index = client.get("/api/v1/").json()
    described = client.get(index["openapi"])
    assert "/api/v1/plans/check/" in described.json()["paths"]
    named = {part.partition('"')[0] for part in described.text.split("#/components/schemas/")[1:]}
    assert named <= described.json()["components"]["schemas"].keys()
    assert "https://" not in client.get(index["docs"]).text


def test_a_number_is_taken_as_people_write_it_and_head_is_answered(on, applicant, clerk):
    case, api = builders.under_review(applicant, clerk), program(clerk)
    assert [each["number"] for each in items(api, "cases", parcel="59024-000001")] == [case.number]
    assert {each["case"] for each in items(api, "deadlines", case="sw 2027 1")} == {case.number}
    assert items(api, "deadlines", case="nonsense") == []
    assert api.head("/api/v1/outfalls.geojson").status_code == 200
    assert Client().head("/api/v1/outfalls.geojson").status_code == 401
