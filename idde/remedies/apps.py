from django.apps import AppConfig


class RemediesConfig(AppConfig):
    name = "idde.remedies"

    def ready(self) -> None:
        from casework import registry
        from idde.discharges import hooks
        from idde.remedies import chores, closing
        from idde.remedies.views import acts, panel

        registry.ACT_PAGES["discharge"] += acts.ACT_PAGES
        registry.PANELS["discharge"].append(panel.PANEL)
        registry.RECORD_PARTS["discharge"].append(panel.record_parts)
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        hooks.BEFORE_CLOSING.append(closing.before_closing)
        hooks.BEFORE_NEW_PARTY.append(closing.release_party)
