from django.apps import AppConfig


class PlansConfig(AppConfig):
    name = "permits.plans"

    def ready(self) -> None:
        from casework import registry
        from permits.plans import review_views

        registry.ACT_PAGES["application"] += review_views.ACT_PAGES
