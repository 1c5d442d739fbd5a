"""The clerk's steps on a meeting, which may bear on several cases or on none.

Such a step cannot be one official act. It locks the meeting, and has an `Act` on each case.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, Outcome, acting_on, settle
from casework.cases.models import Case
from casework.hearings.models import Item, Meeting
from casework.people.models import Role, User
from casework.refusals import Refused

P = ParamSpec("P")


def require_clerk(user: User) -> None:
    if Role.CLERK not in user.powers():
        raise PermissionDenied


class Turn:
    def __init__(self, meeting: Meeting, clerk: User, locks: ExitStack) -> None:
        self.meeting, self.clerk, self._locks = meeting, clerk, locks
        self.today = timezone.localdate()
        self.outcome = Outcome()
        self._acts: dict[int, Act] = {}

    def on(self, case: Case) -> Act:
        """Lock the case until the step ends."""
        if case.pk not in self._acts:
            act = self._locks.enter_context(acting_on(case, self.clerk))
            if Role.CLERK not in act.case.roles_of(self.clerk):
                raise Refused(f"You are a party to {case.number}, so someone else must do this.")
            self._acts[case.pk] = replace(act, outcome=self.outcome)
        return self._acts[case.pk]

    def hearings(self) -> list[tuple[Item, Act]]:
        """The matters to be heard, as they stand once their cases are locked."""
        for case in Case.objects.filter(hearings__in=self.meeting.hearings()).order_by("pk"):
            self.on(case)
        return [(item, self.on(item.case)) for item in self.meeting.hearings() if item.case]

    def record(self, item: Item, code: str, summary: str, **facts: Any) -> None:
        if item.case:
            self.on(item.case).record(f"hearing.{code}", summary, **facts)

    def warn(self, message: str) -> None:
        if message not in self.outcome.warnings:
            self.outcome.warnings.append(message)


@contextmanager
def _turn(meeting: Meeting, clerk: User) -> Iterator[Turn]:
    require_clerk(clerk)
    for case in Case.objects.filter(hearings__meeting=meeting):
        settle(case)
    with transaction.atomic(), ExitStack() as locks:
        locked = Meeting.objects.select_for_update().get(pk=meeting.pk)
        if locked.canceled_on:
            raise Refused("This meeting is canceled.")
        yield Turn(locked, clerk, locks)
        locked.save()
    meeting.refresh_from_db()


def meeting_step(
    procedure: Callable[Concatenate[Meeting, Turn, P], None],
) -> Callable[Concatenate[Meeting, User, P], Outcome]:
    """Called as `step(meeting, user, **arguments)`. Raises `Refused` or `PermissionDenied`."""

    def step(meeting: Meeting, user: User, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        with _turn(meeting, user) as turn:
            procedure(turn.meeting, turn, *args, **kwargs)
        return turn.outcome

    return step


def item_step(
    procedure: Callable[Concatenate[Item, Turn, P], None],
) -> Callable[Concatenate[Item, User, P], Outcome]:
    """The same for one item, whose record is closed once its decision is filed."""

    def step(item: Item, user: User, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        with _turn(item.meeting, user) as turn:
            if item.case:
                turn.on(item.case)
            fresh = turn.meeting.items.get(pk=item.pk)
            if fresh.removed_on:
                raise Refused("This item is no longer on the agenda.")
            if fresh.case and fresh.dates().exclude(filed_on=None).exists():
                raise Refused("The decision is filed, so the record of the hearing is closed.")
            procedure(fresh, turn, *args, **kwargs)
            fresh.save()
        item.refresh_from_db()
        return turn.outcome

    return step
