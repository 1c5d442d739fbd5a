"""Asks for the outbox to be emptied now. If nobody hears, the next sweep does it."""

import logging
import time
from threading import Event

from celery import current_app
from django.conf import settings

logger = logging.getLogger(__name__)

# An act nudges once for each e-mail, and must not wait out a hung broker each time.
PAUSE_SECONDS = 15

mail_waiting = Event()
_failed_at: dict[str, float] = {}


def nudge() -> None:
    url = settings.CELERY_BROKER_URL
    if not url:
        mail_waiting.set()
        return
    if url in _failed_at and time.monotonic() - _failed_at[url] < PAUSE_SECONDS:
        return
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task("casework.timers.tasks.deliver", connection=broker, retry=False)
    except Exception as error:  # A failed enqueue never fails a request.
        _failed_at[url] = time.monotonic()
        logger.warning("The broker could not be reached, so mail waits for the sweep: %s", error)
