"""Hands long work to a Celery worker, if there is a broker and it answers."""

import logging

from celery import current_app
from django.conf import settings

logger = logging.getLogger(__name__)


def enqueue(task: str, pk: int) -> bool:
    """False if the caller must see to the work itself."""
    if not settings.CELERY_BROKER_URL:
        return False
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task(task, [pk], connection=broker, retry=False)
    except Exception as error:  # A failed enqueue never fails a request.
        logger.warning("The broker could not be reached, so %s runs here: %s", task, error)
        return False
    return True
