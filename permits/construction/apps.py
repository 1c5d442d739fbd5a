from django.apps import AppConfig


class ConstructionConfig(AppConfig):
    name = "permits.construction"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.costs import views as costs
        from casework.inspections import views as inspections
        from casework.inspections.scope import SCOPES
        from permits.construction import chores, inspecting, page, views
        from permits.construction.actions import closing, issuing, transfers
        from permits.construction.models import CLOSING

        registry.CASE_PAGES["permit"] = page.PermitPage
        registry.ACT_PAGES["permit"] += inspections.ACT_PAGES + views.ACT_PAGES + shared.ACT_PAGES
        registry.PANELS["permit"] += [inspections.PANEL, costs.PANEL]
        registry.ON_BALANCE_CHANGE["permit"] = issuing.tell_director_when_ready
        registry.ON_NEW_OWNER["permit"] = transfers.land_sold
        registry.ON_MAILING[CLOSING] = closing.closing_mailed
        registry.CHORES += [chores.for_the_director, chores.for_inspectors]
        registry.WAITING.append(chores.waiting)
        SCOPES["permit"] = inspecting.PermitScope
