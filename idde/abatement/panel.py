"""The right to enter and the Town's work, on a discharge's page and in its whole record."""

from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from casework.cases.views import CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import Version
from idde.abatement import gate
from idde.abatement.models import Abatement
from idde.discharges.models import Discharge


def _particulars(discharge: Discharge) -> dict[str, list[Any]]:
    abatements = discharge.abatements.select_related("citation__decision")
    return {
        "abatements": list(abatements.prefetch_related("entries")),
        "refusals": list(discharge.entries.filter(abatement=None)),
    }


def _facts(page: CaseView) -> dict[str, Any] | None:
    discharge = page.case
    found = _particulars(discharge)
    right = gate.right_to_enter(discharge, timezone.localdate())
    standing = [abatement for abatement in found["abatements"] if not abatement.struck_on]
    under_way = next((abatement for abatement in standing if not abatement.finished_on), None)
    is_done = right.citation and any(done.answers(right.citation) for done in standing)
    explains = right.citation or (page.as_staff and discharge.citations.exists())
    shows_right = discharge.is_open and explains and not is_done
    if not (shows_right or any(found.values())):
        return None
    doubts = _doubts(standing) if page.as_staff else []
    shown = right if shows_right else None
    return found | {"right": shown, "under_way": under_way, "doubts": doubts}


def _doubts(abatements: list[Abatement]) -> list[str]:
    return list(dict.fromkeys(doubt for each in abatements for doubt in gate.doubts(each)))


PANEL = Panel(
    "abatement",
    "Abatement",
    "abatement/panel.html",
    _facts,
    "abatement/alert.html",
    about=("citations", "abatements", "entries"),
)


def record_parts(discharge: Discharge, version: Version) -> list[Part]:
    found = _particulars(discharge)
    if not any(found.values()):
        return []
    if version == Version.ATTORNEY:
        found["doubts"] = _doubts(found["abatements"])
    context = {"case": discharge, "law": discharge.law, "it": found}
    return [Part(PANEL.title, html=render_to_string("abatement/record.html", context))]
