from collections.abc import Iterator
from datetime import timedelta

from django.db.models import QuerySet

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.inspections.models import VISIT
from casework.people.models import Role
from casework.town.law import current_law
from permits.maintenance.models import Duty, Keeper, Practice
from permits.maintenance.views.acts import CorrectDetails


def _duties(desk: Desk, owed_by: str) -> QuerySet[Deadline]:
    owed = Deadline.objects.outstanding().filter(kind__in=Duty.Kind.values, owed_by=owed_by)
    return owed.filter(case__in=desk.cases).select_related("case").order_by("due_on", "pk")


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    soon = desk.today + timedelta(days=max(current_law().maintenance.remind_days_before, default=0))
    scheduled = Deadline.objects.outstanding().filter(kind=VISIT).values("case")
    coming = _duties(desk, Deadline.OwedBy.TOWN).filter(due_on__lte=soon)
    for deadline in coming.exclude(kind=Duty.Kind.TOWN_INSPECTION, case__in=scheduled):
        yield Chore(deadline.case, deadline.title, deadline=deadline)
    practices = Practice.objects.working().filter(pk__in=desk.cases)
    problems = practices.filter(report_awaits_staff=True).values("pk")
    yield from desk.each(problems, "Read a report of problems", anchor="inspections")
    for practice in practices.filter(maintained_by=Keeper.OWNER, sits_on=None):
        yield Chore(practice, "Say which parcel it sits on", CorrectDetails.url(practice))


def waiting(desk: Desk) -> Iterator[Chore]:
    overdue = _duties(desk, Deadline.OwedBy.PARTY).filter(status=Deadline.Status.LAPSED)
    for case, deadline in {d.case: d for d in reversed(overdue)}.items():
        yield Chore(case, "Responsible party: report", deadline=deadline)
