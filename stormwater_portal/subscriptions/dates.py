"""Which deadlines and meetings are a staff member's own."""

from datetime import date

from django.db.models import Q

from casework.cases.models import Case
from casework.deadlines.models import Deadline, Deadlines
from casework.hearings.models import Meeting, Meetings
from casework.people.models import User
from stormwater_portal import duties


def deadlines(user: User, since: date, *, of_others: bool = False) -> Deadlines:
    """Those that the Town owes, unless they were given to a colleague. One that was met is gone."""
    found = duties.undone().filter(due_on__gte=since, case__in=Case.objects.for_staff(user))
    if not of_others:
        found = found.filter(Q(assignee=user) | Q(assignee=None, owed_by=Deadline.OwedBy.TOWN))
    return found.select_related("case", "assignee").order_by("due_on", "pk")


def meetings(since: date) -> Meetings:
    return Meeting.objects.filter(starts_at__date__gte=since).select_related("board")
