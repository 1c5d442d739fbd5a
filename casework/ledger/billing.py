"""Where one purpose covers several debts, the app that bills them says which a payment pays."""

from collections.abc import Callable
from dataclasses import dataclass

from casework.acts import Act
from casework.cases.models import Case, ContactDetails
from casework.ledger.models import LedgerEntry, Purpose


@dataclass(frozen=True)
class Billing:
    # The key and the label of each debt, if there is a choice to make.
    debts: Callable[[Case], list[tuple[str, str]]]
    # Applies a payment to the debt with that key, which may be blank.
    credit: Callable[[Act, LedgerEntry, str], None]
    # Names the act that undoes such an entry, or returns "" if a plain reversal will do.
    why_not_reverse: Callable[[LedgerEntry], str]
    # What follows a plain reversal or a refund.
    follow: Callable[[Act], None]
    # Takes a refund off the debt that its payment went to, or refuses it.
    take_back: Callable[[Act, LedgerEntry], None]
    # Who owed what a payment paid, if that may not be the party who leads the case.
    debtor: Callable[[LedgerEntry], ContactDetails | None] = lambda payment: None


BILLINGS: dict[Purpose, Billing] = {}
