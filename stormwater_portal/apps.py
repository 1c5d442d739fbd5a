from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.core.management import CommandError


def _check_settings(**kwargs: Any) -> list[checks.Error]:
    """For `check --deploy`, whose own warnings would let it pass."""
    from stormwater_portal import startup

    try:
        startup.require_safe_settings()
    except CommandError as refusal:
        return [checks.Error(str(refusal), id="stormwater_portal.E001")]
    return []


class PortalConfig(AppConfig):
    name = "stormwater_portal"

    def ready(self) -> None:
        # Tasks are sent through whichever Celery app was set up last, so set ours up.
        from stormwater_portal import celery  # noqa: F401

        checks.register(_check_settings, checks.Tags.security, deploy=True)
