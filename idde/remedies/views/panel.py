"""Remedies, on the discharge's page and in its whole record."""

from typing import Any

from django.template.loader import render_to_string

from casework.cases.views import CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import Version
from idde.discharges.models import Discharge

TITLE = "Other remedies"


def _remedies(discharge: Discharge, *, whole: bool) -> dict[str, list[Any]] | None:
    files = "documents__upload"
    actions = discharge.compensations.select_related("deadline", "letter").prefetch_related(files)
    referrals = discharge.attorney_referrals.prefetch_related(f"developments__{files}")
    remedies: dict[str, list[Any]] = {
        "actions": list(actions),
        "referrals": list(referrals) if whole else [],
        "citations": list(discharge.municipal_citations.prefetch_related(files)),
    }
    return remedies if any(remedies.values()) else None


def _facts(view: CaseView) -> dict[str, list[Any]] | None:
    return _remedies(view.case, whole=view.as_staff)


PANEL = Panel(
    "remedies",
    TITLE,
    "remedies/section.html",
    _facts,
    "remedies/alert.html",
    about=("compensations", "attorney_referrals", "municipal_citations"),
)


def record_parts(discharge: Discharge, version: Version) -> list[Part]:
    remedies = _remedies(discharge, whole=version == Version.ATTORNEY)
    context = {"case": discharge, "law": discharge.law, "it": remedies}
    return [Part(TITLE, html=render_to_string("remedies/record.html", context))] if remedies else []
