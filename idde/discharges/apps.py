from django.apps import AppConfig


class DischargesConfig(AppConfig):
    name = "idde.discharges"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from idde.discharges import chores, naming
        from idde.discharges.models import Discharge
        from idde.discharges.views import acts, page

        registry.KEPT_FROM["discharge"] = Discharge.about
        registry.CASE_PAGES["discharge"] = page.DischargePage
        registry.ACT_PAGES["discharge"] += [*acts.ACT_PAGES, *shared.ACT_PAGES]
        registry.PANELS["discharge"].append(page.PANEL)
        registry.RECORD_PARTS["discharge"].append(page.record_parts)
        registry.ON_NEW_OWNER["discharge"] = naming.land_sold
        registry.CHORES.append(chores.to_do)
