"""Runs the sweep and the outbox inside the web server when there is no Celery broker."""

import logging
import time
from threading import Thread

from django.conf import settings
from django.db import connections

from casework.notices import outbox
from casework.timers.nudge import mail_waiting
from casework.timers.sweep import sweep

logger = logging.getLogger(__name__)


def start() -> None:
    Thread(target=_run, name="timers", daemon=True).start()


def _run() -> None:
    next_sweep = time.monotonic()
    while True:
        mail_waiting.clear()
        try:
            if time.monotonic() >= next_sweep:
                next_sweep = time.monotonic() + settings.SWEEP_SECONDS
                sweep()
            else:
                outbox.deliver()
        except Exception:
            logger.exception("The timers failed, and will try again")
        finally:
            connections.close_all()
        mail_waiting.wait(next_sweep - time.monotonic())
