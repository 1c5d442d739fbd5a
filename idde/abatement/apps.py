from django.apps import AppConfig


class AbatementConfig(AppConfig):
    name = "idde.abatement"

    def ready(self) -> None:
        from casework import registry
        from idde.abatement import chores, finishing, panel, views
        from idde.discharges import hooks, removal

        registry.ACT_PAGES["discharge"] += views.ACT_PAGES
        registry.PANELS["discharge"].append(panel.PANEL)
        registry.RECORD_PARTS["discharge"].append(panel.record_parts)
        registry.CHORES.append(chores.to_do)
        hooks.ABATEMENTS.append(finishing.last_days)
        hooks.BEFORE_CLOSING.append(finishing.before_closing)
        hooks.ON_ABATEMENT.append(removal.keep)
