"""The fine of § 266-29A(5). It is a charge in the ledger, and the ledger says when it is met."""

from datetime import date
from decimal import Decimal
from itertools import accumulate

from casework.acts import Act
from casework.ledger import actions as ledger
from casework.ledger.billing import Billing
from casework.ledger.models import LedgerEntry, Purpose
from idde.citations import deadlines
from idde.citations.models import FINE, Demand
from idde.discharges.models import Discharge
from standards.money import to_cents


def charge(act: Act, fine: Demand, amount: Decimal, on: date) -> None:
    fine.amount_cents = to_cents(amount)
    fine.charge = ledger.post(act, LedgerEntry.Kind.CHARGE, Purpose.FINE, amount, on)
    fine.save(update_fields=["amount_cents", "charge"])
    follow_ledger(act)


def is_charged(fine: Demand) -> bool:
    return LedgerEntry.objects.standing().filter(pk=fine.charge_id or 0).exists()


def cancel(act: Act, fine: Demand, reason: str) -> None:
    """Whatever was paid on it then shows as an overpayment, for the clerk to refund."""
    if fine.charge and is_charged(fine):
        ledger.reverse(act, fine.charge, reason)
        follow_ledger(act)


def follow_ledger(act: Act) -> None:
    """Payments go to the oldest fine first."""
    discharge = act.case
    assert isinstance(discharge, Discharge)
    entries = discharge.ledger.standing().filter(purpose=Purpose.FINE)
    payments = list(entries.filter(kind=LedgerEntry.Kind.PAYMENT).order_by("date", "pk"))
    totals = list(accumulate(-payment.amount_cents for payment in payments))
    owed_cents = 0
    for fine in Demand.objects.filter(citation__discharge=discharge, key=FINE).exclude(charge=None):
        if reversal := discharge.ledger.filter(reverses=fine.charge_id).first():
            fine.settle(Demand.Outcome.DROPPED, reversal.date)
            continue
        owed_cents += fine.amount_cents
        covering = (p.date for p, paid in zip(payments, totals, strict=True) if paid >= owed_cents)
        paid_on = next(covering, None)
        fine.settle(Demand.Outcome.MET if paid_on else "", paid_on)
    deadlines.keep(discharge, act)


BILLING = Billing(
    debts=lambda case: [],
    credit=lambda act, payment, toward: follow_ledger(act),
    why_not_reverse=lambda entry: "",
    follow=follow_ledger,
)
