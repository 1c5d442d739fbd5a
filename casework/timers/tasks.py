"""No task waits for a deadline: on Redis a long countdown runs twice. The sweep finds them."""

from celery import shared_task

from casework.notices import outbox
from casework.timers import sweep as timers


@shared_task
def sweep() -> None:
    timers.sweep()


@shared_task
def deliver() -> None:
    outbox.deliver()
