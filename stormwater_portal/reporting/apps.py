from django.apps import AppConfig


class ReportingConfig(AppConfig):
    name = "stormwater_portal.reporting"

    def ready(self) -> None:
        from casework import registry
        from stormwater_portal.reporting.annual import filing

        registry.CHORES.append(filing.chores)
