"""How the apps that build on a discharge hear of each other's acts. Each fills these when ready."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from casework.acts import Act
from casework.cases.models import Party
from casework.decisions.models import Decision, Verdict
from idde.discharges.models import Discharge


@dataclass(frozen=True)
class Ruling(Verdict):
    """The Town Board's written decision, which is final (§ 266-30A).

    `due_on` is the date to pay after a protest, or a new date to comply with a notice.
    """

    amount: Decimal | None = None
    due_on: date | None = None


class Contest:
    """What a petition does to one kind of decision. A `Stay` is in force while it is pending.

    Each method is called with the discharge locked, after the `Stay` has been brought up to date.
    """

    def amount(self, decision: Decision) -> Decimal | None:
        """The sum in dispute, if there is one."""
        return None

    def is_offered_to(self, decision: Decision, who: Party) -> bool:
        """Whether this party may contest it online. The clerk enters anyone's paper."""
        return True

    def cautions(self, decision: Decision) -> list[str]:
        """What the board should know of the decision before it hears the merits."""
        return []

    def last_day(self, decision: Decision, ruled: date) -> date:
        """The day that holds if a ruling sets this one."""
        return ruled

    def filed(self, discharge: Discharge, act: Act, decision: Decision) -> None:
        pass

    def withdrawn(self, discharge: Discharge, act: Act, decision: Decision) -> None:
        pass

    def ruled(self, discharge: Discharge, act: Act, decision: Decision, ruling: Ruling) -> None:
        """Called for every outcome, with `decision.on_appeal` already set."""


# By code of decision.
CONTESTS: dict[str, Contest] = {}

# Called with the outcome, while the case is still open but has any `eliminated_on`.
# Each raises `Refused`, warns, or settles its own deadlines.
BEFORE_CLOSING: list[Callable[[Discharge, Act, str], None]] = []
AFTER_REOPENING: list[Callable[[Discharge, Act], None]] = []

# Called when someone else is to answer for the case, while the former party is still its addressee.
# Each ends what was asked of them and says whether there was anything, or raises `Refused`.
BEFORE_NEW_PARTY: list[Callable[[Discharge, Act], bool]] = []
AFTER_NEW_PARTY: list[Callable[[Discharge, Act], None]] = []

# Called when an abatement is recorded as finished, redated or struck. It may raise `Refused`.
ON_ABATEMENT: list[Callable[[Discharge, Act], None]] = []

# Each gives the last days of the abatements that stand, with None for one that is under way.
ABATEMENTS: list[Callable[[Discharge], Iterable[date | None]]] = []

# Each gives the names of people who reported it, so that staff are warned before they repeat one.
REPORTERS: list[Callable[[Discharge], Iterable[str]]] = []

# Each gives the days on which it was reported, in this case or in one that was merged into it.
REPORTED_ON: list[Callable[[Discharge], Iterable[date]]] = []

# Called with the corrected day, while the case still has its old `learned_on`.
BEFORE_REDATING: list[Callable[[Discharge, date], None]] = []

# Each gives rows of `discharge` and `address`. A reported case has no address of its own at first,
# so the staff's list shows and searches these.
REPORTED_ADDRESSES: list[Callable[[], QuerySet[Any]]] = []


def abatements(discharge: Discharge) -> list[date | None]:
    return [day for find in ABATEMENTS for day in find(discharge)]


def abated_since(discharge: Discharge, since: date) -> date | None:
    """The first day, from that one on, on which the Town finished an abatement."""
    return min((day for day in abatements(discharge) if day and day >= since), default=None)


def abated_on(discharge: Discharge) -> date | None:
    """The day that the Town finished, unless it has more to do."""
    days = abatements(discharge)
    return max(filter(None, days)) if days and all(days) else None
