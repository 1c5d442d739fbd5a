from django.apps import AppConfig


class AppealsConfig(AppConfig):
    name = "enforcement.appeals"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.hearings.matters import MATTERS
        from enforcement.appeals.matter import AppealMatter

        MATTERS["appeal"] = AppealMatter
        registry.ACT_PAGES["appeal"] += shared.ACT_PAGES
