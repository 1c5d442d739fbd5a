"""Where things stood at the end of a past day.

Reopening a case clears its dates, so these read the history, which nothing can change.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from casework.cases.models import Party
from casework.history.models import HistoryEntry
from idde.citations.models import Citation
from permits.construction.models import Permit
from stormwater_portal.reporting.spans import Span

CLOSINGS = ("discharge.closed", "violation.closed", "violation.dismissed")
REOPENINGS = ("discharge.reopened", "violation.reopened")


@dataclass(frozen=True)
class Ending:
    """`on` is the day of an elimination, and otherwise that of the closing."""

    outcome: str
    on: date


def endings(cases: QuerySet[Any], day: date) -> dict[int, Ending]:
    """By case: how each of these discharges or violations had ended, if it had."""
    entries = HistoryEntry.objects.filter(case__in=cases, code__in=CLOSINGS + REOPENINGS)
    found: dict[int, Ending] = {}
    for case, code, on, canonical in entries.values_list("case", "code", "legal_date", "canonical"):
        facts = json.loads(canonical)["facts"]
        if eliminated_on := facts.get("eliminated_on"):
            on = date.fromisoformat(eliminated_on)
        if on > day:
            continue
        if code in REOPENINGS:
            found.pop(case, None)
        else:
            found[case] = Ending(facts.get("outcome") or code.partition(".")[2], on)
    return found


def discharge_notices(day: date) -> QuerySet[Citation]:
    """Those that had been served, and had been neither withdrawn nor reversed."""
    served = Citation.objects.filter(decision__decided_on__lte=day)
    return served.filter(Q(ending="") | Q(ended_on__gt=day))


def approved_permits(span: Span) -> QuerySet[Permit]:
    """A permit's `filed_on` is the day of its approval, even if it comes from older records."""
    approved = Permit._base_manager.filter(filed_on__range=span.days, approval__voided_on=None)
    return approved.exclude(approval=None, state=Permit.State.VOID)


class Leads:
    """Who answered for each of some cases, on any day."""

    def __init__(self, cases: QuerySet[Any]) -> None:
        self._parties: dict[int, list[Party]] = defaultdict(list)
        for party in Party.objects.leading().filter(case__in=cases):
            self._parties[party.case_id].append(party)

    def on(self, case: int, day: date) -> Party | None:
        """The first party stands for any day before it was entered."""
        return next((p for p in self._parties[case] if p.until is None or p.until > day), None)
