from django.apps import AppConfig
from django.db.models.signals import post_migrate

from casework import edition, registry
from casework.cases import index


class CasesConfig(AppConfig):
    name = "casework.cases"

    def ready(self) -> None:
        post_migrate.connect(index.install, sender=self)
        post_migrate.connect(edition.install, sender=self)
        registry.SWEEP_JOBS.append(edition.fold)
