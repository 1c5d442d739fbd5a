"""The portal's own settings, on the drill's clock. No wait, lease or timeout is shortened."""

import os

from celery.signals import before_task_publish
from django.utils import timezone

from stormwater_portal.settings import *  # noqa: F403
from tests.drills.clock import Clock

clock, _now = Clock(os.environ["DRILL_CLOCK"]), timezone.now


def now():
    """Every reading follows the file first, so that all the processes jump together."""
    clock.follow()
    return _now()


now.__module__ = timezone.__name__  # Migrations name it as a default.
timezone.now = now
before_task_publish.connect(clock.follow)  # Beat never asks Django for the time.
clock.follow()
