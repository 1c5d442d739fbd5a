from django.apps import AppConfig


class LandConfig(AppConfig):
    name = "casework.land"

    def ready(self) -> None:
        from casework import registry
        from casework.land.case_views import PANEL, ChangeParcels, SetShares
        from casework.land.changes import BINDING

        for kind in BINDING:
            registry.PANELS[kind].append(PANEL)
            registry.ACT_PAGES[kind].append(ChangeParcels)
        for kind in ("agreement", "practice"):
            registry.ACT_PAGES[kind].append(SetShares)
