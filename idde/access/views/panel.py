"""Access to the storm sewer, on the discharge's page and in its whole record."""

from typing import Any

from django.template.loader import render_to_string

from casework.cases.views import CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import Version
from idde.access import standing
from idde.discharges.models import Discharge

TITLE = "Storm sewer access"


def _steps(discharge: Discharge, *, whole: bool) -> dict[str, list[Any]]:
    """Newest first. A notice that has not been mailed is for staff alone."""
    files = "documents__upload"
    suspensions = discharge.suspensions.select_related("letter").prefetch_related(files)
    terminations = discharge.terminations.select_related(
        "letter", "party", "wait", "decision__appeal_deadline"
    ).prefetch_related(files, f"requests__{files}", f"offenses__{files}")
    if not whole:
        terminations = terminations.exclude(decision=None)
    return {
        "suspensions": list(suspensions.reverse()),
        "terminations": list(terminations.reverse()),
    }


def _facts(view: CaseView) -> dict[str, Any] | None:
    steps = _steps(view.case, whole=view.as_staff)
    if not any(steps.values()):
        return None
    facts: dict[str, Any] = dict(steps)
    facts["order"] = next((order for order in steps["suspensions"] if not order.ended_on), None)
    termination = next((each for each in steps["terminations"] if not each.ended_on), None)
    if termination and termination.terminated_on:
        facts |= {"terminated": termination, "asked": termination.requests.pending().first()}
    elif termination:
        facts |= {"proposal": termination, "earliest": standing.earliest(termination)}
    if view.as_staff and steps["terminations"]:
        facts["offense"] = standing.offenses(view.case).unanswered().last()
    return facts


PANEL = Panel(
    "access",
    TITLE,
    "access/section.html",
    _facts,
    "access/alert.html",
    about=("suspensions", "terminations"),
)


def record_parts(discharge: Discharge, version: Version) -> list[Part]:
    steps = _steps(discharge, whole=version == Version.ATTORNEY)
    if not any(steps.values()):
        return []
    context = {"case": discharge, "law": discharge.law, "it": steps}
    return [Part(TITLE, html=render_to_string("access/record.html", context))]
