from collections.abc import Iterator

from django.db.models import Q, QuerySet

from casework.cases.chores import Chore, Desk
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.inspections.models import VISIT, Correction, Corrections
from casework.inspections.views import OrderTownWork, RecordInspection, RecordTownWork
from casework.people.models import Role
from casework.town.law import current_law
from standards.wording import long_date

TOWNS_OWN = Q(deadline__owed_by=Deadline.OwedBy.TOWN)


def _visits(desk: Desk) -> QuerySet[Deadline]:
    visits = Deadline.objects.outstanding().filter(kind=VISIT, case__in=desk.cases)
    return visits.select_related("case", "assignee").order_by("due_on")


def _first_of_each(desk: Desk, corrections: Corrections) -> list[tuple[Case, Deadline]]:
    visible = corrections.outstanding().filter(inspection__case__in=desk.cases)
    earliest_last = visible.select_related("deadline__case").order_by("-deadline__due_on")
    return list({c.deadline.case: c.deadline for c in earliest_last}.items())[::-1]


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    for visit in _visits(desk).filter(assignee=desk.user):
        yield Chore(visit.case, visit.title, RecordInspection.url(visit.case), visit)
    unchecked = Correction.objects.exclude(reported_on=None)
    for case, _ in _first_of_each(desk, unchecked):
        yield Chore(case, "Check the changes that were reported as made")
    unmade = Correction.objects.filter(reported_on=None)
    for case, deadline in _first_of_each(desk, unmade.filter(TOWNS_OWN)):
        yield Chore(case, "Make the required changes", deadline=deadline)
    decides, body = Role.DIRECTOR in desk.powers, current_law().town.body
    overdue = unmade.overdue().exclude(TOWNS_OWN)
    for case, deadline in _first_of_each(desk, overdue.filter(ordered_on=None)):
        text = f"Changes were due on {long_date(deadline.due_on)}: the {body} may do the work"
        yield Chore(case, text, OrderTownWork.url(case) if decides else "", urgent=True)
    for case, _ in _first_of_each(desk, overdue.exclude(ordered_on=None)):
        url = RecordTownWork.url(case) if decides else ""
        yield Chore(case, "Do the work that was ordered, and record its costs", url)


def waiting(desk: Desk) -> Iterator[Chore]:
    for visit in _visits(desk).exclude(assignee=desk.user):
        yield Chore(visit.case, f"{visit.assignee}: {visit.title.lower()}", deadline=visit)
    running = Correction.objects.filter(reported_on=None, deadline__status=Deadline.Status.OPEN)
    for case, deadline in _first_of_each(desk, running.exclude(TOWNS_OWN)):
        yield Chore(case, "Responsible party: required changes", deadline=deadline)
