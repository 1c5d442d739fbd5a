"""Entering a report that did not come by the web, and the acts on a discharge's reports."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.forms import CaseForm, entry_key, form_key
from casework.people.access import SignedInRequest, staff
from casework.people.models import STAFF
from casework.refusals import Refused
from idde.reports import merging, reporting
from idde.reports.forms import CorrectionForm, MergeForm, TakenForm

ENTERED = "The report is entered."


@staff(*STAFF)
def phoned_report(request: SignedInRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = TakenForm(data, request.FILES, case=None, user=request.user)
    if form.is_valid():
        try:
            report = reporting.take(request.user, key=entry_key(request), **form.arguments())
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, ENTERED)
            return redirect(report.discharge)
    return render(request, "reports/phoned.html", {"form": form, "key": form_key(request)})


class AddReport(ActView):
    act, form_class, template_name = reporting.add_report, TakenForm, "reports/act.html"
    slug, title, group = "report-add", "Enter another report of it", menu.KEEP
    button, done = "Enter the report", ENTERED


class CorrectReport(ActView):
    act, form_class, template_name = reporting.correct_report, CorrectionForm, "reports/act.html"
    slug, title, done = "report-correct", "Correct a report", "The report is corrected."

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        asked = self.request.GET.get("report")
        for report in self.case.reports.all():
            if asked in (None, str(report.pk)):
                return super().make_form(data, files, report=report, **kwargs)
        raise Http404

    def came_from(self) -> str:
        return (self.case.merged_into or self.case).get_absolute_url()


class Merge(ActView):
    act, form_class = merging.merge, MergeForm
    slug, title, group = "report-merge", "Merge into another case", menu.KEEP
    button, done = "Merge them", "The two cases are merged. This is the one that goes on."

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        asked = self.request.GET.get("into")
        return super().make_form(data, files, initial={"into": asked} if asked else {}, **kwargs)

    def came_from(self) -> str:
        return self.case.merged_into.get_absolute_url()


class Unmerge(ActView):
    act = merging.unmerge
    slug, title, group = "report-unmerge", "Undo the merge", menu.CORRECT
    button, done = "Undo it", "This is a case of its own again."


ACT_PAGES = [AddReport, CorrectReport, Merge, Unmerge]
