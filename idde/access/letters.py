from typing import Any

from casework.acts import Act
from casework.cases.investigation import disclose
from casework.notices.models import Notice
from idde.access import standing
from idde.discharges.models import Discharge

# Kinds of letter.
SUSPENSION, LIFTING = "access_suspension", "access_lifted"
PROPOSAL, TERMINATION, ENDING = "access_proposal", "access_terminated", "access_ended"
APPROVAL, DENIAL = "access_reinstated", "access_denied"
CORRECTION = "access_correction"


def write(
    discharge: Discharge, act: Act, kind: str, title: str, summary: str, **context: Any
) -> Notice:
    """Each letter is told what is in force, so that good news of one bar cannot hide another."""
    disclose(discharge, act)
    bars: dict[str, Any] = {
        "suspended": standing.is_suspended(discharge),
        "proposed": standing.is_proposed(discharge),
        "terminated": standing.is_terminated(discharge),
    }
    return act.notify(kind, title, summary, **bars | context)
