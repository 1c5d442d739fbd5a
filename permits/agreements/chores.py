"""Agreements on the dashboard."""

from typing import Any

from casework.cases.chores import Chore, Desk
from casework.people.models import Role
from casework.town.law import current_law
from permits.agreements.models import Agreement

State = Agreement.State


def _having(**conditions: object) -> Any:
    return Agreement.objects.filter(**conditions).values("pk")


def to_do(desk: Desk) -> list[Chore]:
    sent = {"state": State.DRAFTED, "submitted_on__isnull": False}
    unchecked = _having(**sent, checked_on=None, own_documents__isnull=False)
    chores = []
    if Role.REVIEWER in desk.powers:
        section = current_law().sections.agreement_clauses
        chores += desk.each(unchecked, f"Check the maintenance agreement against {section}")
        overtaken = _having(plan_changed_on__isnull=False).exclude(
            amendments__state__in=Agreement.PENDING
        )
        chores += desk.each(overtaken, "The plan has changed: must the agreement change too?")
    if Role.DIRECTOR in desk.powers:
        ready = _having(**sent).exclude(pk__in=unchecked)
        chores += desk.each(ready, "Approve the maintenance agreement, or send it back")
        fixed = Agreement.objects.filter(state__in=[State.APPROVED, State.SIGNED])
        changed = fixed.filter(history__code__startswith="land.").distinct()
        stale = [agreement.pk for agreement in changed if agreement.misfits]
        chores += desk.each(stale, "The land has changed: reopen the unrecorded agreement")
    if Role.CLERK in desk.powers:
        reported = _having(state=State.SIGNED, reported_recorded_on__isnull=False)
        chores += desk.each(reported, "Confirm the recording of the maintenance agreement")
    return chores


def waiting(desk: Desk) -> list[Chore]:
    unsent = _having(state=State.DRAFTED, submitted_on=None)
    unrecorded = _having(state=State.SIGNED, reported_recorded_on=None)
    return [
        *desk.each(unsent, "Responsible party: draft of the agreement"),
        *desk.each(_having(state=State.APPROVED), "Responsible party: signing of the agreement"),
        *desk.each(unrecorded, "Responsible party: recording of the agreement"),
    ]
