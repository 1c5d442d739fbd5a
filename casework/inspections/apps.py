from django.apps import AppConfig


class InspectionsConfig(AppConfig):
    name = "casework.inspections"

    def ready(self) -> None:
        from casework import registry
        from casework.inspections import chores
        from casework.inspections.actions import corrections
        from casework.inspections.models import CORRECTION

        registry.ON_LAPSE[CORRECTION] = corrections.lapsed
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
