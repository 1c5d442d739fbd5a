"""Agreements on the dashboard."""

from django.db.models import prefetch_related_objects

from casework.cases.chores import Chore, Desk, on_each
from casework.history.models import HistoryEntry
from casework.people.models import Role
from casework.town.law import current_law
from permits.agreements.models import Agreement

State = Agreement.State


def _in(desk: Desk, *states: str) -> list[Agreement]:
    return [each for each in desk.in_state(Agreement, *Agreement.PENDING) if each.state in states]


def to_do(desk: Desk) -> list[Chore]:
    sent = [each for each in _in(desk, State.DRAFTED) if each.submitted_on]
    prefetch_related_objects(sent, "own_documents")
    unchecked = [each for each in sent if not each.checked_on and each.own_documents.exists()]
    chores = []
    if Role.REVIEWER in desk.powers:
        section = current_law().sections.agreement_clauses
        chores += on_each(unchecked, f"Check the maintenance agreement against {section}")
        changed = Agreement.objects.exclude(plan_changed_on=None).values("pk")
        overtaken = changed.exclude(amendments__state__in=Agreement.PENDING)
        chores += desk.each(overtaken, "The plan has changed: must the agreement change too?")
    if Role.DIRECTOR in desk.powers:
        ready = (each for each in sent if each not in unchecked)
        chores += on_each(ready, "Approve the maintenance agreement, or send it back")
        chores += on_each(_stale(desk), "The land has changed: reopen the unrecorded agreement")
    if Role.CLERK in desk.powers:
        reported = (each for each in _in(desk, State.SIGNED) if each.reported_recorded_on)
        chores += on_each(reported, "Confirm the recording of the maintenance agreement")
    return chores


def _stale(desk: Desk) -> list[Agreement]:
    fixed = _in(desk, State.APPROVED, State.SIGNED)
    changes = HistoryEntry.objects.filter(case__in=fixed, code__startswith="land.")
    changed = set(changes.order_by().values_list("case", flat=True))
    return [each for each in fixed if each.pk in changed and each.misfits]


def waiting(desk: Desk) -> list[Chore]:
    unsent = (each for each in _in(desk, State.DRAFTED) if not each.submitted_on)
    unrecorded = (each for each in _in(desk, State.SIGNED) if not each.reported_recorded_on)
    return [
        *on_each(unsent, "Responsible party: draft of the agreement"),
        *on_each(_in(desk, State.APPROVED), "Responsible party: signing of the agreement"),
        *on_each(unrecorded, "Responsible party: recording of the agreement"),
    ]
