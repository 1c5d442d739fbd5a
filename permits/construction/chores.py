from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max, QuerySet

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.inspections.models import VISIT, Correction, Inspection
from casework.inspections.views import ScheduleInspection
from casework.people.models import Role
from casework.town.law import current_law
from permits.construction import views
from permits.construction.actions import closing, issuing
from permits.construction.models import Permit, TransferRequest, WorkNotice
from standards.wording import in_a_row, long_date


def _permits(desk: Desk, *states: str) -> QuerySet[Permit]:
    return Permit.objects.filter(state__in=states, pk__in=desk.cases).order_by("pk")


def _passed(desk: Desk) -> QuerySet[Permit]:
    finals = Inspection.objects.standing().filter(purpose=Inspection.Purpose.FINAL, passed=True)
    return _permits(desk, *Permit.IN_FORCE).filter(pk__in=finals.values("case"))


def for_the_director(desk: Desk) -> Iterator[Chore]:
    if Role.DIRECTOR not in desk.powers:
        return
    for permit in filter(issuing.is_ready_to_issue, _permits(desk, Permit.State.HELD)):
        yield Chore(permit, "Issue the permit", views.IssuePermit.url(permit))
    for permit in filter(closing.is_ready_to_close, _passed(desk)):
        yield Chore(permit, "Close the permit: everything is in", views.ClosePermit.url(permit))
    asked = TransferRequest.objects.filter(answered_on=None, permit__state__in=Permit.OPEN)
    yield from desk.each(asked.values("permit"), "Answer the request to transfer the permit")


def for_inspectors(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    visits = Deadline.objects.outstanding().filter(kind=VISIT).values("case")
    unscheduled = _permits(desk, *Permit.IN_FORCE).exclude(pk__in=visits)
    coming = WorkNotice.objects.filter(
        permit__in=unscheduled, event_on__gte=desk.today, withdrawn_on=None
    ).exclude(kind=WorkNotice.Kind.COMPLETION)
    for notice in coming.select_related("permit").order_by("event_on"):
        text = f"{notice} on {long_date(notice.event_on)}: schedule any inspection"
        yield Chore(notice.permit, text, ScheduleInspection.url(notice.permit))
    repairing = Correction.objects.outstanding().values("inspection__case")
    finished = unscheduled.filter(state=Permit.State.COMPLETED).exclude(pk__in=repairing)
    for permit in finished.exclude(pk__in=_passed(desk)):
        yield Chore(permit, "Schedule the final inspection", ScheduleInspection.url(permit))


def waiting(desk: Desk) -> Iterator[Chore]:
    for permit in _passed(desk):
        if lacking := closing.awaited(permit):
            yield Chore(permit, f"Closing waits for {in_a_row(lacking)}")
    long_ago = desk.today - timedelta(days=current_law().permit.dormant_after_days)
    quiet = _permits(desk, *Permit.OPEN).annotate(last=Max("history__legal_date"))
    for dormant in quiet.filter(last__lt=long_ago):
        yield Chore(dormant, f"Responsible party: nothing heard since {long_date(dormant.last)}")
