from django.apps import AppConfig


class DischargesConfig(AppConfig):
    name = "idde.discharges"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from idde.discharges.models import Discharge
        from idde.discharges.views import page

        registry.KEPT_FROM["discharge"] = Discharge.about
        registry.CASE_PAGES["discharge"] = page.DischargePage
        registry.ACT_PAGES["discharge"] += shared.ACT_PAGES
