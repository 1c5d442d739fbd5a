from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline, Deadlines
from casework.people.models import Role
from idde.facilities.actions import escalating
from idde.facilities.models import (
    EXPIRY,
    VISIT,
    Facility,
    Requirement,
    Submission,
    Warrant,
)
from idde.facilities.views import acts
from standards.wording import long_date

# How far ahead the dashboard looks for an inspection, or for the end of a permit.
SOON = timedelta(days=30)


def _active(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.filter(facility__state=Facility.State.ACTIVE).values("facility")


def _deadlines(desk: Desk, *kinds: str) -> Deadlines:
    near = Deadline.objects.outstanding().filter(due_on__lte=desk.today + SOON)
    return near.filter(kind__in=kinds).select_related("case").order_by("due_on")


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    pending = _active(Submission.objects.pending())
    yield from desk.each(pending, "Review what the operator sent", anchor="submissions")
    # An expiry with no requirement is the Town's to chase. After that it is the operator's turn.
    chased = Requirement.objects.unmet().filter(kind=Requirement.Kind.PROOF).values("facility")
    for deadline in _deadlines(desk, VISIT, EXPIRY).exclude(kind=EXPIRY, case__in=chased):
        case = deadline.case
        if deadline.kind == VISIT:
            yield Chore(case, deadline.title, acts.Inspect.url(case), deadline)
        elif deadline.due_on < desk.today:
            text = f"The WPDES permit ended on {long_date(deadline.due_on)}: require new proof"
            yield Chore(case, text, acts.Require.url(case), urgent=True)
    overdue = _active(escalating.overdue_requirements())
    yield from desk.each(overdue, "A requirement is overdue: give time or investigate", urgent=True)
    failed, kept_out = _active(escalating.failed_visits()), _active(escalating.open_refusals())
    yield from desk.each(failed, "Follow up the problems that an inspection found")
    yield from desk.each(kept_out, "Follow up a refusal or delay of access", urgent=True)
    issued = _active(Warrant.objects.standing().filter(issued=True, executed_on=None))
    yield from desk.each(issued, "Execute the warrant, and record it", urgent=True)


def waiting(desk: Desk) -> Iterator[Chore]:
    sought = _active(Warrant.objects.standing().filter(issued=None))
    yield from desk.each(sought, "Court: ruling on a warrant", anchor="access")
