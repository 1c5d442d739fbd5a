"""Paying money back. A reversal says that it never came; a refund, that it came and went out."""

from datetime import date
from decimal import Decimal
from typing import Any

from casework.acts import Act, official_act
from casework.cases.models import Case, Party
from casework.ledger.actions import balance_changed, post
from casework.ledger.billing import BILLINGS
from casework.ledger.models import LedgerEntry, Method, Purpose, RefundLetter
from casework.notices import service
from casework.notices.models import Delivery, Notice
from casework.people.models import Role
from casework.refusals import Refused
from standards.money import to_cents
from standards.wording import dollars, long_date


@official_act(by=Role.CLERK, when=lambda case: case.ledger.refundable().exists())
def refund_payment(
    case: Case,
    act: Act,
    *,
    payment: LedgerEntry,
    amount: Decimal,
    refunded_on: date,
    reason: str,
    name: str,
    method: str,
    reference: str = "",
    address: str = "",
) -> None:
    """Give back all or part of one payment, and write to whoever gets it."""
    _check_amount(case, payment, amount)
    if refunded_on < payment.date:
        raise Refused(f"The payment did not arrive until {long_date(payment.date)}.", "refunded_on")
    on = act.true_date(refunded_on, "refunded_on")
    if method == Method.CHECK and not reference.strip():
        raise Refused("Enter the number of the refund check.", "reference")

    purpose = Purpose(payment.purpose)
    how = {"name": name, "method": method, "reference": reference, "memo": reason}
    refund = post(act, LedgerEntry.Kind.REFUND, purpose, amount, on, repays=payment, **how)
    if billing := BILLINGS.get(purpose):
        billing.take_back(act, refund)
        billing.follow(act)
    if (owed := case.ledger.balance(purpose)) > 0:
        act.warn(
            f"After this refund, {dollars(owed)} is owed on this case: {purpose.label.lower()}. "
            f"If it is not to be paid, the {case.law.town.director_title} must cancel the charge."
        )
    RefundLetter.objects.create(refund=refund, notice=_write(act, refund, address))
    balance_changed(act)


def _check_amount(case: Case, payment: LedgerEntry, amount: Decimal) -> None:
    found = case.ledger.refundable().filter(pk=payment.pk).first()
    if not found:
        raise Refused("That payment has been reversed, or refunded in full.", "payment")
    if to_cents(amount) <= 0:
        raise Refused("A refund must be more than $0.00.", "amount")
    if amount > found.kept:
        raise Refused(f"Only {dollars(found.kept)} of that payment is left to refund.", "amount")


def _is_addressed_to(party: Party, name: str, address: str) -> bool:
    is_named = party.goes_by(name) or party.full_name == name
    return is_named and address.split() in ([], party.address.split())


def _write(act: Act, refund: LedgerEntry, address: str) -> Notice:
    """The party who leads the case gets it as any letter. Anyone else gets it by mail."""
    case, title = act.case, "Refund of a payment"
    summary = f"We have refunded {dollars(refund.amount)} to {refund.name}."
    context: dict[str, Any] = {"refund": refund, "address": address}
    lead = case.parties.current().leading().first()
    if lead and _is_addressed_to(lead, refund.name, address):
        # Where a purpose covers several debts, what is owed may be someone else's.
        owed = None if refund.purpose in BILLINGS else case.ledger.balance(Purpose(refund.purpose))
        context |= {"address": lead.address, "owed": owed}
        return act.notify("refund", title, summary, officer=None, **context)
    if not address.strip():
        raise Refused(f"Enter the address to which the letter to {refund.name} goes.", "address")
    notice = service.compose(case, "refund", context, title=title, summary=summary, dated=act.today)
    notice.deliveries.create(name=refund.name, address=address, method=Delivery.Method.MAIL)
    act.outcome.notices.append(notice)
    return notice
