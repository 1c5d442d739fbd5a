from django.apps import AppConfig

from casework import registry


class SubscriptionsConfig(AppConfig):
    name = "stormwater_portal.subscriptions"

    def ready(self) -> None:
        from stormwater_portal.subscriptions import digest

        registry.KEEP_FOR_LATER.append(digest.keep)
        registry.SWEEP_JOBS.append(digest.send_due)
