"""Warnings and notices on a discharge's page, and in its whole record."""

from typing import Any

from django.template.loader import render_to_string

from casework.cases.views import CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import Version
from idde.citations import fines
from idde.citations.complying import left_to_party
from idde.discharges.models import Discharge


def _particulars(discharge: Discharge, *, whole: bool) -> dict[str, Any] | None:
    """A notice that was never served is for staff alone."""
    citations = discharge.citations.in_full().select_related("letter").defer("letter__html")
    found = {
        "citations": list(citations if whole else citations.exclude(decision=None)),
        "warnings": list(discharge.warnings.select_related("letter").defer("letter__html")),
    }
    return found if any(found.values()) else None


def _facts(page: CaseView) -> dict[str, Any] | None:
    discharge = page.case
    found = _particulars(discharge, whole=page.as_staff)
    if found is None:
        return None
    live = [citation for citation in found["citations"] if not citation.ending]
    in_force = [citation for citation in live if citation.is_in_force and discharge.is_open]
    return found | {
        "signed": next((citation for citation in live if not citation.decision), None),
        "unmet": [(c, demands) for c in in_force if (demands := left_to_party(discharge, c))],
        "all_settled": bool(in_force) and not any(citation.owed for citation in in_force),
        "fine_owed": fines.balance(discharge, discharge.parties.current().leading().first()),
        "fine_waivable": any(c.fine in c.owed and fines.in_lieu(discharge, c) for c in live),
    }


PANEL = Panel(
    "citations",
    "Warnings and notices",
    "citations/panel.html",
    _facts,
    "citations/alert.html",
    about=("citations", "warnings"),
)


def record_parts(discharge: Discharge, version: Version) -> list[Part]:
    found = _particulars(discharge, whole=version == Version.ATTORNEY)
    if found is None:
        return []
    context = {"case": discharge, "law": discharge.law, "it": found}
    return [Part(PANEL.title, html=render_to_string("citations/record.html", context))]
