"""How modifications follow what happens to their permit, and what they put on the dashboard."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.db.models import Q, QuerySet

from casework.acts import Act
from casework.cases import succession
from casework.cases.chores import Chore, Desk, on_each
from casework.cases.succession import Successor
from casework.deadlines.models import Deadline
from casework.notices.models import Notice
from casework.people.models import Role
from permits.applications import clock, drafting
from permits.applications.models import Application
from permits.applications.models.application import PENDING, UNANSWERED, State
from permits.construction.models import Permit
from permits.modifications.models import Modification
from standards.wording import in_a_row


def pending(permit: Permit) -> QuerySet[Modification]:
    return permit.modifications.filter(state__in=UNANSWERED)


def awaited(permits: Sequence[Permit]) -> dict[int, str]:
    """A final inspection is against the approved plan, so that must be settled."""
    unanswered = Modification.objects.filter(modifies__in=permits, state__in=UNANSWERED)
    numbers = defaultdict(list)
    for pk, number in unanswered.order_by("pk").values_list("modifies", "number"):
        numbers[pk].append(str(number))
    return {
        pk: f"an answer to modification{'s' if len(each) > 1 else ''} {in_a_row(each)}"
        for pk, each in numbers.items()
    }


def pass_on(permit: Permit, act: Act, successor: Successor, on: date) -> None:
    """The new holder takes over those that are pending or in force, and no date moves.

    What the former holder never sent is not the new one's to read or to send.
    """
    for draft in permit.modifications.filter(state=State.DRAFT, on_paper=False):
        draft.locked().delete()
        act.warn("The former holder's unsent draft of a modification is deleted.")
    for each in permit.modifications.filter(Q(state__in=UNANSWERED) | Q(approval__isnull=False)):
        with act.also(each) as (modification, on_it):
            succession.pass_to(on_it, successor, on, f"Permit {permit.number} was transferred.")
            for copy in modification.submittals.filter(number=None, on_paper=False):
                drafting.discard(copy)


def end_pending(permit: Permit, act: Act) -> None:
    for each in pending(permit):
        with act.also(each) as (modification, on_it):
            modification.void()
            clock.stop(modification, on_it, Deadline.Status.VOID, act.today)
            summary = f"The modification has ended, because permit {permit.number} is void."
            on_it.record("modification.voided", summary)
            on_it.notify("modification_void", "Modification ended", summary)


def chores(desk: Desk) -> list[Chore]:
    if Role.REVIEWER not in desk.powers:
        return []
    signed, pending = desk.holding(Notice.Hold.MAILING), desk.in_state(Application, *PENDING)
    proposed = [case for case in pending if case.state == State.PROPOSED and case.pk not in signed]
    in_time = (case for case in proposed if not case.approval_claimable_since)
    late = (case for case in proposed if case.approval_claimable_since)
    return [
        *on_each(in_time, "Accept the modification as minor, or put it through review"),
        *on_each(late, "Answer the modification: its time has run out", urgent=True),
    ]
