"""Every list downloads what its reader sees, and nobody's text becomes a formula."""

import csv
import html
import json
import re
from decimal import Decimal
from io import BytesIO, StringIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from casework import downloads
from casework.formats import Table
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from permits.construction.actions import issuing
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.recovery import steps as recovery
from tests.idde import steps as discharges
from tests.idde.citations import steps as citations
from tests.idde.facilities import steps as facilities
from tests.idde.outfalls import steps as outfalls
from tests.idde.spills import steps as spills
from tests.permits import building
from tests.permits.guarantees import steps as guarantees

FORMULA = "=SUM(1+1)"
STAFF_LISTS = (
    *("dashboard", "case_list", "inventory", "guarantee_register", "discharges", "outfalls"),
    *("outfalls_due", "facilities", "spills", "settings_people", "receipts", "exports"),
)


def links(client, url):
    found = re.findall(r'href="(\?[^"]*format=[^"]*)"', client.get(url).text)
    return [url.partition("?")[0] + html.unescape(link) for link in found]


def rows(response):
    assert response.getvalue().startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"), newline="")))


def texts(response):
    """What the file holds, having checked that a spreadsheet would run none of it."""
    if "csv" in response["Content-Type"]:
        cells = [cell for row in rows(response) for cell in row.values()]
        assert not any(cell.startswith("=") for cell in cells)
        return [cell.removeprefix("'") for cell in cells]
    if "json" in response["Content-Type"]:
        features = json.loads(response.getvalue())["features"]
        return [value for feature in features for value in feature["properties"].values()]
    cells = [cell for row in load_workbook(BytesIO(response.getvalue())).active for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    return [cell.value for cell in cells]


@pytest.mark.on_postgresql
def test_every_list_downloads_what_its_reader_sees_as_text(on, applicant, clerk, director, as_user):
    permit = builders.permit(
        applicant, clerk, director, answers={"title": FORMULA}, guarantee=guarantees.amounts(5000)
    )
    guarantees.post(permit, clerk, guarantees.CASH, 5000)
    issuing.issue_permit(permit, director)
    waiting = builders.filed(applicant, title=FORMULA)
    paid = {"purpose": Purpose.PERMIT_FEE, "received_on": waiting.filed_on, "name": FORMULA}
    record_payment(waiting, clerk, amount=Decimal(1), **paid)
    own = builders.under_review(director, clerk)
    building.older_practice(director, name=FORMULA)
    discharges.opened(director, address=FORMULA)
    outfalls.screened(outfalls.outfall(director, location=FORMULA), director, notes=FORMULA)
    outfalls.outfall(director, code="PR-015", location=FORMULA)
    facilities.listed(director, title=FORMULA)
    spills.recorded(director, material=FORMULA)
    clerk.name = FORMULA
    clerk.save()
    permit.parcels.update(latitude=Decimal("43.75"), longitude=Decimal("-87.75"))

    staff, party, public = as_user(director), as_user(applicant), Client()
    readers = dict.fromkeys(STAFF_LISTS, staff) | {"my_applications": party}
    for name, client in (readers | {"register": public, "register_permits": public}).items():
        found = {}
        for link in links(client, reverse(name)):
            found.setdefault(re.search(r"format=(\w+)", link)[1], []).extend(
                texts(client.get(link))
            )
        assert {"csv", "xlsx"} <= found.keys(), name
        for cells in found.values():
            assert FORMULA in cells, name
            assert own.number not in cells, name
            assert client is not public or builders.CONTACT["name"] not in cells, name

    traced = citations.cited(director, applicant)
    traced.parties.update(user=applicant)
    theirs = rows(party.get(reverse("my_applications"), {"format": "csv"}))
    assert [row["latitude"] for row in theirs if row["number"] == traced.number] == [""]

    asked = f"{reverse('case_list')}?kind=application&sort=number&page=2"
    _, as_csv, as_geojson = links(staff, asked)
    numbers = [row["number"] for row in rows(staff.get(as_csv))]
    assert numbers == ["SW-2027-0001", "SW-2027-0002"]
    assert staff.get(as_geojson).json()["features"][0]["geometry"]["coordinates"] == [-87.75, 43.75]
    for wrong in ({"format": "pdf", "part": "cases"}, {"format": "geojson", "part": "ledger"}):
        assert staff.get(reverse("exports"), wrong).status_code == 404


def test_more_rows_cost_a_download_no_more_queries(on, applicant, clerk, as_user):
    held, counts = hearings.meeting(clerk), []
    lists = (
        f"{reverse('my_applications')}?format=csv",
        f"{reverse('docket')}?format=csv&part=decisions",
        f"{held.get_absolute_url()}?format=csv",
    )
    client = as_user(applicant)
    for relief in "ABC":
        hearings.docketed(appeals.variance(applicant, relief=relief), clerk, held)
        held.items.update(filed_on=held.day)
        with CaptureQueriesContext(connection) as queries:
            mine, decisions, agenda = (rows(client.get(url)) for url in lists)
        counts.append(len(queries))
    assert counts[2] == counts[1]
    assert len(mine) == 3
    assert [row["brought_by"] for row in decisions + agenda] == [applicant.name] * 6
    assert agenda[0]["subject"].endswith(" at 100 Sample Road")


def test_work_that_is_paid_for_costs_the_dashboard_no_queries(on, director):
    pond, counts = recovery.shared_pond(director), []
    for _ in range(2):
        recovery.pay(pond, director, "1000", recovery.invoice(pond, director))
        with CaptureQueriesContext(connection) as queries:
            assert not recovery.chores(director)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


@pytest.mark.parametrize(
    "typed",
    ["=1", "+1", "-1", "@A1", "\tx", "\rx", "\n=1", " =1", "\uff1d1", "\uff0b1", "\u200b=1"],
)
def test_whatever_a_spreadsheet_might_run_is_marked_as_text_even_in_a_heading(typed):
    table = Table((typed, "amount"), lambda: iter([(typed, Decimal("-1.00"))]))
    written = rows(downloads.table_file(table, "list", "csv"))
    assert written == [{f"'{typed}": f"'{typed}", "amount": "-1.00"}]


def test_any_name_makes_a_lawful_sheet_and_header():
    response = downloads.table_file(Table(("a",), lambda: iter([])), f'a/"b"[{"c" * 40}', "xlsx")
    assert load_workbook(BytesIO(response.getvalue())).active.title == f'a "b" {"c" * 25}'
    assert response["Content-Disposition"].startswith('attachment; filename="a/\\"b\\"[c')


def test_a_map_gets_sizes_as_numbers_and_money_as_a_decimal_string():
    row = (Decimal("43.5"), Decimal("-87.5"), Decimal("12.25"), Decimal("12.25"))
    table = Table(("latitude", "longitude", "diameter_in", "amount"), lambda: iter([row]))
    (feature,) = json.loads(downloads.table_file(table, "list", "geojson").getvalue())["features"]
    assert list(feature["properties"].values()) == [43.5, -87.5, 12.25, "12.25"]


def test_a_long_file_is_streamed_whole(monkeypatch):
    monkeypatch.setattr(downloads, "MOST_BYTES_IN_MEMORY", 100)
    response = downloads.table_file(Table(("n",), lambda: ((n,) for n in range(99))), "l", "csv")
    assert response.streaming
    assert response.getvalue().split()[1:] == [b"%d" % n for n in range(99)]
