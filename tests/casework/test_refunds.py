"""A refund is money going out: an added entry, a letter, and whatever is owed again."""

from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import LedgerEntry, Purpose
from casework.ledger.payers import how_paid, payer_of
from casework.ledger.refunds import refund_payment
from casework.refusals import Refused
from enforcement.recovery.actions import invoicing
from idde.assessments import liens
from idde.citations import fines
from tests.enforcement.recovery import steps as recovery
from tests.idde.assessments import steps as assessments
from tests.idde.assessments.conftest import bill, discharge, lien  # noqa: F401
from tests.idde.citations.steps import cited
from tests.idde.citations.test_new_party import replace_party
from tests.pages import carried, text

pytestmark = pytest.mark.on_postgresql


def refund(case, clerk, amount, payment=None, **more):
    answers = {
        "payment": payment or case.ledger.filter(kind="payment").last(),
        "amount": Decimal(amount),
        "refunded_on": timezone.localdate(),
        "reason": "Paid by mistake",
        "name": "Robin Payer",
        "address": "1 Invented Way",
        "method": "check",
        "reference": "5001",
    }
    return refund_payment(case, clerk, **answers | more)


def pay(case, clerk, purpose, amount):
    today = timezone.localdate()
    record_payment(case, clerk, purpose=purpose, amount=Decimal(amount), received_on=today)


def undo_refund(case, clerk):
    entry = case.ledger.filter(kind="refund").last()
    return reverse_entry(case, clerk, entry=entry, reason="Entered in error")


def test_refunding_a_second_payment_ends_the_chore_and_moves_no_date(
    under_review, on, clerk, as_user
):
    first = under_review.ledger.get(kind="payment")
    on("2027-03-05")
    pay(under_review, clerk, Purpose.PERMIT_FEE, "700")
    client = as_user(clerk)
    assert "overpayment of $700.00" in text(client.get("/staff/"))

    url = f"{reverse('refund', args=[under_review.uuid])}?payment={first.pk}&next=/staff/receipts/"
    page = client.get(url)
    typed = page.context["form"].initial | {"refunded_on": "3/5/27", "reason": "Paid <b>twice"}
    assert (typed["payment"], typed["amount"]) == (first.pk, 700)
    typed |= carried(page) | {"method": "check"}
    assert "Enter the number of the refund check" in text(client.post(url, typed))
    preview = client.post(url, typed | {"reference": "5001"})
    assert "refunded $700.00 to you by check, no. 5001" in text(preview)
    assert "Paid <b>twice" in text(preview)
    assert not under_review.ledger.filter(kind="refund")
    assert client.post(url, carried(preview) | {"step": "confirm"}).url == "/staff/receipts/"

    assert [entry.amount for entry in under_review.ledger.all()] == [700, -700, -700, 700]
    assert "overpayment" not in text(client.get("/staff/"))
    assert under_review.ledger.paid_on(Purpose.PERMIT_FEE) == date(2027, 3, 1)
    assert under_review.notices.last().deliveries.get().method == "portal"


def test_a_refunded_fee_is_owed_again_and_the_clock_runs_on(under_review, on, clerk):
    on("2027-03-05")
    case, payment = under_review, under_review.ledger.get(kind="payment")
    warnings = " ".join(refund(case, clerk, "200").warnings)
    assert "$200.00 is owed" in warnings
    assert "the clock runs" in warnings
    assert (case.state, case.review_deadline.due_on) == ("under_review", date(2027, 4, 12))
    assert case.ledger.paid_on(Purpose.PERMIT_FEE) is None
    assert case.notices.to_mail().get().deliveries.get().name == "Robin Payer"

    for amount, more, why in [
        ("500.01", {}, r"Only \$500.00"),
        ("0", {}, "more than"),
        ("1", {"refunded_on": date(2027, 2, 28)}, "did not arrive until"),
        ("1", {"refunded_on": date(2027, 3, 6)}, "in the future"),
        ("1", {"address": ""}, "Enter the address"),
        ("1", {"payment": case.ledger.first()}, "reversed, or refunded"),
    ]:
        with pytest.raises(Refused, match=why):
            refund(case, clerk, amount, **more)
    with pytest.raises(Refused, match="Reverse the refund first"):
        reverse_entry(case, clerk, entry=payment, reason="Bounced")

    undo_refund(case, clerk)
    assert (payment.kept, case.ledger.balance(Purpose.PERMIT_FEE)) == (700, 0)
    assert case.ledger.paid_on(Purpose.PERMIT_FEE) == date(2027, 3, 1)
    assert not case.notices.to_mail()


