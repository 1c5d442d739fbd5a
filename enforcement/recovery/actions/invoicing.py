"""Billing the responsible party for what no guarantee paid (§ 266-14D and K)."""

from collections import Counter
from decimal import Decimal

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.costs.models import Work
from casework.costs.stays import INVOICED, refuse_if_held
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Verdict
from casework.land.owners import owner_of
from casework.ledger.actions import post, reverse
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices import service
from casework.parcels.numbers import in_words
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.recovery import letters, timing
from enforcement.recovery.actions import charging, paying
from enforcement.recovery.actions.paying import invoices_on
from enforcement.recovery.balance import owed_on, to_invoice
from enforcement.recovery.models import TO_PAY, Invoice
from permits.guarantees.account import can_cover
from standards.money import from_cents, to_cents
from standards.profile import Provision
from standards.wording import dollars, long_date, sentence

Kind = LedgerEntry.Kind


def uninvoiced(case: Case) -> list[Work]:
    return [w for w in case.works.recoverable() if not w.invoiced and w.total > w.drawn]


@official_act(by=Role.DIRECTOR, when=lambda case: bool(uninvoiced(case)))
def send_invoice(case: Case, act: Act, *, work: Work, passed_by_because: str = "") -> None:
    """Bill the cost, and warn each owner of record that it may become a special charge."""
    if work not in uninvoiced(case):
        raise Refused(
            "That work is already invoiced, paid by a guarantee, or no longer owed.", "work"
        )
    refuse_if_held(work)
    _guarantee_first(act, work, passed_by_because)

    asked, number = to_invoice(work), f"{case.number}-{invoices_on(case).count() + 1}"
    billed = f"For work finished on {long_date(work.finished_on)}: {sentence(work.description)}"
    reasons = [Provision(section=work.section, text=billed)]
    title = f"Invoice {number} for {dollars(asked.total)}"
    entry = post(
        act, Kind.CHARGE, Purpose.TOWN_WORK, asked.total, act.today, memo=f"invoice {number}"
    )
    invoice = work.invoices.create(
        number=number,
        entry=entry,
        legal_cents=to_cents(asked.legal),
        deadline=act.start_deadline(
            TO_PAY,
            case.law.enforcement.time_to_pay,
            title=f"Pay invoice {number}",
            section=work.section,
            basis="The invoice was issued",
            owed_by=Deadline.OwedBy.PARTY,
            starts_on=act.today,
        ),
        decision=act.decide(INVOICED, title, work.section, reasons=reasons),
    )
    work.recoveries.add(entry)
    for parcel, amount in asked.parcels.items():
        work.portions.create(entry=entry, parcel=parcel, amount_cents=to_cents(amount))
    _carry_payments_over(invoice)
    paying.follow(act)

    owed = owed_on(invoice)
    _warn_of_doubts(act, invoice)
    invoice.letter = letters.write(
        act,
        "work_invoice",
        f"Invoice {number}",
        f"{dollars(owed.total)} is due by {long_date(invoice.deadline.due_on)}. If it is not paid, "
        "the cost of the work becomes a special charge on the property's tax bill.",
        owed.parcels,
        decision=invoice.decision,
        invoice=invoice,
        work=work,
        paid=work.paid,
        owed=owed,
        rows=letters.with_owners(owed.parcels),
    )
    invoice.save()


def _guarantee_first(act: Act, work: Work, passed_by_because: str) -> None:
    if not (covered := can_cover(work)):
        return
    if not passed_by_because.strip():
        raise Refused(
            f"The guarantee can still pay {dollars(covered)} of this, and comes first "
            f"({act.case.law.sections.cost_recovery}). Draw on it, or say why it is passed by.",
            "passed_by_because",
        )
    text = f"Passed by {dollars(covered)} of the guarantee. {passed_by_because}"
    act.record("work.guarantee_passed_by", text)


def _carry_payments_over(invoice: Invoice) -> None:
    """What was paid on a canceled invoice is spread again, since the shares may have changed."""
    loose = invoice.work.portions.filter(entry__kind=Kind.PAYMENT, earmarked=False)
    paid: Counter[LedgerEntry] = Counter()
    for portion in loose.filter(entry__reversal=None):
        paid[portion.entry] -= portion.amount_cents
    loose.delete()
    invoice.work.portions.filter(entry__kind=Kind.REFUND).delete()
    for entry, cents in paid.items():
        paying.apply(invoice, entry, part=from_cents(cents))
    for refund in invoice.work.recoveries.standing().filter(kind=Kind.REFUND):
        paying.unapply(invoice.work, refund)


