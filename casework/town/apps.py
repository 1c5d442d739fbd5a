from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TownConfig(AppConfig):
    name = "casework.town"

    def ready(self) -> None:
        from casework.town import seed

        post_migrate.connect(seed.after_migrate, sender=self)
