from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "idde.reports"

    def ready(self) -> None:
        from casework import registry
        from idde.discharges import hooks
        from idde.reports import chores, following, reporting
        from idde.reports.models import Report
        from idde.reports.views import panel, staff

        registry.ACT_PAGES["discharge"] += staff.ACT_PAGES
        registry.PANELS["discharge"].append(panel.PANEL)
        registry.RECORD_PARTS["discharge"].append(panel.record_parts)
        registry.CHORES.append(chores.to_do)
        hooks.BEFORE_CLOSING.append(following.send_outcome)
        hooks.AFTER_REOPENING.append(following.foretell_reopening)
        hooks.REPORTERS.append(reporting.reporters)
        hooks.REPORTED_ON.append(reporting.days_reported)
        hooks.BEFORE_REDATING.append(reporting.redate_first_call)
        hooks.REPORTED_ADDRESSES.append(Report.objects.all)
