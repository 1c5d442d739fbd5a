import csv
import json
from datetime import date
from decimal import Decimal
from io import StringIO

from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casework.inspections.actions import visits
from permits.maintenance.actions import inventory, reports
from permits.maintenance.models import Practice
from standards.guarantee import Guarantee
from standards.places import Place
from tests import builders
from tests.pages import carried, post_act, text
from tests.permits.building import inspect, older_practice

ENTRY = {
    "practice_name": "Hall basin",
    "kind": "dry_pond",
    "site": "1 Civic Drive",
    "maintained_by": "town",
    "place": "43.78, -87.77",
}


def export(format_):
    out = StringIO()
    call_command("export_records", "practices", "--format", format_, stdout=out)
    return out.getvalue()


def test_the_public_sees_the_towns_results_and_nothing_private(
    pond, applicant, reviewer, director, client
):
    line = {"subject": "Pond A", "item": "Sound", "answer": "no"}
    own = reports.Report("Pat Example", date(2027, 3, 1), [line], remarks="My neighbor did it")
    reports.send_report(pond, applicant, report=own)
    mistaken = inspect(pond, reviewer, findings="Another pond entirely")
    visits.withdraw_inspection(pond, director, inspection=mistaken, reason="Wrong pond")
    photo = builders.upload(reviewer, "backyard.pdf")
    inspect(pond, reviewer, "Clear the outlet", findings="Half blocked", uploads=[photo])

    page = text(client.get(pond.public_url))
    assert "Changes required" in page
    assert "Half blocked Clear the outlet Due Mar 31, 2027" in page
    for private in ("neighbor", "Another pond", "backyard", "Pat Example", "555-0100"):
        assert private not in page


def test_the_register_lists_issued_permits_only(permit, applicant, clerk, director, client):
    held = builders.permit(applicant, clerk, director, guarantee=Guarantee(Decimal(1)))
    page = text(client.get("/register/permits/"))
    assert (permit.number in page, held.number in page) == (True, False)


def test_a_public_search_finds_a_parcel_but_not_a_person(pond, client):
    for words, found in [("59024-000001", 1), ("warehouse POND", 1), ("Pat", 0), ("%", 0)]:
        assert f"{found} found" in text(client.get("/register/", {"q": words}))
    assert client.get("/register/", {"q": "\0", "page": "x"}).status_code == 200


def test_reports_work_with_no_inspections(on, clerk, client, as_user):
    assert export("json").strip("[]\n") == ""
    practice = older_practice(clerk, place=Place.read("43.78 -87.77"), name="=Old pond")
    assert "No inspection on record" in text(client.get("/register/"))
    assert "No inspection is on record" in text(client.get(practice.public_url))
    assert "Never" in text(as_user(clerk).get("/staff/practices/"))
    [row] = csv.DictReader(StringIO(export("csv")))
    assert list(row.items())[:7] == [
        ("id", "BMP-2027-0001"),
        ("type", "wet_pond"),
        ("latitude", "43.780000"),
        ("longitude", "-87.770000"),
        ("last_inspected", ""),
        ("next_inspection", "2032-03-01"),
        ("name", "'=Old pond"),
    ]


def test_the_export_uses_the_newest_inspection_by_date(on, clerk, reviewer):
    practice = older_practice(clerk)
    inspect(practice, reviewer, inspected_on=date(2026, 8, 3))
    inspect(practice, reviewer, inspected_on=date(2021, 8, 2))
    [row] = json.loads(export("json"))
    assert (row["last_inspected"], row["next_inspection"]) == ("2026-08-03", "2031-08-03")


def test_the_lists_take_no_more_queries_for_more_practices(on, clerk, as_user):
    client, counts = as_user(clerk), []
    for _ in range(2):
        older_practice(clerk)
        client.get("/register/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/register/")
            client.get("/staff/practices/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_staff_add_a_town_owned_practice_once(on, clerk, as_user):
    client, url = as_user(clerk), "/staff/practices/add/"
    typed = carried(client.get(url)) | ENTRY
    client.post(url, typed)
    client.post(url, typed)
    basin = Practice.objects.get()
    assert (basin.title, basin.address) == ("Hall basin", "1 Civic Drive")
    assert basin.addressee.name == "Town of Sheboygan"


def test_a_private_practice_needs_someone_to_write_to_and_land_to_charge(on, clerk, as_user):
    client, url = as_user(clerk), "/staff/practices/add/"
    typed = carried(client.get(url)) | ENTRY | {"maintained_by": "owner"}
    errors = client.post(url, typed | {"place": "43.78, 87.77"}).context["form"].errors
    assert set(errors) == {"name", "address", "parcels", "place"}
    party = {"name": "Morgan Miller", "address": "5 Mill Lane", "send_letter": "on"}
    client.post(url, typed | party | {"parcels": "59024000777"})
    practice = Practice.objects.get()
    assert (practice.name, practice.sits_on.number) == ("Hall basin", "59024000777")
    assert "Morgan Miller" in practice.notices.get().html


def test_a_correction_of_details_keeps_what_they_were(pond, clerk, as_user):
    client = as_user(clerk)
    form = client.get(f"{pond.get_absolute_url()}practice-details/").context["form"]
    shown = {field.name: field.value() or "" for field in form}
    assert "Nothing was changed" in text(post_act(client, pond, "practice-details", shown))
    post_act(client, pond, "practice-details", shown | {"drainage_sf": "5"})
    entry = pond.history.get(code="practice.corrected")
    assert (entry.summary, "174240 sq ft" in entry.canonical) == (
        "Changed its drainage area.",
        True,
    )


def test_older_practices_can_share_one_recorded_agreement(on, clerk):
    first, second = older_practice(clerk), older_practice(clerk, name="Swale")
    for practice in (first, second):
        inventory.enter_agreement(
            practice, clerk, document_number="1400123", recorded_on=date(1998, 4, 2)
        )
    assert first.under_agreement == second.under_agreement
    assert list(first.siblings) == [second]