def _warn_of_doubts(act: Act, invoice: Invoice) -> None:
    parcels = owed_on(invoice).parcels
    if unowned := [parcel for parcel in parcels if not owner_of(parcel)]:
        act.warn(
            f"No owner is on record for {in_words(unowned)}, so only the responsible party is "
            "warned of a special charge there. Record the owner first if it is someone else."
        )
    if parcels and (late := timing.lateness(invoice.work, act.today)):
        act.warn(late)
    charging.warn_of_reversals(act)


def _standing(case: Case, invoice: Invoice) -> Invoice:
    if found := invoices_on(case).standing().filter(pk=invoice.pk).first():
        return found
    raise Refused("That invoice has been canceled.", "invoice")


@official_act(by=Role.DIRECTOR, when=lambda case: bool(paying.unpaid(case)))
def reduce_invoice(case: Case, act: Act, *, invoice: Invoice, amount: Decimal, reason: str) -> None:
    """Forgive some or all of what is owed, as a board or a settlement may require."""
    invoice = _standing(case, invoice)
    owed = owed_on(invoice).total
    if not 0 < amount <= owed:
        message = f"Enter up to {dollars(owed)}, which is what is owed and not on the tax roll."
        raise Refused(message, "amount")
    entry = post(act, Kind.CREDIT, Purpose.TOWN_WORK, -amount, act.today, memo=reason)
    paying.apply(invoice, entry)
    paying.follow(act)
    left = owed_on(invoice)
    letters.write(
        act,
        "work_invoice_reduced",
        f"Invoice {invoice.number} reduced",
        f"The invoice is reduced by {dollars(amount)}, which leaves {dollars(left.total)}.",
        charging.parcels_billed(invoice),
        invoice=invoice,
        amount=amount,
        reason=reason,
        owed=left,
        rows=letters.with_owners(left.parcels),
    )


@official_act(by=Role.DIRECTOR, when=lambda case: invoices_on(case).standing().exists())
def cancel_invoice(case: Case, act: Act, *, invoice: Invoice, reason: str) -> None:
    """Take back a mistaken invoice with its special charges. The work can be invoiced again."""
    invoice = _standing(case, invoice)
    if not invoice.decision.on_appeal:
        invoice.decision.void(act.today)
    _cancel(act, invoice, reason, signed=True)


def verdict_filed(case: Case, act: Act, decision: Decision, verdict: Verdict) -> bool:
    """A reversal or a remand cancels the invoice. A modification is left to the Director."""
    invoice = invoices_on(case).standing().filter(decision=decision).first()
    if invoice and verdict.outcome == Decision.OnAppeal.MODIFIED:
        return False
    if invoice:
        reason = f"{verdict.outcome.label} on appeal {verdict.appeal.number}."
        _cancel(act, invoice, reason, signed=False)
    return True


def _cancel(act: Act, invoice: Invoice, reason: str, *, signed: bool) -> None:
    charges, work = list(invoice.charges.standing()), invoice.work
    charging.take_off(act, charges, reason)
    for entry in work.recoveries.standing().filter(kind__in=[Kind.CHARGE, Kind.CREDIT]):
        reverse(act, entry, reason)
    invoice.canceled_on, invoice.canceled_because = act.today, reason
    invoice.save()
    invoice.deadline.close(Deadline.Status.VOID, act.today)
    act.record("work.invoice_canceled", f"Canceled invoice {invoice.number}. {reason}")
    if paid := work.paid:
        act.warn(f"{dollars(paid)} was paid. It counts toward a new invoice, or must be refunded.")
    if invoice.letter:
        service.cancel(invoice.letter, act.today)
    letters.write(
        act,
        "work_invoice_canceled",
        f"Invoice {invoice.number} canceled",
        "The invoice is canceled. Do not pay it.",
        charging.parcels_billed(invoice),
        officer=act.actor if signed else None,
        invoice=invoice,
        charges=charges,
        paid=paid,
    )
