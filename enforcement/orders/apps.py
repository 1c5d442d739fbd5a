from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "enforcement.orders"

    def ready(self) -> None:
        from casework import registry
        from enforcement.orders import chores, views
        from enforcement.orders.actions import ending, site
        from enforcement.orders.models import DECIDED, REPAIR_DUE
        from enforcement.violations import hooks
        from permits.construction import hooks as permit_hooks

        registry.ACT_PAGES["violation"] += views.ACT_PAGES
        registry.ACT_PAGES["permit"].append(views.RetractOlderOrder)
        registry.PANELS["violation"].insert(0, views.PANEL)
        for kind in ("permit", "practice"):
            registry.PANELS[kind].insert(0, views.IN_FORCE_PANEL)
        registry.RECORD_PARTS["violation"].append(views.record_parts)
        registry.ON_VERDICT.update({kind.code: ending.follow_verdict for kind in DECIDED})
        registry.ON_LAPSE[REPAIR_DUE] = site.repair_lapsed
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        hooks.BEFORE_CLOSING.append(ending.before_closing_violation)
        hooks.ON_CHANGE.append(ending.fall_with_violation)
        permit_hooks.BEFORE_CLOSING.append(ending.before_closing_permit)
