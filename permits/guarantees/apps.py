from django.apps import AppConfig


class GuaranteesConfig(AppConfig):
    name = "permits.guarantees"

    def ready(self) -> None:
        from casework import registry
        from permits.construction import hooks
        from permits.guarantees import account, chores, expiry, panel, views
        from permits.guarantees.actions import posting
        from permits.guarantees.models import EXPIRY

        registry.ACT_PAGES["permit"] += views.ACT_PAGES
        registry.PANELS["permit"].append(panel.PANEL)
        registry.ON_REMINDER[EXPIRY] = expiry.warn
        registry.ON_LAPSE[EXPIRY] = expiry.lapse
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        hooks.BEFORE_ISSUING.append(account.awaited)
        hooks.ON_TRANSFER.append(posting.warn_of_transfer)
