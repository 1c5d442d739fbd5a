from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max

from casework.cases.chores import Chore, Desk
from casework.history.models import HistoryEntry
from casework.inspections.chores import unresolved
from casework.inspections.models import VISIT, Inspection
from casework.inspections.views import ScheduleInspection
from casework.notices.models import Notice
from casework.people.models import Role
from casework.remembering import remembered
from casework.town.law import current_law
from permits.construction import views
from permits.construction.actions import closing, issuing
from permits.construction.models import CLOSING, Permit, TransferRequest, WorkNotice
from standards.wording import in_a_row, long_date


def _permits(desk: Desk, *states: str) -> list[Permit]:
    return [permit for permit in desk.in_state(Permit, *Permit.OPEN) if permit.state in states]


@remembered
def _passed(desk: Desk) -> dict[Permit, list[str]]:
    """Those in force that have passed a final inspection, and what closing still waits for."""
    in_force = _permits(desk, *Permit.IN_FORCE)
    finals = Inspection.objects.standing().filter(purpose=Inspection.Purpose.FINAL, passed=True)
    passed = set(finals.filter(case__in=in_force).order_by().values_list("case", flat=True))
    return closing.awaited_by_each([permit for permit in in_force if permit.pk in passed])


def for_the_director(desk: Desk) -> Iterator[Chore]:
    if Role.DIRECTOR not in desk.powers:
        return
    for permit, lacking in issuing.awaited_by_each(_permits(desk, Permit.State.HELD)).items():
        if not lacking:
            yield Chore(permit, "Issue the permit", views.IssuePermit.url(permit))
    signed = desk.holding(Notice.Hold.MAILING, CLOSING)
    for permit, lacking in _passed(desk).items():
        if not lacking and permit.pk not in signed:
            yield Chore(permit, "Close the permit: everything is in", views.ClosePermit.url(permit))
    asked = TransferRequest.objects.filter(answered_on=None, permit__state__in=Permit.OPEN)
    yield from desk.each(asked.values("permit"), "Answer the request to transfer the permit")


def for_inspectors(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    visited = {visit.case_id for visit in desk.duties(VISIT)}
    unscheduled = {p.pk: p for p in _permits(desk, *Permit.IN_FORCE) if p.pk not in visited}
    coming = WorkNotice.objects.filter(
        permit__in=list(unscheduled), event_on__gte=desk.today, withdrawn_on=None
    ).exclude(kind=WorkNotice.Kind.COMPLETION)
    for notice in coming.order_by("event_on"):
        permit = unscheduled[notice.permit_id]
        text = f"{notice} on {long_date(notice.event_on)}: schedule any inspection"
        yield Chore(permit, text, ScheduleInspection.url(permit))
    repairing = {correction.deadline.case_id for correction in unresolved()}
    for permit in unscheduled.values():
        is_finished = permit.state == Permit.State.COMPLETED and permit.pk not in repairing
        if is_finished and permit not in _passed(desk):
            yield Chore(permit, "Schedule the final inspection", ScheduleInspection.url(permit))


def waiting(desk: Desk) -> Iterator[Chore]:
    for permit, lacking in _passed(desk).items():
        if lacking:
            theirs = not closing.OWED_BY_HOLDER.isdisjoint(lacking)
            lead = "Responsible party: closing" if theirs else "Closing"
            yield Chore(permit, f"{lead} waits for {in_a_row(lacking)}")
    long_ago = desk.today - timedelta(days=current_law().permit.dormant_after_days)
    permits = _permits(desk, *Permit.OPEN)
    entries = HistoryEntry.objects.filter(case__in=permits).values_list("case")
    heard_on = dict(entries.annotate(last=Max("legal_date")))
    for permit in permits:
        if (last := heard_on.get(permit.pk)) and last < long_ago:
            yield Chore(permit, f"Responsible party: nothing heard since {long_date(last)}")
