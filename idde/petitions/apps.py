from django.apps import AppConfig


class PetitionsConfig(AppConfig):
    name = "idde.petitions"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from casework.hearings import views as hearings
        from casework.hearings.matters import MATTERS
        from idde.petitions import chores, timeliness
        from idde.petitions.matter import PetitionMatter
        from idde.petitions.models import HEARING, Petition
        from idde.petitions.views import acts, page

        MATTERS["petition"] = PetitionMatter
        registry.KEPT_FROM["petition"] = Petition.about
        registry.CASE_PAGES["petition"] = page.PetitionPage
        registry.ACT_PAGES["petition"] += hearings.ACT_PAGES + acts.ON_A_PETITION + shared.ACT_PAGES
        registry.PANELS["petition"].append(hearings.PANEL)
        registry.RECORD_PARTS["petition"].append(page.record_parts)
        registry.ACT_PAGES["discharge"] += acts.ON_A_DISCHARGE
        registry.PANELS["discharge"].append(page.PANEL)
        registry.ON_LAPSE[HEARING] = timeliness.on_lapse
        registry.AT_STAKE[HEARING] = timeliness.at_stake
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
