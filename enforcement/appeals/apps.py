from django.apps import AppConfig


class AppealsConfig(AppConfig):
    name = "enforcement.appeals"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.hearings import views as hearings
        from casework.hearings.matters import MATTERS
        from enforcement.appeals import chores, effects, record
        from enforcement.appeals.matter import AppealMatter
        from enforcement.appeals.views import acts, page

        MATTERS["appeal"] = AppealMatter
        registry.CASE_PAGES["appeal"] = page.AppealPage
        registry.ACT_PAGES["appeal"] += acts.ACT_PAGES + hearings.ACT_PAGES + shared.ACT_PAGES
        registry.PANELS["appeal"].append(hearings.PANEL)
        registry.EVERY_PANEL.append(page.PANEL)
        registry.RECORD_PARTS["appeal"].append(record.parts)
        registry.CHORES.append(chores.to_do)
        registry.ON_VERDICT |= effects.HANDLERS
