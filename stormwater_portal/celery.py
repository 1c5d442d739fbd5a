"""The Celery app: `celery -A stormwater_portal.celery worker`, and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stormwater_portal.settings")

app = Celery("stormwater_portal", set_as_current=True)
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
