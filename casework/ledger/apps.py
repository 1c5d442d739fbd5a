from django.apps import AppConfig
from django.db.models.signals import post_migrate

from casework.ledger import balances


class LedgerConfig(AppConfig):
    name = "casework.ledger"

    def ready(self) -> None:
        post_migrate.connect(balances.install, sender=self)
