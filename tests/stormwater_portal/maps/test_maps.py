import csv
import io
import json
from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casework.parcels.models import Parcel
from casework.people.models import Role
from standards.places import Place
from stormwater_portal.maps import views
from tests import builders
from tests.enforcement.orders.steps import stop_work
from tests.enforcement.violations.steps import opened
from tests.idde.discharges.steps import close
from tests.idde.outfalls.steps import outfall
from tests.idde.reports.steps import SECRETS, reported
from tests.pages import text
from tests.permits import building

STAFF, PUBLIC = reverse("staff_map"), reverse("public_map")
POND = Place.read("43.79, -87.76")


def listed(client, url=STAFF, **query):
    return {mark.number: mark for mark in client.get(url, query).context["page"]}


def test_staff_see_what_needs_attention_and_the_public_sees_only_the_register(
    permit, director, as_user, client, on
):
    Parcel.objects.update(latitude="43.77", longitude="-87.78")
    violation, unplaced = opened(director, against=permit), opened(director)
    stop_work(violation, director)
    pond = building.older_practice(director, place=POND, name="=Mill <b>Pond</b>")
    building.inspect(pond, director, "Clear the outlet.")
    report, ended = reported().discharge, reported().discharge
    close(ended, director, "unfounded")
    outfall(director, "NEW-1")
    outfall(director, "OLD-1", screened_before=date(2015, 6, 1))
    outfall(director, "SMALL-1", diameter_in=None)
    staff = as_user(director)

    marks = listed(staff)
    assert {number: mark.level for number, mark in marks.items()} == {
        **dict.fromkeys([permit.number, violation.number, "OLD-1"], "urgent"),
        **dict.fromkeys([pond.number, unplaced.number, report.number, "NEW-1"], "attention"),
        "SMALL-1": "calm",
    }
    assert [mark.level for mark in marks.values()][:4] == ["urgent"] * 3 + ["attention"]
    assert marks[permit.number].details[0] == "Stop-work order of Monday, March 1, 2027"
    assert "Needs correction by Wednesday, March 31, 2027" in marks[pond.number].details
    assert marks[report.number].details == ["New report"]
    assert marks[report.number].name == f"Discharge {report.number}"

    page = staff.get(STAFF)
    drawn = {mark["number"]: mark for mark in page.context["drawing"]["marks"]}
    assert set(marks) - set(drawn) == {unplaced.number}
    assert "Not on the map: it has no point" in text(page)
    assert b"<b>Pond" not in page.content
    points = {n: (drawn[n]["point"], drawn[n]["borrowed"]) for n in (violation.number, pond.number)}
    assert points == {
        violation.number: ([43.77, -87.78], True),
        pond.number: ([43.79, -87.76], False),
    }

    assert set(listed(staff, layer="outfalls", level="pressing")) == {"NEW-1", "OLD-1"}
    assert set(listed(staff, q="gazebo")) == {report.number}
    assert set(listed(staff, q="gazebo", closed="on")) == {report.number, ended.number}
    assert (
        set(listed(staff, level="closed")) == set(listed(staff, q=ended.number)) == {ended.number}
    )
    assert "Select a valid choice" in text(staff.get(STAFF, {"layer": "moons"}))

    file = staff.get(STAFF, {"format": "csv", "layer": "practices"}).content.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(file))
    assert (row["title"], row["attention"]) == ("'=Mill <b>Pond</b>", "Needs attention")
    features = json.loads(staff.get(STAFF, {"format": "geojson"}).content)["features"]
    assert [feature["properties"]["id"] for feature in features] == list(marks)

    assert set(listed(client, PUBLIC)) == {permit.number, pond.number}
    public_list = text(client.get(PUBLIC)).partition("The same records as a list")[2]
    assert public_list.count("Needs correction") == 1
    assert "Active" not in public_list
    assert listed(client, PUBLIC, q="Morgan") == {}
    told = client.get(PUBLIC).content.decode() + client.get(PUBLIC, {"format": "csv"}).text
    kept = (*SECRETS, "Morgan", "Pat Example", "Stop-work", "SWV", "IDD", str(permit.uuid))
    assert [secret for secret in kept if secret in told] == []

    on("2027-04-01")
    assert listed(as_user(director))[pond.number].level == "urgent"


def test_staff_do_not_find_their_own_permit_or_its_investigation(on, clerk, director, as_user):
    holder = builders.person("holder", Role.REVIEWER)
    permit = builders.permit(holder, clerk, director)
    violation = opened(director, against=permit)
    assert set(listed(as_user(director))) == {permit.number, violation.number}
    assert listed(as_user(holder), closed="on") == {}


def test_pages_run_from_open_records_into_closed_ones_at_a_constant_cost(
    on, director, as_user, monkeypatch
):
    def add(serial):
        outfall(director, f"A-{serial}")
        outfall(director, f"Z-{serial}", retired_on=date(2027, 1, 4))
        building.older_practice(director)
        reported()

    def queries():
        with CaptureQueriesContext(connection) as made:
            staff.get(STAFF, {"closed": "on"})
            staff.get(PUBLIC)
        return len(made)

    staff = as_user(director)
    add(1)
    queries()
    few = queries()
    add(2)
    add(3)
    assert queries() == few

    monkeypatch.setattr(views, "PER_PAGE", 2)
    monkeypatch.setattr(views, "MOST_DRAWN", 4)
    query = {"layer": "outfalls", "closed": "on"}
    pages = [list(listed(staff, page=page, **query)) for page in (1, 2, 3)]
    assert pages == [["A-1", "A-2"], ["A-3", "Z-1"], ["Z-2", "Z-3"]]
    assert "only the first 4 records" in text(staff.get(STAFF, query))
