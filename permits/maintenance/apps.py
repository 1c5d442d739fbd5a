from django.apps import AppConfig


class MaintenanceConfig(AppConfig):
    name = "permits.maintenance"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.costs import views as costs
        from casework.inspections import views as inspections
        from casework.inspections.scope import SCOPES
        from permits.construction import hooks
        from permits.maintenance import chores, inspecting, schedule
        from permits.maintenance.actions import inventory, responsibility
        from permits.maintenance.models import Duty
        from permits.maintenance.views import acts, page

        registry.CASE_PAGES["practice"] = page.PracticePage
        registry.ACT_PAGES["practice"] += inspections.ACT_PAGES + acts.ACT_PAGES + shared.ACT_PAGES
        registry.PANELS["practice"] += [inspections.PANEL, costs.PANEL]
        registry.PANELS["agreement"].append(page.COVERED)
        registry.ON_LAPSE |= dict.fromkeys(Duty.Kind.values, schedule.missed)
        registry.ON_REMINDER |= dict.fromkeys(Duty.Kind.values, schedule.remind)
        registry.ON_NEW_OWNER["practice"] = responsibility.land_sold
        registry.ON_NEW_OWNER["agreement"] = responsibility.bound_land_sold
        registry.ON_SALE_STRUCK["practice"] = responsibility.weigh_handover
        registry.ON_RENUMBERING["practice"] = responsibility.renumbered
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        hooks.ON_CLOSING.append(inventory.take_in)
        SCOPES["practice"] = inspecting.PracticeScope
