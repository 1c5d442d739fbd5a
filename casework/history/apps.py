from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from casework.history import triggers


class HistoryConfig(AppConfig):
    name = "casework.history"

    def ready(self) -> None:
        pre_migrate.connect(triggers.remove, sender=self)
        post_migrate.connect(triggers.install, sender=self)
