"""`/healthz`, for a container's health check and for a monitor."""

import logging

from django import db
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from casework.notices.models import Email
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
    except db.Error as error:
        logger.error("The database is down: %s", error)
        return JsonResponse({"database": "down", "timers": None, "failed_emails": None}, status=503)
    state = "stale" if timers.is_stale else "ok"
    return JsonResponse({"database": "ok", "timers": state, "failed_emails": failed})
