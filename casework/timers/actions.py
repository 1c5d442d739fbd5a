from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import acting_on
from casework.cases.models import Case
from casework.notices import service
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.timers.models import Timers


@transaction.atomic
def confirm_record(director: User) -> None:
    """Vouch for today's date and for the record, which sends the automatic letters that waited."""
    if Role.DIRECTOR not in director.powers():
        raise PermissionDenied
    Timers.objects.update(doubt="", swept_at=timezone.now())
    for case in cleared_to_send():
        send_held(case, director)


def cleared_to_send() -> Iterable[Case]:
    """The sweep asks too: a letter may be put on hold at the instant that the hold is lifted."""
    if Timers.checked().doubt:
        return ()
    held = Notice.objects.held(Notice.Hold.TIMERS)
    return Case.objects.filter(pk__in=held.values("case")).order_by("pk")


def send_held(case: Case, director: User | None = None) -> int:
    with acting_on(case, director) as act:
        held = act.case.notices.held(Notice.Hold.TIMERS)
        confirmed = "Confirmed the date and the record" if director else "Lifted the hold"
        for notice in held:
            service.release(notice, act.today)
            act.record(
                "notice.released", f"{confirmed}, and sent “{notice.title}.”", staff_only=True
            )
        return len(held)
