"""Where one purpose covers several debts, the app that bills them says which a payment pays."""

from collections.abc import Callable
from dataclasses import dataclass

from casework.acts import Act
from casework.cases.models import Case
from casework.ledger.models import LedgerEntry, Purpose


@dataclass(frozen=True)
class Billing:
    # The key and the label of each debt, if there is a choice to make.
    debts: Callable[[Case], list[tuple[str, str]]]
    # Applies a payment to the debt with that key, which may be blank.
    credit: Callable[[Act, LedgerEntry, str], None]
    # Names the act that undoes such an entry, or returns "" if a plain reversal will do.
    why_not_reverse: Callable[[LedgerEntry], str]
    # What follows a plain reversal.
    follow: Callable[[Act], None]


BILLINGS: dict[Purpose, Billing] = {}
