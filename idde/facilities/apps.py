from django.apps import AppConfig


class FacilitiesConfig(AppConfig):
    name = "idde.facilities"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from idde.facilities import chores, duties
        from idde.facilities.models import EXPIRY, REQUIREMENT
        from idde.facilities.views import acts, page

        registry.CASE_PAGES["facility"] = page.FacilityPage
        registry.ACT_PAGES["facility"] += [*acts.ACT_PAGES, *shared.ACT_PAGES]
        registry.ACT_PAGES["permit"].append(acts.RegisterSite)
        registry.PANELS["discharge"].append(page.ORIGIN)
        registry.RECORD_PARTS["facility"].append(page.record_parts)
        registry.ON_LAPSE.update(dict.fromkeys((REQUIREMENT, EXPIRY), duties.lapsed))
        registry.ON_REMINDER[REQUIREMENT] = duties.remind_of_requirement
        registry.ON_REMINDER[EXPIRY] = duties.remind_of_expiry
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
