import csv
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse
from openpyxl import load_workbook

from casework.formats import Table, write_xlsx
from casework.ledger.models import Purpose
from casework.refusals import Refused
from enforcement.recovery import roll
from enforcement.recovery.actions import charging, invoicing
from enforcement.recovery.models import Batch
from enforcement.violations import ending
from stormwater_portal.exports.tables import TABLES
from tests.casework.land import plats
from tests.enforcement.recovery import steps
from tests.enforcement.recovery.steps import A, B, C
from tests.enforcement.violations import steps as violations
from tests.pages import post_act, text
from tests.permits import building
from tests.races import at_once

PAGE = "/staff/tax-roll/?year=2027"


def export(client):
    return client.post(PAGE, {"seen": client.get(PAGE).context["seen"]}, follow=True)


def download(client, number, kind):
    return client.post(reverse("tax_roll_batch", args=[2027, number]), {"format": kind})


def test_no_charge_is_exported_as_new_twice_and_a_cancellation_is_a_correction(
    on, clerk, director, reviewer, as_user
):
    pond = building.older_practice(director, parcels=plats.typed(["00123", A]))
    plats.sell(A, clerk, "=SUM(A1)")
    invoice = steps.invoice(pond, director, steps.work(pond, director, "100.01"))
    on("2027-04-01")
    charging.put_on_roll(pond, clerk, invoice=invoice)
    client = as_user(clerk)
    assert "Still owed, apart from the tax roll" in text(client.get(pond.get_absolute_url()))
    assert as_user(reviewer).get(PAGE).status_code == 403
    assert "Enter a year" in text(client.get("/staff/tax-roll/?year=soon"))
    assert "The list changed" in text(client.post(PAGE, {"seen": "stale"}, follow=True))
    assert "Batch 2027-1: 2 charges, $100.01" in text(export(client))
    assert "No new charge" in text(export(client))
    assert steps.chores(clerk) == ["Download the 2027 tax roll's batch for the county"]

    sheet = load_workbook(BytesIO(download(client, 1, "xlsx").content)).active
    assert [row[:6] + row[-1:] for row in sheet.iter_rows(min_row=2, values_only=True)] == [
        ("charge", "00123", None, "STORM", 50.01, None, "new"),
        ("charge", A, "=SUM(A1)", "STORM", 50, None, "new"),
        ("total for code", None, None, "STORM", 100.01, 2, "new"),
        ("total", None, None, None, 100.01, 2, "new"),
    ]
    assert (sheet["C3"].data_type, steps.chores(clerk)) == ("s", [])

    plats.sell(A, clerk, "Later Buyer")
    wrong = invoice.charges.get(parcel__number=A)
    post_act(client, pond, "recovery-cancel-charges", {"charges": wrong.pk, "reason": "Mistaken."})
    again = download(client, 1, "csv")
    rows = list(csv.DictReader(StringIO(again.content.decode("utf-8-sig"))))
    assert "tax-roll-2027-1-COPY.csv" in again["Content-Disposition"]
    assert all("COPY" in row["status"] for row in rows)
    assert (rows[1]["owner"], rows[1]["status"][:8]) == ("'=SUM(A1)", "CANCELED")
    assert "Corrections to tell the county" in text(client.get(PAGE))

    charging.put_on_roll(pond, clerk, invoice=invoice)
    assert "First tell the county" in text(export(client))
    told = {"charges": wrong.pk, "told_on": "4/1/2027", "how": "By e-mail."}
    post_act(client, pond, "recovery-county-told", told)
    page = export(client)
    assert "Batch 2027-2: 1 charge, $50.00" in text(page)
    assert "Corrections to tell" not in text(page)
    assert page.context["totals"][-1] == roll.Total("", 2, Decimal("100.01"))
    assert (Batch.objects.count(), pond.ledger.balance(Purpose.TOWN_WORK)) == (2, 0)


def test_the_menu_opens_on_next_years_roll_before_and_after_it_is_exported(
    on, clerk, director, as_user
):
    pond = building.older_practice(director, parcels=plats.typed([A]))
    invoice = steps.invoice(pond, director, steps.work(pond, director, "100.00"))
    on("2027-12-01")
    charging.put_on_roll(pond, clerk, invoice=invoice)
    client, menu = as_user(clerk), "/staff/tax-roll/"
    client.post(menu, {"seen": client.get(menu).context["seen"]})
    assert "Batch 2028-1" in text(client.get(menu))
    client.post(reverse("tax_roll_batch", args=[2028, 1]))
    assert "Batch 2028-1" in text(client.get(menu))


