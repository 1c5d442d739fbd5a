"""What a payment pays. The ledger's own acts call these, through `BILLING`."""

from collections import Counter
from decimal import Decimal

from django.db.models import Q

from casework.acts import Act
from casework.cases.models import Case
from casework.costs.models import Work
from casework.deadlines.models import Deadline
from casework.ledger.billing import Billing
from casework.ledger.models import LedgerEntry
from casework.parcels.models import Parcel
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.recovery.balance import Balance, owed_on, spread
from enforcement.recovery.models import Invoice, Invoices, SpecialCharge
from standards.guarantee import NOTHING
from standards.money import from_cents, to_cents
from standards.wording import dollars, long_date


def invoices_on(case: Case) -> Invoices:
    return Invoice.objects.filter(work__case=case).select_related("work", "entry", "deadline")


def unpaid(case: Case) -> dict[Invoice, Balance]:
    balances = {invoice: owed_on(invoice) for invoice in invoices_on(case).standing()}
    return {invoice: owed for invoice, owed in balances.items() if owed.total}


def key_of(invoice: Invoice, parcel: Parcel | None = None) -> str:
    return f"{invoice.number} {parcel}" if parcel else invoice.number


def debts(case: Case) -> list[tuple[str, str]]:
    found, owing = [], unpaid(case)
    for invoice, owed in owing.items():
        name = f"Invoice {invoice.number}"
        if len(owing) > 1:
            found.append((key_of(invoice), f"{name} as a whole: {dollars(owed.total)}"))
        if invoice.work.portions.filter(entry=invoice.entry).count() > 1 or len(owed.parcels) > 1:
            on = f", invoice {invoice.number}" if len(owing) > 1 else ""
            found += [
                (key_of(invoice, parcel), f"Parcel {parcel}{on}: {dollars(amount)}")
                for parcel, amount in owed.parcels.items()
            ]
    return found


def credit(act: Act, payment: LedgerEntry, toward: str) -> None:
    owing, amount = unpaid(act.case), -payment.amount
    invoice, parcel = _chosen(act.case, owing, toward)
    owed = owed_on(invoice)
    due = owed.parcels[parcel] if parcel else owed.total
    if amount > owed.total and len(owing) > 1:
        raise Refused(
            f"Invoice {invoice.number} has only {dollars(owed.total)} left. Enter a payment of "
            "several invoices as one payment for each.",
            "amount",
        )
    if amount > due and SpecialCharge.objects.standing().filter(invoice__work__case=act.case):
        raise Refused(
            f"Only {dollars(due)} of that is still paid here, and the rest is on the tax roll. "
            "Cancel the special charge that this pays, and then record the payment.",
            "amount",
        )
    if parcel and amount > due:
        act.warn(f"Parcel {parcel} owes {dollars(due)}. The rest goes to the invoice as a whole.")
    apply(invoice, payment, parcel)
    if parcel:
        text = f"Credited {dollars(min(amount, due))} to parcel {parcel}, invoice {invoice.number}."
        act.record("work.credited", text, on=payment.date)
    follow(act)


def _chosen(
    case: Case, owing: dict[Invoice, Balance], toward: str
) -> tuple[Invoice, Parcel | None]:
    if toward:
        keys = {key_of(i, p): (i, p) for i, owed in owing.items() for p in (None, *owed.parcels)}
        if toward not in keys:
            raise Refused("Nothing is owed on that any longer.", "toward")
        return keys[toward]
    if len(owing) > 1:
        raise Refused("More than one invoice is unpaid. Choose the one that this pays.", "toward")
    invoices = invoices_on(case)
    return next(iter(owing), None) or invoices.standing().last() or invoices.latest("pk"), None


def apply(
    invoice: Invoice, entry: LedgerEntry, parcel: Parcel | None = None, part: Decimal | None = None
) -> None:
    """Fix whose shares an entry pays, so that a neighbor's later payment cannot change them."""
    work, left = invoice.work, -entry.amount if part is None else part
    work.recoveries.add(entry)
    if parcel:
        own = min(left, owed_on(invoice).parcels[parcel])
        work.portions.create(
            entry=entry, parcel=parcel, amount_cents=-to_cents(own), earmarked=True
        )
        left -= own
    parts = spread(left, owed_on(invoice).parcels)
    over = left - sum(parts.values(), NOTHING)
    for payer, amount in [*parts.items(), (None, over)]:
        if amount:
            work.portions.create(entry=entry, parcel=payer, amount_cents=-to_cents(amount))


def take_back(act: Act, refund: LedgerEntry) -> None:
    unapply(Work.objects.get(recoveries=refund.repays), refund)


def unapply(work: Work, refund: LedgerEntry) -> None:
    """A refund takes what its payment overpaid, and then from the shares that it paid."""
    work.recoveries.add(refund)
    paid: Counter[Parcel | None] = Counter()
    standing = work.portions.filter(entry__reversal=None).select_related("parcel")
    for portion in standing.filter(Q(entry=refund.repays) | Q(entry__repays=refund.repays)):
        paid[portion.parcel] -= portion.amount_cents
    over = min(refund.amount, from_cents(paid[None]))
    shares = {parcel: from_cents(cents) for parcel, cents in paid.items() if parcel and cents}
    for payer, amount in [*spread(refund.amount - over, shares).items(), (None, over)]:
        if amount:
            work.portions.create(entry=refund, parcel=payer, amount_cents=to_cents(amount))


def why_not_reverse(entry: LedgerEntry) -> str:
    return {
        LedgerEntry.Kind.CHARGE.value: "That is an invoice. Use “Cancel an invoice.”",
        LedgerEntry.Kind.TAX_ROLL.value: "That is on the tax roll. Use “Cancel special charges.”",
    }.get(entry.kind, "")


def follow(act: Act) -> None:
    """An invoice's deadline is met while it is paid in full, and runs again if a check bounces."""
    for invoice in invoices_on(act.case).standing():
        deadline = invoice.deadline
        paid = not owed_on(invoice).total and not invoice.charges.standing().exists()
        if paid and deadline.status != Deadline.Status.MET:
            last = invoice.work.recoveries.filter(reversal=None, repays=None).latest("date")
            deadline.close(Deadline.Status.MET, last.date)
        elif not paid and deadline.status == Deadline.Status.MET:
            deadline.reopen()


def lapsed(case: Case, act: Act, deadline: Deadline) -> None:
    invoice = Invoice.objects.get(deadline=deadline)
    owed, day = dollars(owed_on(invoice).total), long_date(deadline.due_on)
    text = f"Invoice {invoice.number} is delinquent: {owed} was not paid by {day}."
    act.record("work.delinquent", text, on=deadline.lapses_on)
    act.email_staff("An invoice is delinquent", text, Role.CLERK)


BILLING = Billing(debts, credit, why_not_reverse, follow, take_back)
