from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "casework.notices"

    def ready(self) -> None:
        from casework import registry
        from casework.notices import certified_views

        registry.CHORES.append(certified_views.chores)
