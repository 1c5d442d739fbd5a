from django.apps import AppConfig


class ConstructionConfig(AppConfig):
    name = "permits.construction"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.costs.views import PANEL as WORK
        from permits.construction import views
        from permits.construction.actions import issuing

        registry.CASE_PAGES["permit"] = views.PermitPage
        registry.ACT_PAGES["permit"] += views.ACT_PAGES + shared.ACT_PAGES
        registry.PANELS["permit"].append(WORK)
        registry.ON_BALANCE_CHANGE["permit"] = issuing.tell_director_when_ready