def test_a_refund_falls_on_the_share_that_was_paid_even_on_a_new_invoice(on, director, clerk):
    pond = recovery.shared_pond(director)
    work = recovery.work(pond, director, "900")
    invoice = recovery.invoice(pond, director, work)
    recovery.pay(pond, clerk, "300", invoice, pond.parcels.get(number=recovery.A))
    own = pond.ledger.last()
    recovery.pay(pond, clerk, "650")
    refund(pond, clerk, "50")
    assert recovery.owed(invoice) == {}
    assert invoice.deadline.status == "met"

    refund(pond, clerk, "100", own)
    assert recovery.owed(invoice) == {recovery.A: "100.00"}
    assert (invoice.deadline.status, work.paid, work.unrecovered) == ("open", 800, 100)
    invoicing.cancel_invoice(pond, director, invoice=invoice, reason="Wrong address")
    again = recovery.invoice(pond, director, work)
    assert recovery.owed(again) == {recovery.A: "100.00"}
    undo_refund(pond, clerk)
    assert recovery.owed(again) == {}


def test_a_refunded_part_payment_goes_back_on_its_lien(lien, clerk):  # noqa: F811
    case, today = lien.bill.discharge, timezone.localdate()

    def amounts():
        lien.refresh_from_db()
        return lien.amount, lien.levied, lien.bill.paid, lien.bill.balance

    liens.pay_part(case, clerk, lien=lien, amount=Decimal(500), paid_on=today)
    refund(case, clerk, "200")
    assert amounts() == (900, 1200, 300, 0)
    undo_refund(case, clerk)
    assert amounts() == (700, 1200, 500, 0)
    liens.satisfy(case, clerk, lien=lien, at_office=True, paid_on=today)
    with pytest.raises(Refused, match="released a lien"):
        refund(case, clerk, "1")


def test_a_refunded_bill_is_due_again(bill, clerk):  # noqa: F811
    assessments.pay(bill.discharge, clerk, "1200")
    refund(bill.discharge, clerk, "1200")
    bill.refresh_from_db()
    assert (bill.owed, bill.paid) == (1200, 0)


def test_a_refunded_fine_is_no_longer_met(on, director, clerk):
    case = cited(director, fine=Decimal(250))
    citation = case.citations.get()
    pay(case, clerk, Purpose.FINE, "300")
    refund(case, clerk, "50")
    assert case.citations.get().fine.outcome == "met"
    refund(case, clerk, "100")
    assert (case.citations.get().fine.outcome, fines.balance(case, citation.party)) == ("", 100)


def test_a_former_party_is_refunded_by_mail_and_left_owing_nothing(on, director, clerk):
    case = cited(director, fine=Decimal(250))
    former = case.addressee
    pay(case, clerk, Purpose.FINE, "100")
    replace_party(case, director)
    assert payer_of(case.ledger.get(kind="payment")) == former.full_name
    outcome = refund(case, clerk, "100", name=former.full_name, address=former.address)
    assert outcome.notices[-1].deliveries.get().name == former.full_name
    assert case.ledger.balance(Purpose.FINE) == 0


@pytest.mark.parametrize(
    ("memo", "how"),
    [
        ("Check 1042", ("check", "1042")),
        ("ck #007", ("check", "007")),
        ("cashier's check no. 55", ("check", "55")),
        ("Cash at the counter", ("cash", "")),
        ("part cash, part card", ("", "")),
        ("", ("", "")),
    ],
)
def test_an_older_memo_gives_its_method_only_if_it_is_plain(memo, how):
    assert how_paid(LedgerEntry(memo=memo)) == how
