from django.apps import AppConfig


class AgreementsConfig(AppConfig):
    name = "permits.agreements"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from permits.agreements import chores
        from permits.agreements.actions import permits
        from permits.agreements.views import acts, page
        from permits.construction import hooks

        registry.CASE_PAGES["agreement"] = page.AgreementPage
        # Those about money are offered only where there is some, and an agreement has none.
        registry.ACT_PAGES["agreement"] += acts.ON_AGREEMENT + shared.ACT_PAGES
        registry.ACT_PAGES["permit"] += acts.ON_PERMIT
        registry.PANELS["permit"].append(page.ON_PERMIT)
        registry.PANELS["application"].append(page.ON_APPLICATION)
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)

        hooks.ON_OPENING.append(permits.open_with_permit)
        hooks.BEFORE_CLOSING.append(permits.awaited)
        hooks.ON_PLAN_CHANGE.append(permits.follow_plan)
        hooks.ON_TRANSFER.append(permits.pass_with_permit)
        hooks.ON_VOIDING.append(permits.void_with_permit)
