"""Each bar on access, for a discharge that has a responsible party."""

from django.utils import timezone

from idde.access.actions import suspending, terminating
from idde.discharges import closing
from tests.idde.steps import confirmed

ORDER = {
    "dangers": ["persons", "waters"],
    "grounds": "Solvent is reaching the creek above the park.",
    "terms": "All use of the floor drains.",
    "release_terms": "Cap the drain and show us.",
}
PROPOSAL = {
    "connection": "The 6-inch pipe from the wash room to the ditch.",
    "finding": "It is the only path by which wash water reaches the ditch.",
}


def suspend(discharge, director, **particulars):
    suspending.suspend(discharge, director, **ORDER | particulars)
    return discharge.suspensions.last()


def disobey(discharge, director):
    """Suspend access, and find that the order was not obeyed."""
    suspend(discharge, director)
    suspending.record_disobedience(
        discharge, director, on=timezone.localdate(), findings="The drain still runs."
    )


def propose(discharge, director):
    """Its `decision` is None until a paper notice has been mailed."""
    terminating.propose(discharge, director, **PROPOSAL)
    return discharge.terminations.last()


def terminate(discharge, director, on=None):
    """Once the time to petition has passed."""
    terminating.terminate(
        discharge, director, on=on or timezone.localdate(), method="Plugged with grout."
    )
    return discharge.terminations.last()


def terminated(on, director, party):
    """Proposed on March 1, 2027, and carried out on March 16, which is then today."""
    discharge = confirmed(director, party)
    propose(discharge, director)
    on("2027-03-16")
    terminate(discharge, director)
    return discharge


def close(discharge, director, outcome="eliminated", **particulars):
    today = timezone.localdate()
    return closing.close(discharge, director, outcome=outcome, on=today, reason="", **particulars)
