from django.apps import AppConfig


class OutfallsConfig(AppConfig):
    name = "idde.outfalls"

    def ready(self) -> None:
        from casework import registry
        from idde.outfalls import chores
        from idde.outfalls.views import panel

        registry.PANELS["discharge"].append(panel.PANEL)
        registry.RECORD_PARTS["discharge"].append(panel.record_parts)
        registry.CHORES.append(chores.to_do)
