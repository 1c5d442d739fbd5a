from django.apps import AppConfig


class AssessmentsConfig(AppConfig):
    name = "idde.assessments"

    def ready(self) -> None:
        from casework import registry
        from casework.ledger.billing import BILLINGS
        from casework.ledger.models import Purpose
        from casework.notices import certified
        from idde.assessments import (
            billing,
            parcels,
            paying,
            protests,
            readers,
            reckoning,
            steps,
            views,
        )
        from idde.assessments.models import TO_NOTIFY
        from idde.discharges import hooks, recourse

        registry.ACT_PAGES["discharge"] += views.ACT_PAGES
        registry.PANELS["discharge"].append(views.PANEL)
        registry.CHORES.append(steps.chores)
        registry.PARCEL_CHARGES.append(parcels.charges)
        registry.IN_OWN_RIGHT["discharge"] = readers.is_billed
        registry.AT_STAKE[TO_NOTIFY] = reckoning.at_stake
        registry.ON_LAPSE[TO_NOTIFY] = reckoning.lapsed
        for kind in (billing.COST_NOTICE, billing.INVOICE):
            registry.ON_MAILING[kind] = protests.mailed
        registry.ON_REDATING[billing.COST_NOTICE] = protests.mailed
        certified.ON_MAILED[billing.COST_NOTICE] = protests.mailing_corrected
        hooks.ON_ABATEMENT.append(reckoning.keep)
        hooks.CONTESTS[recourse.COSTS] = protests.Protest()
        BILLINGS[Purpose.ABATEMENT] = paying.BILLING
        hooks.BEFORE_NEW_PARTY.append(billing.release_party)
