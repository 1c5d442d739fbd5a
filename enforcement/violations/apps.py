from django.apps import AppConfig


class ViolationsConfig(AppConfig):
    name = "enforcement.violations"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.notices import certified, certified_views
        from enforcement.violations import citing, ending, hooks, page, remedying
        from enforcement.violations.models import STEP

        registry.CASE_PAGES["violation"] = page.ViolationPage
        registry.ACT_PAGES["violation"] += certified_views.ACT_PAGES + shared.ACT_PAGES
        registry.ON_LAPSE[STEP] = remedying.lapsed
        registry.ON_REMINDER[STEP] = remedying.remind
        registry.ON_VERDICT[hooks.NOTICE] = ending.on_verdict
        certified.ON_MAILED[citing.LETTER] = citing.mailed
