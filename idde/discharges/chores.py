from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from casework.cases.chores import Chore, Desk
from casework.cases.models import Party
from casework.deadlines.models import Deadline
from casework.history.models import HistoryEntry
from casework.people.models import Role
from casework.remembering import remembered
from idde.discharges import removal
from idde.discharges.models import Discharge
from idde.discharges.views import acts
from standards.wording import long_date

# How long an investigation may go with nothing entered before the dashboard presses it.
IDLE = timedelta(days=7)


def in_state(desk: Desk, *states: str) -> list[Discharge]:
    return [each for each in desk.in_state(Discharge, *Discharge.OPEN) if each.state in states]


@remembered
def with_a_party(desk: Desk) -> set[int]:
    """The keys of the open discharges whose responsible party has been named."""
    leads = Party.objects.current().leading().filter(case__in=in_state(desk, *Discharge.OPEN))
    return set(leads.order_by().values_list("case", flat=True))


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER in desk.powers:
        yield from _investigations(desk)
        yield from _without_a_party(desk)
        yield from _slow_removals()


def _investigations(desk: Desk) -> Iterator[Chore]:
    found = in_state(desk, Discharge.State.INVESTIGATING)
    by_staff = HistoryEntry.objects.filter(case__in=found, actor__isnull=False)
    touched = dict(by_staff.values_list("case").annotate(last=Max("recorded_at")))
    for discharge in found:
        last = timezone.localdate(touched.get(discharge.pk, discharge.created_at))
        if desk.today - last >= IDLE:
            text = f"Investigate: nothing has been entered since {long_date(last)}"
            yield Chore(discharge, text, urgent=True)
        else:
            yield Chore(discharge, "Trace the source, and then classify it or close the case")


def _without_a_party(desk: Desk) -> Iterator[Chore]:
    confirmed = in_state(desk, Discharge.State.CONFIRMED)
    for discharge in (each for each in confirmed if each.pk not in with_a_party(desk)):
        if discharge.untraced_because:
            yield Chore(discharge, "No party can be found: see it eliminated, and close the case")
        else:
            yield Chore(discharge, "Name the responsible party", acts.NameParty.url(discharge))


def _slow_removals() -> Iterator[Chore]:
    lapsed = Deadline.objects.filter(kind=removal.TELL_STATE, status=Deadline.Status.LAPSED)
    for deadline in lapsed.select_related("case"):
        text = f"Tell the state that it was not eliminated by {long_date(deadline.due_on)}"
        yield Chore(deadline.case, text, acts.TellState.url(deadline.case), urgent=True)
