"""Asks for the outbox to be emptied now. If nobody hears, the next sweep does it."""

import logging
from threading import Event

from celery import current_app
from django.conf import settings

logger = logging.getLogger(__name__)

mail_waiting = Event()


def nudge() -> None:
    if not settings.CELERY_BROKER_URL:
        mail_waiting.set()
        return
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task("casework.timers.tasks.deliver", connection=broker, retry=False)
    except Exception as error:  # A failed enqueue never fails a request.
        logger.warning("The broker could not be reached, so mail waits for the sweep: %s", error)
