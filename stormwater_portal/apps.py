from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "stormwater_portal"

    def ready(self) -> None:
        # Tasks are sent through whichever Celery app was set up last, so set ours up.
        from stormwater_portal import celery  # noqa: F401
