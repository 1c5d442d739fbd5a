"""The Celery app: `celery -A stormwater_portal.celery worker`, and `beat`."""

import os
from typing import Any

from celery import Celery
from celery.signals import worker_init

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stormwater_portal.settings")

app = Celery("stormwater_portal", set_as_current=True)
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_init.connect
def refuse_if_unfit(**kwargs: Any) -> None:
    from stormwater_portal import startup

    with startup.exit_if_refused():
        startup.require_fit()
