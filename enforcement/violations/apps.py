from django.apps import AppConfig


class ViolationsConfig(AppConfig):
    name = "enforcement.violations"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.land.case_views import ChangeParcels
        from casework.notices import certified, certified_views
        from enforcement.violations import chores, citing, ending, hooks, remedying
        from enforcement.violations.models import STEP, Violation
        from enforcement.violations.opening import CONCERNS
        from enforcement.violations.views import acts, opening, page

        registry.KEPT_FROM["violation"] = Violation.about
        registry.CASE_PAGES["violation"] = page.ViolationPage
        registry.ACT_PAGES["violation"] += [*acts.ACT_PAGES, *certified_views.ACT_PAGES]
        registry.ACT_PAGES["violation"] += [ChangeParcels, *shared.ACT_PAGES]
        for kind in CONCERNS:
            registry.ACT_PAGES[kind].append(opening.OpenAgainst)
            registry.PANELS[kind].append(page.PANEL)
        registry.RECORD_PARTS["violation"].append(page.record_parts)
        registry.ON_LAPSE[STEP] = remedying.lapsed
        registry.ON_REMINDER[STEP] = remedying.remind
        registry.ON_VERDICT[hooks.NOTICE] = ending.on_verdict
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        certified.ON_MAILED[citing.LETTER] = citing.mailed
