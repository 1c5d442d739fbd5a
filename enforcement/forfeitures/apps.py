from django.apps import AppConfig


class ForfeituresConfig(AppConfig):
    name = "enforcement.forfeitures"

    def ready(self) -> None:
        from casework import registry
        from enforcement.forfeitures import accrual, chores, views
        from enforcement.violations import hooks

        registry.ACT_PAGES["violation"] += views.ACT_PAGES
        registry.PANELS["violation"].append(views.PANEL)
        registry.RECORD_PARTS["violation"].append(views.record_parts)
        registry.SWEEP_STEPS.append((accrual.behind, accrual.accrue))
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        hooks.ON_CHANGE.append(accrual.follow_change)
