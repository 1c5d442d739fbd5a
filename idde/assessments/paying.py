"""Which bill a payment pays. The ledger's own acts call these, through `BILLING`."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Q

from casework.acts import Act
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.ledger.actions import post, reverse
from casework.ledger.billing import Billing
from casework.ledger.models import CASH_KINDS, LedgerEntry, Purpose
from casework.parcels.models import Parcel
from casework.refusals import Refused
from idde.assessments.models import TO_PAY, Assessment, Bill, Bills
from idde.assessments.reckoning import reopen
from standards.wording import dollars


def _bills(case: Case) -> Bills:
    return Bill.objects.filter(discharge=case.pk)


def set_date(act: Act, bill: Bill, day: date, section: str, **fields: Any) -> None:
    if bill.pay_by:
        bill.pay_by.close(Deadline.Status.SUPERSEDED, act.today)
    title, owed_by = f"Last day to pay {bill.number}", Deadline.OwedBy.PARTY
    bill.pay_by = act.start_deadline(
        TO_PAY, day, title=title, section=section, owed_by=owed_by, **fields
    )
    bill.save()


def take_off_bill(act: Act, bill: Bill, parcel: Parcel, amount: Decimal, on: date) -> LedgerEntry:
    kind, memo = LedgerEntry.Kind.ASSESSMENT, f"Parcel {parcel}"
    entry = post(act, kind, Purpose.ABATEMENT, -amount, on, memo=memo)
    bill.entries.add(entry)
    return entry


def restate(act: Act, lien: Assessment, amount: Decimal, why: str) -> None:
    """The ledger cannot be changed, so the lien's entry gives way to one for what is now owed."""
    reverse(act, lien.entry, why)
    lien.entry = take_off_bill(act, lien.bill, lien.parcel, amount, act.today)
    lien.save()
    act.warn(f"The lien is now {lien}.{' Tell the county.' if lien.sent_on else ''}")


def debts(case: Case) -> list[tuple[str, str]]:
    unpaid = [(bill.number, f"{bill}: {dollars(bill.owed)}") for bill in _bills(case).unpaid()]
    return unpaid if len(unpaid) > 1 else []


def credit(act: Act, payment: LedgerEntry, toward: str) -> None:
    bills = _bills(act.case)
    unpaid = list(bills.unpaid())
    if len(unpaid) > 1 and not toward:
        raise Refused("More than one bill is unpaid. Choose the one that this pays.", "toward")
    chosen = [bill for bill in unpaid if toward in ("", bill.number)]
    if toward and not chosen:
        raise Refused("Nothing is owed on that any longer.", "toward")
    bill = chosen[0] if chosen else bills.standing().last() or bills.latest("pk")
    if -payment.amount > bill.owed:
        if len(unpaid) > 1:
            raise Refused(
                f"{bill.title} has only {dollars(bill.owed)} left. Enter a payment of several "
                "bills as one payment for each.",
                "amount",
            )
        if Assessment.objects.in_force().filter(bill__in=bills).exists():
            raise Refused(
                "That cost is now a special assessment. Use “Record that a lien is paid” or "
                "“Record a partial payment of a lien.”",
                "amount",
            )
    bill.entries.add(payment)
    follow(act)


def take_back(act: Act, refund: LedgerEntry) -> None:
    """Beyond an overpayment, it is owed again on the bill, or on the lien that it had reduced."""
    bill = Bill.objects.get(entries=refund.repays)
    bill.entries.add(refund)
    if bill.balance <= 0:
        return
    liens = bill.assessments.filter(Q(payment=refund.repays) | Q(part_payments=refund.repays))
    if liens.exclude(satisfied_on=None).exists():
        raise Refused(
            "That payment released a lien, so only an overpayment of it can be refunded.", "amount"
        )
    if lien := liens.in_force().first():
        lien.part_payments.add(refund)
        restate(act, lien, lien.amount + refund.amount, "A partial payment was refunded.")


def debtor(payment: LedgerEntry) -> Bill | None:
    return next(iter(payment.bills.all()), None)


def why_not_reverse(entry: LedgerEntry) -> str:
    if entry.kind == LedgerEntry.Kind.ASSESSMENT:
        return "That is a lien. Use “Rescind a special assessment.”"
    if entry.kind not in CASH_KINDS:
        return "That is the amount of a bill. Use “Withdraw a cost notice or invoice.”"
    released = Assessment.objects.exclude(satisfied_on=None)
    if released.filter(Q(payment=entry) | Q(part_payments=entry)).exists():
        return "That payment released a lien. Use “Reinstate a lien released in error.”"
    return ""


def follow(act: Act) -> None:
    """A date to pay is met while the bill is paid in full, and runs again if a check bounces."""
    for lien in Assessment.objects.in_force().filter(bill__in=_bills(act.case)):
        if bounced := list(lien.part_payments.exclude(reversal=None)):
            levied = lien.levied
            lien.part_payments.remove(*bounced)
            restate(act, lien, levied - lien.paid_in_part, "A partial payment was reversed.")
    for bill in _bills(act.case).standing().exclude(mailed_on=None):
        if not (deadline := bill.pay_by):
            continue
        if bill.paid < bill.amount:
            reopen(deadline)
        elif deadline.status != Deadline.Status.MET:
            last = bill.entries.filter(reversal=None, repays=None).latest("date")
            deadline.close(Deadline.Status.MET, last.date)


BILLING = Billing(debts, credit, why_not_reverse, follow, take_back, debtor)
