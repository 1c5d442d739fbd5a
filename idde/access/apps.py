from django.apps import AppConfig


class AccessConfig(AppConfig):
    name = "idde.access"

    def ready(self) -> None:
        from casework import registry
        from idde.access import closing, contest, letters
        from idde.access.actions import terminating
        from idde.discharges import hooks, recourse

        registry.ON_MAILING[letters.PROPOSAL] = terminating.proposal_mailed
        hooks.CONTESTS[recourse.TERMINATION] = contest.TerminationContest()
        hooks.BEFORE_CLOSING.append(closing.before_closing)
        hooks.AFTER_REOPENING.append(closing.after_reopening)
