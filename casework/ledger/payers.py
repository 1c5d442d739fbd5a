"""Who paid and how, for an entry that may say so only in its memo, or not at all."""

import re

from casework.cases.models import ContactDetails
from casework.ledger.billing import BILLINGS
from casework.ledger.models import Entries, LedgerEntry, Method, Purpose

CHECK_NUMBER = re.compile(r"\b(?:check|cheque|ck)\b\.?\s*(?:no\b\.?|number|#)?\s*(\d+)\b", re.I)
WORDS = {
    Method.CHECK: re.compile(r"\b(check|cheque)\b", re.I),
    Method.CASH: re.compile(r"\bcash\b", re.I),
    Method.CARD: re.compile(r"\bcard\b", re.I),
    Method.TRANSFER: re.compile(r"\b(ach|wire|transfer)\b", re.I),
}


def with_payers(entries: Entries) -> Entries:
    """So that `payer_of` needs no query for these entries, or for those that they reverse."""
    debtors = ("case__parties", "bills", "fines__citation__party")
    return entries.select_related("case", "reverses__case").prefetch_related(
        *debtors, *(f"reverses__{each}" for each in debtors)
    )


def how_paid(entry: LedgerEntry) -> tuple[str, str]:
    """Its method and its check's number. A memo that names two methods gives neither."""
    if entry.method:
        return entry.method, entry.reference
    numbers = CHECK_NUMBER.findall(entry.memo)
    named = {method for method, word in WORDS.items() if word.search(entry.memo)}
    named |= {Method.CHECK} if numbers else set()
    return named.pop() if len(named) == 1 else "", entry.reference or ", ".join(numbers)


def billed_for(payment: LedgerEntry) -> ContactDetails | None:
    """Whoever was asked for the money: the one named on its bill, or the party of that day."""
    billing = BILLINGS.get(Purpose(payment.purpose))
    if billing and (debtor := billing.debtor(payment)):
        return debtor
    leads = [party for party in payment.case.parties.all() if party.leads]
    then = (party for party in leads if not party.until or party.until > payment.date)
    return next(then, leads[-1] if leads else None)


def payer_of(payment: LedgerEntry) -> str:
    if payment.name:
        return payment.name
    billed = billed_for(payment)
    return billed.full_name if billed else ""
