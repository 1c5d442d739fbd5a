from django.apps import AppConfig


class SpillsConfig(AppConfig):
    name = "idde.spills"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from idde.facilities.duties import lapsed
        from idde.spills import chores
        from idde.spills.models import CONFIRMATION, NOTICE, Spill
        from idde.spills.views import acts, page

        registry.KEPT_FROM["spill"] = Spill.about
        registry.CASE_PAGES["spill"] = page.SpillPage
        registry.ACT_PAGES["spill"] += [*acts.ACT_PAGES, *shared.ACT_PAGES]
        for kind in ("facility", "discharge"):
            registry.ACT_PAGES[kind].append(acts.RecordOn)
            registry.PANELS[kind].append(page.PANEL)
        registry.RECORD_PARTS["spill"].append(page.record_parts)
        registry.ON_LAPSE.update(dict.fromkeys((NOTICE, CONFIRMATION), lapsed))
        registry.CHORES.append(chores.to_do)
