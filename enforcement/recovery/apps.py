from django.apps import AppConfig


class RecoveryConfig(AppConfig):
    name = "enforcement.recovery"

    def ready(self) -> None:
        from casework import registry
        from casework.costs import views as costs
        from casework.costs.stays import INVOICED
        from casework.ledger.billing import BILLINGS
        from casework.ledger.models import Purpose
        from enforcement.recovery import panel, parcels, steps, views
        from enforcement.recovery.actions import invoicing, paying, work
        from enforcement.recovery.models import TO_PAY
        from enforcement.violations import hooks

        registry.ACT_PAGES["violation"].append(views.RecordWork)
        registry.PANELS["violation"].append(costs.PANEL)
        for kind in steps.KINDS:
            registry.ACT_PAGES[kind] += views.ACT_PAGES
            panels = registry.PANELS[kind]
            panels.insert(panels.index(costs.PANEL) + 1, panel.PANEL)
        registry.ON_LAPSE[TO_PAY] = paying.lapsed
        registry.ON_VERDICT[INVOICED] = invoicing.verdict_filed
        registry.CHORES.append(steps.chores)
        registry.PARCEL_CHARGES.append(parcels.charges)
        hooks.ON_CHANGE.append(work.warn_of_costs)
        BILLINGS[Purpose.TOWN_WORK] = paying.BILLING
