"""Asks for the outbox to be emptied now. If nobody hears, the next sweep does it.

With no broker, or none that answers, it asks the web server's own thread: nobody can open an
account, and so file, until an e-mail has confirmed their address.
"""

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
    if not (settings.CELERY_BROKER_URL and _ask_worker(settings.CELERY_BROKER_URL)):
        mail_waiting.set()


def _ask_worker(url: str) -> bool:
    if url in _failed_at and time.monotonic() - _failed_at[url] < PAUSE_SECONDS:
        return False
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task("casework.timers.tasks.deliver", connection=broker, retry=False)
    except Exception as error:  # A failed enqueue never fails a request.
        _failed_at[url] = time.monotonic()
        logger.warning("The broker could not be reached, so no worker was told of mail: %s", error)
        return False
    return True
