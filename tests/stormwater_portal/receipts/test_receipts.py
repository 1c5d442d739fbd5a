import csv
from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import Purpose
from permits.guarantees.models import Movement
from stormwater_portal.exports.tables import TABLES
from tests import builders
from tests.casework.test_refunds import refund
from tests.pages import text
from tests.permits.guarantees import steps

pytestmark = pytest.mark.on_postgresql


def test_each_sum_counts_on_its_own_day_and_only_if_it_reached_the_bank(
    on, applicant, clerk, director, as_user
):
    permit = builders.permit(applicant, clerk, director, guarantee=steps.amounts(50_000))
    steps.post(permit, clerk, steps.CASH, 5000)
    steps.post(permit, clerk, steps.BOND, 9000)
    steps.post(permit, clerk, steps.CASH, 11)
    Movement.objects.filter(pk=permit.movements.last().pk).update(kind=Movement.Kind.BROUGHT_IN)
    first = permit.approval.case.reread()
    on("2027-03-02")
    paid = {"purpose": Purpose.PERMIT_FEE, "amount": Decimal(700), "received_on": date(2027, 3, 2)}
    record_payment(first, clerk, name="=Bank", method="check", reference="0042", **paid)
    own = builders.under_review(clerk, director)
    on("2027-03-03")
    refund(first, clerk, "150")
    reverse_entry(own, director, entry=own.ledger.get(kind="payment"), reason="Bounced")
    client, url = as_user(clerk), reverse("receipts")

    def rows(*names, **asked):
        lines = client.get(url, {"format": "csv"} | asked).getvalue().decode("utf-8-sig")
        return [tuple(row[name] for name in names) for row in csv.DictReader(lines.splitlines())]

    assert rows("date", "entry", "account", "amount") == [
        ("2027-03-01", "Payment", "fee", "700.00"),
        ("2027-03-01", "Deposit", "guarantee", "5000.00"),
        ("2027-03-02", "Payment", "fee", "700.00"),
        ("2027-03-02", "Payment", "fee", "700.00"),
        ("2027-03-03", "Refund", "fee", "-150.00"),
        ("2027-03-03", "Payment reversed", "fee", "-700.00"),
    ]
    assert rows("name", "case", "method", "reference", first="3/2/27", last="3/2/27") == [
        ("'=Bank", first.number, "Check", "0042"),
        ("Withheld", "", "Not recorded", ""),
    ]
    assert rows("date", "received", "reversed", "refunded", "net", part="totals")[-2:] == [
        ("2027-03-02", "1400.00", "0.00", "0.00", "1400.00"),
        ("2027-03-03", "0.00", "-700.00", "-150.00", "-850.00"),
    ]
    ledger = [row[4:5] + row[-3:] for row in TABLES["ledger"].rows() if row[0] == first.number]
    assert ledger[0] == ("charge", "", "", "")
    assert ledger[1][1].startswith(builders.CONTACT["name"])
    assert ledger[2] == ("payment", "=Bank", "check", "0042")
    with CaptureQueriesContext(connection) as queries:
        page = client.get(url)
    before = len(queries)
    assert "took in $6,250.00" in text(page)
    assert page.text.count("?payment=") == 2
    assert own.number not in page.text
    assert "cannot come before" in text(client.get(url, {"first": "3/9/27"}))
    assert "No money came in" in text(client.get(url, {"first": "1/1/27", "last": "2/28/27"}))

    for _ in range(3):
        record_payment(first, clerk, **paid)
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    assert len(queries) <= before