def test_nothing_is_charged_to_a_retired_number(on, clerk, director, as_user):
    pond = steps.shared_pond(director)
    invoice = steps.invoice(pond, director, steps.work(pond, director, "900"))
    steps.pay(pond, clerk, "99.99", invoice, B)
    d, e, outlot, merged = plats.lots(4, 7)
    plats.renumber(clerk, [B], [d, e, outlot], outlots=[outlot])
    assert steps.owed(invoice) == {A: "300.00", C: "300.00", d: "100.01", e: "100.00"}
    steps.pay(pond, clerk, "100", invoice, e)

    on("2027-04-01")
    charging.put_on_roll(pond, clerk, invoice=invoice)
    plats.renumber(clerk, [C, d], [merged])
    assert [charge.parcel.number for charge in roll.export(2027, clerk).charges.all()] == [A]
    with pytest.raises(Refused, match="No new charge"):
        roll.export(2027, clerk)
    assert steps.chores(clerk)[0] == "Move special charges to the new parcel numbers"
    post_act(as_user(clerk), pond, "recovery-move-charges")
    assert (steps.charged(pond), steps.owed(invoice)) == ({A: "300.00", merged: "400.01"}, {})
    assert [charge.parcel.number for charge in roll.export(2027, clerk).charges.all()] == [merged]


def test_two_requests_at_once_invoice_charge_and_export_only_once(
    transactional_db, on, clerk, director, monkeypatch
):
    monkeypatch.setattr(transaction, "on_commit", lambda *args, **kwargs: None)  # No printing.
    pond = steps.shared_pond(director)
    work = steps.work(pond, director, "900")

    def twice(job):
        return sorted(type(result).__name__ for result in at_once(job, job))

    sent = twice(lambda: invoicing.send_invoice(pond.reread(), director, work=work))
    steps.mail(pond, clerk)
    on("2027-04-01")
    invoice = work.invoices.get()
    rolled = twice(lambda: charging.put_on_roll(pond.reread(), clerk, invoice=invoice))
    assert sent == rolled == ["Outcome", "Refused"]
    assert twice(lambda: roll.export(2027, clerk)) == ["Batch", "Refused"]
    assert steps.charged(pond) == dict.fromkeys([A, B, C], "300.00")


def test_a_dismissed_violation_puts_nothing_on_the_roll(on, clerk, director):
    violation = violations.opened(director)
    invoice = steps.invoice(violation, director)
    on("2027-04-01")
    charging.put_on_roll(violation, clerk, invoice=invoice)
    ending.dismiss(violation, director, reason="It was another lot.")
    assert roll.ready(2027) == []
    assert steps.chores(director) == ["Cancel the invoice: the violation was dismissed"]
    invoicing.cancel_invoice(violation, director, invoice=invoice, reason="Dismissed.")
    assert (steps.chores(director), invoicing.uninvoiced(violation)) == ([], [])


def test_a_workbook_keeps_text_as_text_whatever_it_holds():
    row = ("007", "=1+1", "#N/A", "a\x0bb", "x" * 40_000, Decimal("1.50"), date(2027, 3, 1))
    file = BytesIO()
    write_xlsx(Table(tuple("abcdefg"), lambda: iter([row])), file)
    cells = load_workbook(file).active[2]
    assert [cell.data_type for cell in cells] == [*"sssss", "n", "d"]
    assert [cell.value for cell in cells[:4]] == ["007", "=1+1", "#N/A", "a_x000B_b"]
    assert cells[4].value.endswith("too long for a cell]")
    assert [cell.value for cell in cells[5:]] == [1.5, datetime.fromisoformat("2027-03-01")]


def test_every_kind_of_record_can_be_exported_as_a_workbook(under_review, tmp_path):
    for kind, table in TABLES.items():
        call_command("export_records", kind, output=str(path := tmp_path / f"{kind}.xlsx"))
        rows = list(load_workbook(path).active.values)
        assert (rows[0], len(rows) - 1) == (table.columns, len(list(table.rows())))
    with pytest.raises(CommandError, match="needs --output"):
        call_command("export_records", kind, format="xlsx")


def test_a_special_charge_is_on_its_parcels_page(on, clerk, director, as_user):
    pond = building.older_practice(director, parcels=plats.typed([A]))
    invoice = steps.invoice(pond, director, steps.work(pond, director, "100.01"))
    on("2027-04-01")
    charging.put_on_roll(pond, clerk, invoice=invoice)
    page = text(as_user(clerk).get(plats.parcel(A).get_absolute_url()))
    assert "Special charge: $100.01 2027 tax roll" in page
