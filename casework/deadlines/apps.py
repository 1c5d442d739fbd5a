from django.apps import AppConfig


class DeadlinesConfig(AppConfig):
    name = "casework.deadlines"

    def ready(self) -> None:
        from casework import registry
        from casework.deadlines import letters

        registry.SWEEP_STEPS.append((letters.cases_with_overtaken, letters.drop_overtaken))
