from django.apps import AppConfig

from casework import registry


class SubscriptionsConfig(AppConfig):
    name = "stormwater_portal.subscriptions"

    def ready(self) -> None:
        from stormwater_portal.subscriptions import digest, feeds

        registry.KEEP_FOR_LATER.append(digest.keep)
        registry.SWEEP_JOBS.append(digest.send_due)
        registry.ON_ACCESS_ENDED.append(feeds.stop)
