"""When a remedy can be sought. Remedies are cumulative (§ 266-34B), so none bars another."""

from casework.acts import Act
from idde.access import standing
from idde.discharges.models import Discharge
from idde.remedies.models import Forgone

# The outcomes that leave a violation on the record.
VIOLATED = (Discharge.State.ELIMINATED, Discharge.State.REFERRED)


def has_violator(discharge: Discharge) -> bool:
    """One who "has violated" the article answers for it even after the discharge has ended."""
    if not (discharge.is_open or discharge.state in VIOLATED) or not discharge.has_addressee:
        return False
    return discharge.confirmed_on is not None or standing.disobeyed(discharge)


def warn_if_forgone(discharge: Discharge, act: Act, remedy: Forgone) -> None:
    for action in discharge.compensations.in_lieu_of(remedy):
        state = "done" if action.outcome else "still open to them"
        act.warn(f"{action}, is in lieu of {remedy.label.lower()}, and is {state}.")
