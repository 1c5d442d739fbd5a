from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from casework import registry
from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.documents.models import Document, Upload
from casework.ledger.billing import BILLINGS
from casework.ledger.models import (
    ACCOUNTS,
    CASH_KINDS,
    GUARANTEE,
    LedgerEntry,
    Purpose,
    RefundLetter,
)
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from standards.fees import Fee
from standards.money import to_cents
from standards.wording import dollars


def post(
    act: Act, kind: LedgerEntry.Kind, purpose: Purpose, amount: Decimal, on: date, **fields: object
) -> LedgerEntry:
    """Add an entry, and its line in the history. The caller has checked it against the rules."""
    entry = act.case.ledger.create(
        account=ACCOUNTS[purpose],
        purpose=purpose,
        kind=kind,
        date=on,
        amount_cents=to_cents(amount),
        recorded_by=act.actor,
        **fields,
    )
    act.record(f"ledger.{kind}", f"{entry}.", on=on, **entry.facts)
    return entry


def bill(
    act: Act,
    purpose: Purpose,
    fee: Fee,
    section: str,
    *,
    on: date | None = None,
    prepaid: bool = False,
) -> None:
    """Charge the case and send the invoice. Part of whichever act gives rise to the charge."""
    post(act, LedgerEntry.Kind.CHARGE, purpose, fee.total, on or act.today)
    if prepaid:
        return
    act.notify(
        "invoice",
        f"Invoice: {purpose.label.lower()}",
        f"{dollars(fee.total)} is due. The invoice says how to pay.",
        officer=None,
        purpose=purpose,
        fee=fee,
        section=section,
    )


def cancel_unpaid(act: Act, purpose: Purpose, reason: str) -> None:
    """Take back a charge on which nothing has been paid, or all has been refunded."""
    standing = act.case.ledger.standing().filter(purpose=purpose)
    if not standing.refundable().exists():
        for charge in standing.exclude(kind__in=CASH_KINDS):
            reverse(act, charge, reason)


def reverse(act: Act, entry: LedgerEntry, reason: str) -> None:
    """Add the equal and opposite entry. The caller has checked it against the rules."""
    if entry.refunds.filter(reversal=None).exists():
        raise Refused("Some of that payment was refunded. Reverse the refund first.", "entry")
    purpose, kind = Purpose(entry.purpose), LedgerEntry.Kind.REVERSAL
    post(act, kind, purpose, -entry.amount, act.today, memo=reason, reverses=entry)


def balance_changed(act: Act) -> None:
    if consequence := registry.ON_BALANCE_CHANGE.get(act.case.kind):
        consequence(act.case, act)


@official_act(by=Role.CLERK, when=lambda case: case.ledger.bills().exists())
def record_payment(
    case: Case,
    act: Act,
    *,
    purpose: Purpose,
    amount: Decimal,
    received_on: date,
    memo: str = "",
    name: str = "",
    method: str = "",
    reference: str = "",
    toward: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    """Enter money with the date on which it reached the Town. Too much is taken, and flagged."""
    on = act.true_date(received_on, "received_on")
    payment = take_payment(
        act, purpose, amount, on, memo, name=name, method=method, reference=reference
    )
    if billing := BILLINGS.get(purpose):
        billing.credit(act, payment, toward)
    elif toward:
        raise Refused(f"That is no part of the {purpose.label.lower()}.", "toward")
    # A check shows its bank account, so the copy is not for the other parties.
    act.file(uploads, Document.Purpose.EVIDENCE, dated=on, audience=Document.Audience.STAFF)
    balance_changed(act)


def take_payment(
    act: Act, purpose: Purpose, amount: Decimal, on: date, memo: str, **how: str
) -> LedgerEntry:
    ledger, what = act.case.ledger, purpose.label.lower()
    if to_cents(amount) <= 0:
        raise Refused("A payment must be more than $0.00.", "amount")
    if purpose not in ledger.balances():
        raise Refused(f"Nothing was billed as {what} on this case.", "purpose")
    payment = post(act, LedgerEntry.Kind.PAYMENT, purpose, -amount, on, memo=memo, **how)

    owed = ledger.balance(purpose)
    if owed < 0:
        act.warn(f"This pays {dollars(-owed)} more than is owed. It may be a second payment.")
        act.record("ledger.overpaid", f"Overpaid by {dollars(-owed)}: {what}.")
    elif owed > 0:
        act.warn(f"{dollars(owed)} is still owed after this payment.")
    act.email_parties("Payment received", f"We received {dollars(amount)}: {what}.")
    return payment


@official_act(by=Role.CLERK, when=lambda case: case.ledger.bills().standing().exists())
def reverse_entry(case: Case, act: Act, *, entry: LedgerEntry, reason: str) -> None:
    """Undo a bounced check, or a mistaken payment, refund or charge, with an equal added entry."""
    if entry.account == GUARANTEE:
        raise Refused("An entry of the financial guarantee has its own correction.", "entry")
    if not case.ledger.standing().filter(pk=entry.pk).exists():
        raise Refused("That entry has already been reversed.", "entry")
    billing = BILLINGS.get(Purpose(entry.purpose))
    if billing and (why := billing.why_not_reverse(entry)):
        raise Refused(why, "entry")
    if entry.kind not in CASH_KINDS and Role.DIRECTOR not in case.roles_of(act.officer):
        director = case.law.town.director_title
        raise Refused(f"Only the {director} can cancel a {entry.kind}.", "entry")
    reverse(act, entry, reason)
    if letter := RefundLetter.objects.filter(refund=entry).first():
        service.cancel(letter.notice, act.today)
        if letter.notice.deliveries.exclude(served_on=None).exists():
            act.warn(f"Its letter has gone out. Tell {entry.name} that it is void.")
    if billing:
        billing.follow(act)
    owed = case.ledger.balance(Purpose(entry.purpose))
    due = f"\n\n{dollars(owed)} is now due." if owed > 0 else ""
    act.email_parties(f"A {entry.kind} was reversed", f"{entry}.\nReason: {reason}{due}")
    balance_changed(act)
