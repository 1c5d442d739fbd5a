"""What closing a discharge, or changing its party, does to its remedies."""

from casework.acts import Act
from idde.discharges.models import Discharge
from idde.remedies import grounds
from idde.remedies.actions import compensating
from idde.remedies.models import Compensation


def before_closing(discharge: Discharge, act: Act, outcome: str) -> None:
    """They go on after a violation has ended, and have nothing to rest on if there was none."""
    for action in discharge.compensations.owed():
        if outcome in grounds.VIOLATED:
            act.warn(f"{action}, is still owed after the case closes.")
        else:
            act.warn(f"This also withdraws {action}.")
            reason = f"The case was closed as {outcome}."
            compensating.end(action, act, Compensation.Outcome.WITHDRAWN, act.today, reason)
    if discharge.attorney_referrals.pending().exists():
        act.warn("The matter is with the attorney, who should be told that the case is closed.")
    if outcome not in grounds.VIOLATED:
        for citation in discharge.municipal_citations.undecided():
            act.warn(f"{citation} is still before the court. Ask to have it dismissed.")


def release_party(discharge: Discharge, act: Act) -> bool:
    owed = list(discharge.compensations.owed())
    for action in owed:
        act.warn(f"This also withdraws {action}.")
        reason = f"{discharge.addressee.full_name} is no longer the responsible party."
        compensating.end(action, act, Compensation.Outcome.WITHDRAWN, act.today, reason)
    if discharge.attorney_referrals.pending().exists():
        act.warn("The matter is with the attorney, who should be told of the new party.")
    for citation in discharge.municipal_citations.undecided():
        act.warn(f"{citation} is still before the court, and this does not withdraw it.")
    return bool(owed)
