"""`/healthz`, for a container's health check and for a monitor."""

import logging

from django import db
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from casework.notices.models import Email, Notice
from casework.people.access import public
from casework.timers.models import Timers

logger = logging.getLogger(__name__)


@public
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only a dead database fails the check: without timers or mail the pages still work."""
    try:
        timers = Timers.objects.first() or Timers()
        failed = Email.objects.failed().count()
        held = Notice.objects.held(Notice.Hold.TIMERS).count() if timers.doubt else 0
        stuck = Email.objects.stuck().count() + held
    except db.Error as error:
        logger.error("The database is down: %s", error)
        unknown = dict.fromkeys(["timers", "failed_emails", "stuck_notices"])
        return JsonResponse({"database": "down", **unknown}, status=503)
    state = "stale" if timers.is_stale else "ok"
    return JsonResponse(
        {"database": "ok", "timers": state, "failed_emails": failed, "stuck_notices": stuck}
    )
