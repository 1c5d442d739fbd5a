"""Importing permits, practices and guarantees. Each test starts on March 1, 2027."""

from contextlib import contextmanager
from datetime import date
from decimal import Decimal

import pytest
from django.db import transaction

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.history.models import HistoryEntry
from casework.land.owners import record_owner
from casework.notices.models import Email, Notice
from casework.parcels.models import Parcel
from casework.timers.sweep import sweep
from permits.agreements.models import Agreement
from permits.construction.models import Permit
from permits.maintenance.models import Practice
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.running import run_import
from tests.pages import text
from tests.permits import building
from tests.stormwater_portal.imports.earlier_records import (
    FILES,
    exported,
    exported_files,
    load,
    move_in,
)
from tests.stormwater_portal.imports.forms_of import FORMS, write_form

pytestmark = pytest.mark.usefixtures("db", "on")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def columns(kind, *names):
    return [tuple(row[name] for name in names) for row in exported(kind)]


def test_records_come_in_as_their_files_give_them(tmp_path):
    move_in(tmp_path)
    assert columns("permits", "id", "old_id", "state", "parcels", "document_number") == [
        ("SWP-1998-0001", "0098-7", "closed", "59024000777", ""),
        ("SWP-2026-0001", "26-014", "under_construction", "59024000801 59024000802", "2100456"),
        ("SWP-2026-0002", "26-020", "suspended", "59024000900", ""),
    ]
    assert columns("practices", "old_id", "type", "maintained_by", "permit", "next_inspection") == [
        ("007", "wet_pond", "owner", "0098-7", date(2020, 6, 17)),
        ("008", "bioretention", "association", "0098-7", date(2027, 3, 15)),
        ("009", "dry_pond", "town", "", date(2032, 3, 1)),
    ]
    assert columns("guarantees", "id", "type", "number", "part", "amount") == [
        ("G-3", "cash", "", "maintenance", Decimal("1250.25")),
        ("G-1", "letter_of_credit", "0042", "construction", Decimal("40000.50")),
        ("G-2", "letter_of_credit", "0042", "maintenance", Decimal(5000)),
        ("SWP-2026-0002/1C", "bond", "B-9", "construction", Decimal(9000)),
    ]
    shared = Agreement.objects.get(document_number="1400123")
    assert [str(facility) for facility in shared.facilities.all()] == ["Mill Pond", "Mill Garden"]
    flats = Permit.objects.get(old_id="26-014")
    assert flats.instruments.count() == 1
    assert flats.history.first().summary.startswith("Imported from row 3 of permits.csv")
    for words in ("26-014", "g-2"):
        assert Case.objects.matching(words).get().pk == flats.pk
    assert Case.objects.matching("008 mill").filter(kind="practice").get().title == "Mill Garden"


@pytest.mark.parametrize("kind", FILES)
def test_every_form_of_a_file_gives_the_same_records(kind, tmp_path):
    if kind != "permits":
        load(tmp_path, "permits")
    found = {}
    for form in FORMS:
        with undone():
            path = write_form(form, tmp_path, FILES[kind], KINDS[kind].columns)
            assert not run_import(KINDS[kind], path).problems, form
            found[form] = exported(kind)
    assert found["clean.csv"]
    assert found == dict.fromkeys(FORMS, found["clean.csv"])


def test_an_import_sends_nothing_and_what_is_overdue_shows(tmp_path, director, as_user, on):
    move_in(tmp_path)
    sweep()
    assert [model for model in (Notice, Email, Decision) if model.objects.exists()] == []
    assert not Deadline.objects.filter(kind__in=["review", "appeal"]).exists()
    dashboard = text(as_user(director).get("/staff/"))
    assert "letter of credit 0042 from Example Bank has expired with $45,000.50" in dashboard
    assert "Mill Pond" in dashboard
    assert "not posted" not in dashboard
    on("2027-10-01")  # The anniversary of the report that was overdue.
    sweep()
    assert Practice.objects.get(old_id="007").notices.get().kind == "maintenance_due"


def test_a_repeat_adds_nothing_and_records_what_it_changes(tmp_path):
    move_in(tmp_path)
    entries = HistoryEntry.objects.count()
    move_in(tmp_path)
    move_in(tmp_path, exported_files())
    assert HistoryEntry.objects.count() == entries
    edits = {
        "permits": "id,name,mailing_address,address\nswp-2026-0001,Oak Terrace,3 Elm St,",
        "practices": "id,name,last_inspected\n007,Big Pond,2026-10-15",
        "guarantees": FILES["guarantees"].replace("Example Bank", "Merged Bank"),
    }
    move_in(tmp_path, edits)
    flats, pond = Permit.objects.get(old_id="26-014"), exported("practices")[0]
    assert (flats.title, flats.address) == ("Oak Terrace", "1 Oak Way")
    assert flats.addressee.address == "3 Elm St"
    assert [entry.summary for entry in flats.history.filter(code="permit.reimported")] == [
        "Changed by row 2 of permits.csv: project and mailing address.",
        "Changed by row 2 of guarantees.csv: issuer.",
    ]
    assert (pond["name"], pond["next_inspection"]) == ("Big Pond", date(2031, 10, 15))


