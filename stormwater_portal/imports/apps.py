from django.apps import AppConfig


def _recover() -> None:
    """Imported late, so that a command that imports nothing does not load the readers."""
    from stormwater_portal.imports import jobs

    jobs.recover()


class ImportsConfig(AppConfig):
    name = "stormwater_portal.imports"

    def ready(self) -> None:
        from casework import registry
        from stormwater_portal.imports import sales

        registry.CHORES.append(sales.chores)
        registry.SWEEP_JOBS.append(_recover)
