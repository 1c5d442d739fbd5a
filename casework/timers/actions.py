from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import acting_on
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
    for waiting in Notice.objects.held(Notice.Hold.TIMERS).order_by("case"):
        with acting_on(waiting.case, director) as act:
            for notice in act.case.notices.held(Notice.Hold.TIMERS):
                service.release(notice, act.today)
                summary = f"Confirmed the date and the record, and sent “{notice.title}.”"
                act.record("notice.released", summary, staff_only=True)
