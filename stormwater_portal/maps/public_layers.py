"""The public's map: the records of the public register, with no fact that the register lacks."""

from collections.abc import Sequence
from typing import Any

from django.db.models import OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.http import urlencode

from casework.parcels.models import Parcel
from casework.town.law import current_law
from permits.construction.models import Permit
from permits.maintenance.models import Practice
from permits.maintenance.views.register import publicly_matching
from standards.wording import long_date
from stormwater_portal.maps import marks
from stormwater_portal.maps.marks import Kind, Layer, Level, Mark
from stormwater_portal.maps.points import parcels_of, point_of, with_points

KINDS = (marks.PERMIT, marks.PRACTICE)
# The state alone decides a level here, since what is overdue or suspected is for staff.
LABELS = {
    Level.URGENT: "Suspended or revoked",
    Level.ATTENTION: "Needs correction",
    Level.CALM: "Active",
    Level.CLOSED: "Closed",
}
LEVELS: dict[str, Level] = {
    **dict.fromkeys(Permit.HALTED, Level.URGENT),
    Practice.State.NEEDS_CORRECTION: Level.ATTENTION,
    **dict.fromkeys((*Permit.IN_FORCE, Practice.State.IN_SERVICE), Level.CALM),
}


def layers(kinds: Sequence[Kind], words: str) -> list[Layer]:
    built = Practice.objects.filter(under_permit=OuterRef("pk"))
    under = Parcel.objects.filter(pk=OuterRef("sits_on"))
    permits = with_points(Permit.objects.exclude(issued_on=None), *parcels_of(), built)
    practices = with_points(Practice.objects.with_dates(), under, *parcels_of())
    shown = publicly_matching(words)
    every = {
        marks.PERMIT: _layer(permits.filter(shown), _permit),
        marks.PRACTICE: _layer(practices.filter(shown), _practice),
    }
    return [every[kind] for kind in kinds]


def _layer(cases: QuerySet[Any], mark: Any) -> Layer:
    cases, is_open = cases.defer("search_text").order_by("-pk"), Q(state__in=list(LEVELS))
    return Layer(cases.filter(is_open), cases.exclude(is_open), mark)


def _mark(kind: Kind, case: Any, url: str, details: list[str]) -> Mark:
    level = LEVELS.get(case.state, Level.CLOSED)
    facts = (case.number, case.title, case.address, case.state_label)
    return Mark(kind, *facts, url, level, details, **point_of(case))


def _permit(permit: Any) -> Mark:
    url = f"{reverse('register_permits')}?{urlencode({'q': permit.number})}"
    return _mark(marks.PERMIT, permit, url, [f"Issued {long_date(permit.issued_on)}"])


def _practice(practice: Any) -> Mark:
    inspected = "No inspection on record"
    if practice.last_inspected:
        result = {True: ": passed", False: ": changes required", None: ""}[practice.last_passed]
        inspected = f"Last inspected {long_date(practice.last_inspected)}{result}"
    details = [current_law().practice_kind(practice.type).title, inspected]
    return _mark(marks.PRACTICE, practice, practice.public_url, details)
