"""What closing a discharge, reopening it or changing its party does to the bars on its access."""

from casework.acts import Act
from casework.refusals import Refused
from idde.access import standing
from idde.access.actions import terminating
from idde.access.models import Termination
from idde.discharges.models import Discharge

State = Discharge.State


def before_closing(discharge: Discharge, act: Act, outcome: str) -> None:
    """An emergency order can be left to another agency. A termination outlives any violation."""
    director = discharge.law.town.director_title
    if standing.is_suspended(discharge):
        if outcome != State.REFERRED:
            raise Refused(f"Access is suspended. The {director} must first lift that order.")
        act.warn("The suspension of access stays in force until it is lifted.")
    if standing.is_terminated(discharge):
        if outcome not in (State.ELIMINATED, State.REFERRED):
            raise Refused(
                f"Access was terminated for a violation. If there was none, the {director} must "
                "first approve its reinstatement."
            )
        act.warn("Access stays terminated until its reinstatement is approved.")
    if standing.is_proposed(discharge):
        act.warn("This also withdraws the proposed termination of access.")
        reason = f"The case was closed as {outcome}."
        terminating.give_up(discharge, act, Termination.Ending.CLOSED, reason)


def after_reopening(discharge: Discharge, act: Act) -> None:
    last = discharge.terminations.last()
    if last and last.ending == Termination.Ending.CLOSED:
        act.warn("The proposed termination ended with the case. It would need a fresh notice.")


def release_party(discharge: Discharge, act: Act) -> bool:
    """An emergency order is never lifted as a side effect. A termination stays with the land."""
    name = discharge.addressee.full_name
    if standing.is_suspended(discharge):
        raise Refused(
            f"Access is suspended by an order to {name}, which would bind nobody else. The "
            f"{discharge.law.town.director_title} must first lift it, and can then give the new "
            "party an order of their own."
        )
    if standing.is_terminated(discharge):
        act.warn("Access stays terminated until its reinstatement is approved. Tell the new party.")
    if not standing.is_proposed(discharge):
        return False
    act.warn("This also withdraws the proposed termination of access.")
    reason = f"{name} is no longer the responsible party."
    terminating.give_up(discharge, act, Termination.Ending.WITHDRAWN, reason)
    return True
