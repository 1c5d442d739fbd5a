"""The one way in which a filed case changes.

An act is a function of the case and an `Act`, written top to bottom as the procedure reads.
`official_act` gives it the lock, the transaction, the check of the actor and the settling of
lapsed deadlines; `Act` gives it the pen for history, deadlines, decisions and letters.
"""

from casework.acts.act import FURTHEST_AHEAD, Act, Outcome, time_to_appeal
from casework.acts.official import (
    OfficialAct,
    acting_on,
    can,
    first_use,
    is_filed,
    not_open,
    official_act,
    settle,
)

__all__ = [
    "FURTHEST_AHEAD",
    "Act",
    "OfficialAct",
    "Outcome",
    "acting_on",
    "can",
    "first_use",
    "is_filed",
    "not_open",
    "official_act",
    "settle",
    "time_to_appeal",
]
