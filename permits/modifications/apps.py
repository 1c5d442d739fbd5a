from django.apps import AppConfig


class ModificationsConfig(AppConfig):
    name = "permits.modifications"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from permits.applications import granting
        from permits.applications.views import acts
        from permits.construction import hooks
        from permits.modifications import amending, following, views
        from permits.plans import review_views

        registry.CASE_PAGES["modification"] = views.ModificationPage
        registry.ACT_PAGES["modification"] += [
            *shared.ACT_PAGES,
            *acts.REVIEW_PAGES,
            *views.ACT_PAGES,
            *(acts.Disapprove, acts.TakeBack),
            *review_views.ACT_PAGES,
        ]
        registry.ACT_PAGES["permit"] += views.PERMIT_PAGES
        registry.PANELS["permit"].append(views.PANEL)
        registry.CHORES.append(following.chores)
        granting.EFFECTS["modification"] = granting.Effect(amending.amend, amending.take_out)
        hooks.ON_OPENING.append(amending.link_practices)
        hooks.ON_TRANSFER.append(following.pass_on)
        hooks.ON_VOIDING.append(following.end_pending)
        hooks.BEFORE_CLOSING.append(following.awaited)
