"""The web server's own timers: all of them with no broker, and the mail while one is down."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.conf import settings
from django.db import connections

from casework.notices import outbox
from casework.timers.nudge import mail_waiting
from casework.timers.sweep import sweep

logger = logging.getLogger(__name__)


def start() -> None:
    run = _stand_by if settings.CELERY_BROKER_URL else _keep_time
    Thread(target=run, name="timers", daemon=True).start()


def _keep_time() -> None:
    while True:
        next_sweep = time.monotonic() + settings.SWEEP_SECONDS
        _do(sweep)
        while (left := next_sweep - time.monotonic()) > 0 and mail_waiting.wait(left):
            _do(outbox.deliver)


def _stand_by() -> None:
    while mail_waiting.wait():
        _do(outbox.deliver)


def _do(job: Callable[[], object]) -> None:
    mail_waiting.clear()
    try:
        job()
    except Exception:
        logger.exception("The timers failed, and will try again")
    finally:
        connections.close_all()