PERMIT = "id,responsible_party,mailing_address,issued_on,closed_on,state,parcels\n"
PRACTICE = "id,type,responsible_party,mailing_address,permit,document_number,recorded_on\n"
GUARANTEE = "id,permit,type,issuer,number,amount,received_on,expires_on\n"
SOUND = {
    "permits": f"{PERMIT}A,Al,1 Road,2020-01-02,,,\n",
    "practices": f"{PRACTICE}A,swale,Al,1 Road,,,\n",
    "guarantees": f"{GUARANTEE}A,26-014,cash,,,10,2026-01-02,\n",
}
WRONG = [
    ("permits", "26-014,,,,,closed,", "state", "has “under construction” here"),
    ("permits", "26-014,Someone Else,,,,,", "responsible_party", "Transfer the permit"),
    ("permits", "B,Al,1 Road,2020-01-02,2019-01-02,,", "closed_on", "before it was issued"),
    ("permits", "B,Al,1 Road,2028-01-02,,,", "issued_on", "in the future"),
    ("permits", "B,Al,1 Road,,,,", "issued_on", "needs this date"),
    ("permits", "B,Al,,2020-01-02,,,", "mailing_address", "needs an address"),
    ("permits", "B,Al,1 Road,2020-01-02,,,5902", "parcels", "Check 5902"),
    ("practices", "B,pond,Al,1 Road,,,", "type", "does not say which kind"),
    ("practices", "B,swale,,,,,", "responsible_party", "Name the responsible party"),
    ("practices", "B,swale,Al,1 Road,26-014,,", "permit", "when it closes"),
    ("practices", "B,swale,Al,1 Road,,1400123,1999-01-04", "recorded_on", "September 22, 1998"),
    ("practices", "007,,Someone Else,,,,", "responsible_party", "sale or the handover"),
    ("guarantees", "B,99-1,cash,,,10,2026-01-02,", "permit", "No permit has the ID 99-1"),
    ("guarantees", "B,26-014,bond,X,1,10,2026-01-02,2025-01-02", "expires_on", "before it arrived"),
    ("guarantees", "G-3,0098-7,cash,,,10,1998-05-13,", "amount", "has $1,250.25 here"),
    ("guarantees", "G-3,26-014,cash,,,10,1998-05-13,", "permit", "held on permit SWP-1998-0001"),
]


def test_one_wrong_row_is_named_and_nothing_of_its_file_is_kept(tmp_path):
    move_in(tmp_path)
    before = exported_files()
    for kind, row, column, cause in WRONG:
        [problem] = load(tmp_path, kind, SOUND[kind] + row).problems
        assert (problem.row, problem.column) == (3, column), problem
        assert cause in problem.cause
    assert exported_files() == before


def test_an_old_id_is_not_taken_for_a_number_that_the_same_file_gave_out(tmp_path):
    rows = "A,Al,1 Road,2020-01-02,,,\nSWP-2020-0001,Bo,2 Road,2020-01-02,,,"
    for _ in range(2):
        move_in(tmp_path, {"permits": PERMIT + rows})
    assert columns("permits", "old_id", "responsible_party") == [
        ("A", "Al"),
        ("SWP-2020-0001", "Bo"),
    ]


def test_an_export_imported_into_an_empty_portal_exports_the_same(tmp_path, request):
    with undone():
        move_in(tmp_path)
        request.getfixturevalue("pond")
        files = exported_files()
    assert "Pond A, " in files["practices"]
    move_in(tmp_path, files)
    assert exported_files() == files


def test_a_sale_passes_an_imported_duty_on_but_not_an_associations(tmp_path, clerk):
    move_in(tmp_path)
    land = Parcel.objects.get(number="59024000777")
    record_owner(land, clerk, successor=building.BUYER, on=date(2027, 3, 1), sold=True)
    assert columns("practices", "responsible_party")[:2] == [("Blake Buyer",), ("Mill Lane HOA",)]
    move_in(tmp_path, {"practices": "id,type,parcels\n010,swale,59024000777"})
    assert Practice.objects.get(old_id="010").addressee.name == "Blake Buyer"
