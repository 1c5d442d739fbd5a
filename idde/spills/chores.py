from collections.abc import Iterator

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.people.models import Role
from idde.spills.models import NOTICE, Notification, Spill
from idde.spills.views import acts
from standards.wording import long_date


def to_do(desk: Desk) -> Iterator[Chore]:
    """One line for each open spill, with its most pressing step."""
    if Role.REVIEWER not in desk.powers:
        return
    spills = Spill.objects.filter(state=Spill.State.OPEN).order_by("pk")
    calls = Notification.objects.standing().filter(method=Notification.Method.DISPATCH)
    uncalled = set(
        spills.filter(hazardous=True, investigation=None)
        .exclude(pk__in=calls.values("spill"))
        .values_list("pk", flat=True)
    )
    for spill in spills.select_related("notice_deadline", "confirmation_deadline"):
        if spill.pk in uncalled:
            text = "Hazardous spill: no call to emergency dispatch is on record"
            yield Chore(spill, text, urgent=True)
        elif chore := _next_step(spill):
            yield chore


def _next_step(spill: Spill) -> Chore | None:
    deadlines = [d for d in (spill.notice_deadline, spill.confirmation_deadline) if d]
    missed = next((d for d in deadlines if d.status == Deadline.Status.LAPSED), None)
    if missed and not spill.investigation_id:
        due = long_date(missed.due_on)
        if missed.kind == NOTICE:
            return Chore(spill, f"No notice of the spill was given by {due}", urgent=True)
        return Chore(spill, f"Look for the spill's confirmation, due in the mail by {due}")
    if not spill.cleaned_on:
        return Chore(
            spill, "Check the spill's cleanup, and record it", acts.RecordResponse.url(spill)
        )
    if not any(deadline.status == Deadline.Status.OPEN for deadline in deadlines):
        return Chore(spill, "Close the spill that is cleaned up", acts.Close.url(spill))
    return None
