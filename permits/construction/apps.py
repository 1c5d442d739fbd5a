from django.apps import AppConfig


class ConstructionConfig(AppConfig):
    name = "permits.construction"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from permits.construction import actions, views

        registry.CASE_PAGES["permit"] = views.PermitPage
        registry.ACT_PAGES["permit"] = views.ACT_PAGES + shared.ACT_PAGES
        registry.ON_BALANCE_CHANGE["permit"] = actions.tell_director_when_paid
