"""The fine of § 266-29A(5). It is a charge in the ledger, and the ledger says when it is met."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import accumulate, groupby

from django.db.models import Q, Sum

from casework.acts import Act
from casework.cases.models import Party
from casework.ledger import actions as ledger
from casework.ledger.billing import Billing
from casework.ledger.models import LedgerEntry, Purpose
from idde.citations import deadlines
from idde.citations.models import FINE, Citation, Demand, Demands
from idde.discharges.models import Discharge
from idde.remedies.models import Compensation, Forgone
from standards.money import from_cents, to_cents
from standards.wording import dollars

Kind = LedgerEntry.Kind


def _ever_charged(case_id: int) -> Demands:
    fines = Demand.objects.filter(citation__discharge=case_id, key=FINE).exclude(charge=None)
    return fines.select_related("citation__party")


def charge(act: Act, fine: Demand, amount: Decimal, on: date) -> None:
    fine.amount_cents = to_cents(amount)
    fine.charge = ledger.post(act, Kind.CHARGE, Purpose.FINE, amount, on)
    fine.save(update_fields=["amount_cents", "charge"])
    follow_ledger(act)


def is_charged(fine: Demand) -> bool:
    return LedgerEntry.objects.standing().filter(pk=fine.charge_id or 0).exists()


def cancel(act: Act, fine: Demand, reason: str) -> None:
    """Whatever was paid on it then shows as an overpayment, for the clerk to refund."""
    if fine.charge and is_charged(fine):
        ledger.reverse(act, fine.charge, reason)
        follow_ledger(act)


def balance(discharge: Discharge, party: Party | None) -> Decimal:
    """What one party owes in fines. Below zero, they paid too much."""
    fines = _ever_charged(discharge.pk).filter(citation__party=party)
    theirs = Q(pk__in=fines.values("charge")) | Q(pk__in=fines.values("credits"))
    total = discharge.ledger.standing().filter(theirs).aggregate(cents=Sum("amount_cents"))
    return from_cents(total["cents"] or 0)


def in_lieu(discharge: Discharge, citation: Citation) -> list[Compensation]:
    """The actions that take its fine's place. A fine demanded after an action is meant to stand."""
    actions = discharge.compensations.in_lieu_of(Forgone.FINE)
    return [a for a in actions if citation.letter_id and citation.letter_id < (a.letter_id or 0)]


def _excuse(discharge: Discharge, citation: Citation) -> str:
    """Why the unpaid part of its fine is no longer asked for, if it is not."""
    if citation.party.until:
        return f"{citation.party.full_name} is no longer the responsible party"
    if any(action.outcome for action in in_lieu(discharge, citation)):
        return "A compensatory action was done in lieu of it"
    return ""


def follow_ledger(act: Act) -> None:
    """A party's payments go to their oldest fine first, and never to someone else's."""
    discharge = act.case
    assert isinstance(discharge, Discharge)
    for _, fines in groupby(_ever_charged(discharge.pk), key=lambda fine: fine.citation.party_id):
        _apply_payments(discharge, act, list(fines))
    deadlines.keep(discharge, act)


def _apply_payments(discharge: Discharge, act: Act, fines: Sequence[Demand]) -> None:
    theirs = discharge.ledger.standing().filter(kind=Kind.PAYMENT, fines__in=fines)
    payments = list(theirs.order_by("date", "pk"))
    totals = list(accumulate(to_cents(payment.kept) for payment in payments))
    owed_cents = 0
    for fine in fines:
        reversal = discharge.ledger.filter(reverses=fine.charge_id).first()
        excuse = "" if reversal else _excuse(discharge, fine.citation)
        unpaid_cents = fine.amount_cents - max(0, max(totals, default=0) - owed_cents)
        waivers = _waive(act, fine, unpaid_cents, excuse)
        if reversal:
            fine.settle(Demand.Outcome.DROPPED, reversal.date)
            continue
        owed_cents += fine.amount_cents + sum(waiver.amount_cents for waiver in waivers)
        if waivers:
            fine.settle(Demand.Outcome.DROPPED, waivers[-1].date)
            continue
        covering = (p.date for p, paid in zip(payments, totals, strict=True) if paid >= owed_cents)
        paid_on = next(covering, None)
        fine.settle(Demand.Outcome.MET if paid_on else "", paid_on)


def _waive(act: Act, fine: Demand, unpaid_cents: int, excuse: str) -> list[LedgerEntry]:
    """Credit what is unpaid for as long as there is an excuse. Returns the credits that stand."""
    waivers = list(fine.credits.filter(kind=Kind.CREDIT, reversal=None))
    if not excuse:
        for waiver in waivers:
            ledger.reverse(act, waiver, "The waiver no longer applies")
        return []
    if (rest := from_cents(unpaid_cents + sum(waiver.amount_cents for waiver in waivers))) > 0:
        waivers.append(ledger.post(act, Kind.CREDIT, Purpose.FINE, -rest, act.today, memo=excuse))
        fine.credits.add(waivers[-1])
        act.warn(f"This waives the unpaid {dollars(rest)} of the fine.")
    return waivers


def _credit(act: Act, payment: LedgerEntry, toward: str) -> None:
    """It is from whoever was fined last, since a former party is left owing nothing."""
    _ever_charged(act.case.pk).latest("pk").credits.add(payment)
    follow_ledger(act)


def _take_back(act: Act, refund: LedgerEntry) -> None:
    _ever_charged(act.case.pk).get(credits=refund.repays).credits.add(refund)


def _debtor(payment: LedgerEntry) -> Party | None:
    return next((fine.citation.party for fine in payment.fines.all()), None)


def _why_not_reverse(entry: LedgerEntry) -> str:
    if entry.kind == Kind.CREDIT:
        return "That waiver follows from a change of party or from a compensatory action."
    return ""


BILLING = Billing(
    debts=lambda case: [],
    credit=_credit,
    why_not_reverse=_why_not_reverse,
    follow=follow_ledger,
    take_back=_take_back,
    debtor=_debtor,
)
