from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "casework.records"

    def ready(self) -> None:
        from casework import registry
        from casework.records import jobs

        registry.SWEEP_JOBS.append(jobs.discard_old)
