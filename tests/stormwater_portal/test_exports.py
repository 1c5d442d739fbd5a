import csv
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from casework.notices import outbox, service
from casework.notices.models import Email
from tests import builders

PROMISED = {
    "cases": ["number", "kind", "state", "title", "url"],
    "deadlines": ["case", "kind", "section", "starts_on", "due_on", "status"],
    "notices": ["case", "kind", "dated", "status"],
    "ledger": ["case", "account", "date", "amount", "kind", "purpose"],
}


def export(*arguments):
    call_command("export_records", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def as_json(kind, *fields):
    return [tuple(row[f] for f in fields) for row in json.loads(export(kind, "--format=json"))]


def as_csv(kind):
    return list(csv.DictReader(StringIO(export(kind))))


@pytest.mark.parametrize("kind", PROMISED)
def test_an_empty_export_still_has_its_header(db, kind):
    (header,) = csv.reader(StringIO(export(kind)))
    assert header[: len(PROMISED[kind])] == PROMISED[kind]
    assert json.loads(export(kind, "--format=json")) == []


@pytest.mark.parametrize("kind", PROMISED)
def test_csv_and_json_hold_the_same_rows(under_review, kind):
    rows = json.loads(export(kind, "--format=json"))
    assert rows
    assert as_csv(kind) == [{name: value or "" for name, value in row.items()} for row in rows]


def test_cases_leaves_out_drafts_and_gives_each_path(under_review, applicant):
    builders.draft(applicant, title="Not filed")
    path = f"/cases/{under_review.uuid}/"
    assert as_json("cases", *PROMISED["cases"]) == [
        (under_review.number, "application", "under_review", "Example warehouse", path)
    ]


def test_an_export_first_settles_what_has_run_out(under_review, on):
    on("2027-04-13")
    review, *_ = as_json("deadlines", "kind", "starts_on", "due_on", "status")
    assert review == ("review", "2027-03-01", "2027-04-12", "lapsed")
    assert (under_review.number, "deemed_approved") in as_json("cases", "number", "state")


def test_a_charge_is_positive_and_a_payment_negative(under_review):
    assert as_json("ledger", *PROMISED["ledger"]) == [
        (under_review.number, "fee", "2027-03-01", "700.00", "charge", "permit_fee"),
        (under_review.number, "fee", "2027-03-01", "-700.00", "payment", "permit_fee"),
    ]
    assert [row["amount"] for row in as_csv("ledger")] == ["700.00", "-700.00"]


@pytest.mark.parametrize("title", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", "\r=1+1", "-5"])
def test_typed_text_never_becomes_a_formula(on, applicant, title):
    builders.filed(applicant, title=title)
    assert as_csv("cases")[0]["title"] == f"'{title}"
    assert as_json("cases", "title") == [(title,)]


def test_a_notice_waits_until_its_email_has_gone(under_review, monkeypatch):
    monkeypatch.setattr("casework.notices.pdf.render", lambda *arguments: None)
    assert set(as_json("notices", "status")) == {("waiting",)}
    outbox.deliver()
    assert set(as_json("notices", "status", "served_on")) == {("sent", "2027-03-01")}


def test_failed_and_canceled_notices_say_so(under_review):
    first, second, *_ = under_review.notices.all()
    Email.objects.filter(notice=first).update(error="The mail server could not be reached.")
    service.cancel(second, under_review.filed_on)
    assert as_json("notices", "status")[:2] == [("failed",), ("canceled",)]


def test_letters_not_yet_mailed_are_exported_too(paper_review, on):
    on("2027-04-13")
    rows = as_json("notices", "kind", "dated", "status", "served_on")
    assert ("invoice", "2027-03-01", "waiting", None) in rows
    assert ("deemed_approval", "2027-04-13", "held", None) in rows


def test_a_file_is_written_in_the_format_that_its_name_says(under_review, tmp_path):
    file = tmp_path / "deadlines.json"
    assert export("deadlines", "--output", str(file)) == ""
    assert json.loads(file.read_bytes())[0]["section"].startswith("§")


def test_a_file_that_cannot_be_written_is_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"cannot write to .*cases\.csv \(No such file"):
        export("cases", "--output", str(tmp_path / "missing" / "cases.csv"))
