from django.apps import AppConfig


class ApplicationsConfig(AppConfig):
    name = "permits.applications"

    def ready(self) -> None:
        from casework import registry
        from casework.cases import urls as shared
        from permits.applications import clock, record
        from permits.applications.actions import deciding, verdicts
        from permits.applications.models.application import REVIEW, Ruling
        from permits.applications.views import acts, page

        registry.CASE_PAGES["application"] = page.ApplicationPage
        registry.ACT_PAGES["application"] += shared.ACT_PAGES + acts.ACT_PAGES
        registry.ON_BALANCE_CHANGE["application"] = clock.fee_changed
        for kind in ("application", "modification"):
            registry.RECORD_PARTS[kind].append(record.parts)
        registry.ON_VERDICT |= verdicts.HANDLERS
        registry.CHORES.append(verdicts.chores)
        registry.ON_LAPSE[REVIEW] = clock.run_out
        registry.AT_STAKE[REVIEW] = clock.at_stake
        registry.PROMISED.add(REVIEW)
        registry.ON_MAILING |= dict.fromkeys(Ruling.Outcome, deciding.ruling_mailed)
