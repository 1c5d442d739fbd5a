from typing import Any

from django.http import HttpResponse

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.forms import CaseForm
from casework.inspections import forms
from casework.inspections.actions import corrections, visits
from casework.inspections.scope import scope_of
from casework.people.models import Role


class RecordInspection(ActView):
    act, form_class, previews = visits.record_inspection, forms.InspectionForm, True
    slug, title, group = "inspection", "Record an inspection", menu.INSPECT
    button, done = "Record it", "The inspection is recorded."


class ScheduleInspection(ActView):
    act, form_class = visits.schedule, forms.ScheduleForm
    slug, title, group = "schedule-inspection", "Schedule an inspection", menu.INSPECT
    button, done = "Schedule it", "The inspection is scheduled."


class CancelVisit(ActView):
    act = visits.cancel_visit
    slug, title, group = "cancel-inspection", "Cancel the scheduled inspection", menu.INSPECT
    button, done = "Cancel the inspection", "The inspection is canceled."

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        return super().show(form, visit=visits.scheduled(self.case), **context)


class WithdrawInspection(ActView):
    act, form_class, previews = visits.withdraw_inspection, forms.WithdrawalForm, True
    slug, title, group = "withdraw-inspection", "Withdraw an inspection or report", menu.CORRECT
    button, done = "Withdraw it", "It is withdrawn, and stays in the file, marked."
    about = ("inspections",)


class ReportChangesMade(ActView):
    act, form_class, only = corrections.report_made, forms.MadeForm, Role.APPLICANT
    slug, title, group = "changes-made", "Report that changes are made", menu.YOURS
    button, done = "Send it", "Thank you. Staff will check the changes."
    about = ("inspections",)


class RecordChangesMade(ActView):
    act, form_class, only = corrections.report_made, forms.PaperMadeForm, Role.CLERK
    slug, title, group = "paper-changes-made", "Report that changes are made", menu.ENTER
    button, done = "Put it on file", "It is on file."
    about = ("inspections",)


class SettleChanges(ActView):
    act, form_class, previews = corrections.settle_changes, forms.SettlementForm, True
    slug, title, group = "settle-changes", "Accept or drop required changes", menu.INSPECT
    button, done = "Save", "Those changes are no longer owed."
    about = ("inspections",)


class GiveMoreTime(ActView):
    act, form_class, previews = corrections.give_more_time, forms.MoreTimeForm, True
    slug, title, group = "more-time", "Give more time for changes", menu.INSPECT
    button, done = "Set the new date", "The new date is set."
    about = ("inspections",)


class OrderTownWork(ActView):
    act, form_class, previews = corrections.order_town_work, forms.OrderForm, True
    slug, title, group = "order-work", "Order the overdue work done", menu.DECIDE
    button, done = "Send the order", "The order is made. Record the work when it is finished."
    about = ("inspections",)


class RecordTownWork(ActView):
    act, form_class, previews = corrections.record_town_work, forms.TownWorkForm, True
    slug, title, group = "town-work", "Record work to charge to the responsible party", menu.INSPECT
    button, done = "Record the work", "The work and its costs are recorded."


ACT_PAGES: list[type[ActView]] = [
    RecordInspection,
    ScheduleInspection,
    CancelVisit,
    ReportChangesMade,
    RecordChangesMade,
    SettleChanges,
    GiveMoreTime,
    OrderTownWork,
    RecordTownWork,
    WithdrawInspection,
]


def _inspections(page: CaseView) -> dict[str, Any] | None:
    case = page.case
    found = case.inspections.prefetch_related("photos__upload", "corrections__deadline")
    if not found and not scope_of(case).is_open:
        return None
    return {"all": found, "owed": corrections.outstanding(case), "visit": visits.scheduled(case)}


PANEL = Panel(
    "inspections", "Inspections", "inspections/list.html", _inspections, "inspections/owed.html"
)
