from collections.abc import Iterator

from casework.cases.chores import Chore, Desk
from casework.people.models import Role
from idde.discharges.chores import in_state
from idde.discharges.models import Discharge
from idde.reports.models import Report


def to_do(desk: Desk) -> Iterator[Chore]:
    """A report is new until someone starts on it, merges it or closes it."""
    if Role.REVIEWER not in desk.powers:
        return
    new = {discharge.pk: discharge for discharge in in_state(desk, Discharge.State.REPORTED)}
    reports = Report.objects.filter(discharge__in=list(new)).defer("narrative")
    pressing_last = reports.order_by("ongoing", "pk")
    for discharge, report in {new[each.discharge_id]: each for each in pressing_last}.items():
        news = "a new report, still happening when sent" if report.ongoing else "a new report"
        yield Chore(discharge, f"Look into {news}: {report.where}", urgent=report.ongoing)
