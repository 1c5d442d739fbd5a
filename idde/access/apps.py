from django.apps import AppConfig


class AccessConfig(AppConfig):
    name = "idde.access"

    def ready(self) -> None:
        from casework import registry
        from idde.access import chores, closing, contest, letters
        from idde.access.actions import terminating
        from idde.access.views import acts, panel
        from idde.discharges import hooks, recourse

        registry.ACT_PAGES["discharge"] += acts.ACT_PAGES
        registry.PANELS["discharge"].append(panel.PANEL)
        registry.RECORD_PARTS["discharge"].append(panel.record_parts)
        registry.CHORES.append(chores.to_do)
        registry.ON_MAILING[letters.PROPOSAL] = terminating.proposal_mailed
        registry.ON_REDATING[letters.PROPOSAL] = terminating.proposal_redated
        hooks.BEFORE_NEW_PARTY.append(closing.release_party)
        hooks.CONTESTS[recourse.TERMINATION] = contest.TerminationContest()
        hooks.BEFORE_CLOSING.append(closing.before_closing)
        hooks.AFTER_REOPENING.append(closing.after_reopening)
