from collections.abc import Iterator
from datetime import timedelta

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline, Deadlines
from casework.inspections.models import VISIT
from casework.people.models import Role
from casework.town.law import current_law
from permits.maintenance.models import Duty, Keeper, Practice
from permits.maintenance.views.acts import CorrectDetails


def _duties(owed_by: str) -> Deadlines:
    owed = Deadline.objects.outstanding().filter(kind__in=Duty.Kind.values, owed_by=owed_by)
    return owed.select_related("case").order_by("due_on", "pk")


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    soon = desk.today + timedelta(days=max(current_law().maintenance.remind_days_before, default=0))
    scheduled = {visit.case_id for visit in desk.duties(VISIT)}
    for deadline in _duties(Deadline.OwedBy.TOWN).filter(due_on__lte=soon):
        if deadline.kind != Duty.Kind.TOWN_INSPECTION or deadline.case_id not in scheduled:
            yield Chore(deadline.case, deadline.title, deadline=deadline)
    practices = Practice.objects.working()
    problems = practices.filter(report_awaits_staff=True).values("pk")
    yield from desk.each(problems, "Read a report of problems", anchor="inspections")
    for practice in practices.filter(maintained_by=Keeper.OWNER, sits_on=None):
        yield Chore(practice, "Say which parcel it sits on", CorrectDetails.url(practice))


def waiting(desk: Desk) -> Iterator[Chore]:
    overdue = _duties(Deadline.OwedBy.PARTY).filter(status=Deadline.Status.LAPSED)
    for case, deadline in {d.case: d for d in reversed(overdue)}.items():
        yield Chore(case, "Responsible party: report", deadline=deadline)
