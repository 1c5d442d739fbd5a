from django.apps import AppConfig


class CitationsConfig(AppConfig):
    name = "idde.citations"

    def ready(self) -> None:
        from casework import registry
        from casework.ledger.billing import BILLINGS
        from casework.ledger.models import Purpose
        from idde.citations import chores, citing, deadlines, ending, fines, panel, views
        from idde.discharges import hooks, recourse

        registry.ACT_PAGES["discharge"] += views.ACT_PAGES
        registry.PANELS["discharge"].append(panel.PANEL)
        registry.RECORD_PARTS["discharge"].append(panel.record_parts)
        registry.ON_MAILING[citing.LETTER] = citing.mailed
        registry.ON_REDATING[citing.LETTER] = citing.redated
        registry.CHORES.append(chores.to_do)
        registry.WAITING.append(chores.waiting)
        BILLINGS[Purpose.FINE] = fines.BILLING
        hooks.CONTESTS[recourse.NOTICE] = ending.NoticeContest()
        hooks.ON_ABATEMENT.append(deadlines.keep)
        hooks.BEFORE_NEW_PARTY.append(ending.release_party)
        hooks.AFTER_NEW_PARTY.append(lambda discharge, act: fines.follow_ledger(act))
        hooks.BEFORE_CLOSING.append(ending.before_closing)
        hooks.AFTER_REOPENING.append(ending.after_reopening)
