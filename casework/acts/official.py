"""What surrounds every procedure: the lock, the check of the actor, and lapsed deadlines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django_fsm import can_proceed

from casework import registry
from casework.acts.act import Act, CaseT, Outcome
from casework.cases.models import Case, UsedKey
from casework.deadlines.models import Deadline
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.remembering import afresh

P = ParamSpec("P")


@contextmanager
def acting_on(case: Case, actor: User | None = None, *, guest: str = "") -> Iterator[Act]:
    """Lock and re-read the case, and only then read today's date."""
    with transaction.atomic():
        locked = case.locked()
        yield Act(locked, actor, timezone.localdate(), guest=guest)
        locked.save()


def settle(case: Case) -> int:
    """Give effect to the case's deadlines that have run out, and commit that."""
    if not case.deadlines.run_out(timezone.localdate()).exists():
        return 0
    with acting_on(case) as act:
        _settle(act)
    return len(act.outcome.lapsed)


def _settle(act: Act) -> None:
    by_law = replace(act, actor=None)
    while deadline := act.case.deadlines.run_out(act.today).order_by("due_on", "pk").first():
        deadline.close(Deadline.Status.LAPSED, deadline.lapses_on)
        act.outcome.lapsed.append(deadline)
        if consequence := registry.ON_LAPSE.get(deadline.kind):
            consequence(act.case, by_law, deadline)


def first_use(key: UUID | None) -> bool:
    """Spend a form's one-time key. It is spent only if the transaction commits."""
    return key is None or UsedKey.objects.get_or_create(key=key)[1]


class OfficialAct(Generic[CaseT, P]):
    """Called as `act(case, user, **arguments)`. Raises `Refused` or `PermissionDenied`."""

    def __init__(
        self,
        procedure: Callable[Concatenate[CaseT, Act, P], None],
        by: Set[Role],
        when: Callable[[CaseT], bool],
    ) -> None:
        self.procedure, self.by, self.when = procedure, by, when
        update_wrapper(self, procedure)

    def is_open(self, case: CaseT, roles: Set[Role]) -> bool:
        return bool(roles & self.by) and self.when(case)

    def __call__(self, case: CaseT, user: User, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        return self._run(case, user, args, kwargs)

    def once(
        self, key: UUID, case: CaseT, user: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> Outcome:
        """Do the act unless it has already been done under this key."""
        return self._run(case, user, args, kwargs, key=key)

    def rehearse(self, case: CaseT, user: User, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        """Do the act and roll it back, so that a preview cannot differ from the real thing."""
        return self._run(case, user, args, kwargs, rehearsal=True)

    @afresh()
    def _run(
        self,
        case: CaseT,
        user: User,
        args: Any,
        kwargs: Any,
        key: UUID | None = None,
        rehearsal: bool = False,
    ) -> Outcome:
        try:
            while True:
                settle(case)  # Committed first, so that a refused act cannot undo it.
                with transaction.atomic():
                    with acting_on(case, user) as act:
                        if act.case.deadlines.run_out(act.today).exists():
                            continue  # Midnight passed while we waited for the lock.
                        if first_use(key):
                            self._perform(act.case, act, *args, **kwargs)
                    if rehearsal:
                        transaction.set_rollback(True)
                return act.outcome
        finally:
            case.refresh_from_db()

    def _perform(self, case: Any, act: Act, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not case.roles_of(act.officer) & self.by:
            raise PermissionDenied
        if not self.when(case):
            raise Refused(not_open(case))
        self.procedure(case, act, *args, **kwargs)
        _settle(act)  # A back-dated start may already have run out.


def not_open(case: Case) -> str:
    return (
        "That cannot be done now. It may already have been done, or no longer be needed. "
        f"This {case.kind}'s status is: {case.state_label.lower()}."
    )


def is_filed(case: Case) -> bool:
    return not case.is_draft


def can(transition: Callable[..., Any]) -> Callable[[Case], bool]:
    """Whether the state machine allows this transition now."""
    return lambda case: can_proceed(getattr(case, transition.__name__))


def official_act(
    *, by: Role | Set[Role], when: Callable[[Any], bool] = is_filed
) -> Callable[[Callable[Concatenate[CaseT, Act, P], None]], OfficialAct[CaseT, P]]:
    return lambda procedure: OfficialAct(procedure, {by} if isinstance(by, Role) else by, when)
