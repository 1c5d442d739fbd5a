from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from casework.cases.chores import Chore, Desk
from casework.cases.models import Party
from casework.deadlines.models import Deadline
from casework.people.models import Role
from idde.discharges import removal
from idde.discharges.models import Discharge
from idde.discharges.views import acts
from standards.wording import long_date

# How long an investigation may go with nothing entered before the dashboard presses it.
IDLE = timedelta(days=7)


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER in desk.powers:
        yield from _investigations(desk)
        yield from _without_a_party(desk)
        yield from _slow_removals(desk)


def _investigations(desk: Desk) -> Iterator[Chore]:
    found = Discharge.objects.filter(pk__in=desk.cases, state=Discharge.State.INVESTIGATING)
    by_staff = Max("history__recorded_at", filter=Q(history__actor__isnull=False))
    for discharge in found.annotate(touched=by_staff).order_by("pk"):
        last = timezone.localdate(discharge.touched or discharge.created_at)
        if desk.today - last >= IDLE:
            text = f"Investigate: nothing has been entered since {long_date(last)}"
            yield Chore(discharge, text, urgent=True)
        else:
            yield Chore(discharge, "Trace the source, and then classify it or close the case")


def _without_a_party(desk: Desk) -> Iterator[Chore]:
    named = Exists(Party.objects.current().leading().filter(case=OuterRef("pk")))
    found = Discharge.objects.filter(~named, pk__in=desk.cases, state=Discharge.State.CONFIRMED)
    for discharge in found.order_by("pk"):
        if discharge.untraced_because:
            yield Chore(discharge, "No party can be found: see it eliminated, and close the case")
        else:
            yield Chore(discharge, "Name the responsible party", acts.NameParty.url(discharge))


def _slow_removals(desk: Desk) -> Iterator[Chore]:
    lapsed = Deadline.objects.filter(kind=removal.TELL_STATE, status=Deadline.Status.LAPSED)
    for deadline in lapsed.filter(case__in=desk.cases).select_related("case"):
        text = f"Tell the state that it was not eliminated by {long_date(deadline.due_on)}"
        yield Chore(deadline.case, text, acts.TellState.url(deadline.case), urgent=True)
