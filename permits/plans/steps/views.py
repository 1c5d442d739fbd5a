"""The engineering hub, its steps, and the plan as a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from casework.acts import first_use
from casework.documents.responses import private_file
from casework.forms import PlainForm, entry_key
from casework.refusals import Refused
from permits.applications.models import Submittal
from permits.applications.views.page import SubmittalView
from permits.applications.views.tasks import WorkingCopyView
from permits.plans import assessment, entry
from permits.plans.steps.base import PartForm, RowForm
from permits.plans.steps.parts import STEPS
from standards.coverage import Coverage
from standards.findings import Finding, worst

LARGEST_FILE = 2 * 1024 * 1024


class EngineeringView(WorkingCopyView):
    def findings(self, standards: tuple[str, ...]) -> list[Finding]:
        report = assessment.report(self.copy)
        return [f for f in report.findings if f.standard in standards] if report else []

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        with self.editing() as copy:
            if copy.site is None:
                raise Refused("Give the site's areas first. The standards depend on them.")
            with entry.changing(copy) as plan:
                yield plan


class Hub(EngineeringView):
    def get(self, request: HttpRequest) -> HttpResponse:
        listed = [(f"plan_{name}", step.heading, step.standards) for name, step in STEPS.items()]
        listed.insert(1, ("plan_peaks", "Peak discharge and drainage models", ("peak",)))
        report = assessment.report(self.copy)
        if report and report.determination.coverage is Coverage.PROTECTIVE_AREAS_ONLY:
            listed = [step for step in listed if step[0] == "plan_waters"]
        steps = []
        for url_name, heading, standards in listed:
            findings = self.findings(standards)
            status = worst(finding.status for finding in findings) if findings else None
            reasons = [finding.reason for finding in findings if finding.status is status]
            steps.append(
                {"url": url_name, "heading": heading, "status": status, "reasons": reasons}
            )
        return self.render("plans/steps/hub.html", steps=steps, report=report)


class Part(EngineeringView):
    step: str = ""

    def make_form(self, data: Any = None) -> PartForm:
        form_class = STEPS[self.step]
        return form_class(data, saved=form_class.read(self.copy.plan))

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(self.make_form())

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self.make_form(request.POST)
        if form.is_valid():
            try:
                with self.changing() as plan:
                    form.write(plan)
            except Refused as refusal:
                form.refuse(refusal)
            else:
                messages.success(request, "Saved. The finding below is up to date.")
                return redirect(self.next_page(form))
        return self.show(form)

    def next_page(self, form: PartForm) -> str:
        """The buttons that add to a list save the step first, so that nothing typed is lost."""
        wanted = self.request.POST.get("add")
        names = (f"plan_{rows.path[-1]}_row" for rows in form.lists if rows.path[-1] == wanted)
        return reverse(next(names, f"plan_{self.step}"), args=[self.case.uuid])

    def show(self, form: PartForm) -> HttpResponse:
        """A box that says that a list has no entries goes with that list."""
        others = {field.name: field for field in form}
        lists = [
            {
                "heading": rows.heading,
                "noun": rows.noun,
                "name": rows.path[-1],
                "none": others.pop(f"no_{rows.path[-1]}", None),
                "url": reverse(f"plan_{rows.path[-1]}_row", args=[self.case.uuid]),
                "rows": [
                    (entry.mark(row), rows.describe(row))
                    for row in entry.find(self.copy.plan, rows.path) or []
                ],
            }
            for rows in form.lists
        ]
        findings = self.findings(form.standards)
        return self.render(
            "plans/steps/part.html",
            form=form,
            lists=lists,
            others=others.values(),
            findings=findings,
        )


class Row(EngineeringView):
    step: str = ""
    form_class: type[RowForm] = RowForm

    def saved(self) -> dict[str, Any] | None:
        rows = entry.find(self.copy.plan, self.form_class.path) or []
        return next((row for row in rows if entry.mark(row) == self.request.GET.get("row")), None)

    def get(self, request: HttpRequest) -> HttpResponse:
        if "row" in request.GET and self.saved() is None:
            messages.warning(request, "That entry has been changed or removed.")
            return self.back()
        return self.show(self.form_class(saved=self.saved() or {}))

    def post(self, request: HttpRequest) -> HttpResponse:
        form, removing = self.form_class(request.POST, saved={}), "remove" in request.POST
        if removing or form.is_valid():
            try:
                with self.changing() as plan:
                    if first_use(entry_key(request)):
                        old, new = request.GET.get("row", ""), None if removing else form.row()
                        entry.replace_row(plan, form.path, old, new)
            except Refused as refusal:
                form.refuse(refusal)
            else:
                messages.success(request, "Removed." if removing else "Saved.")
                return self.back()
        return self.show(form)

    def back(self) -> HttpResponse:
        return redirect(f"plan_{self.step}", self.case.uuid)

    def show(self, form: RowForm) -> HttpResponse:
        form.add_hints(self.case.law)
        return self.render("plans/steps/row.html", form=form, back=f"plan_{self.step}")


class UploadForm(PlainForm):
    file = forms.FileField(label="Plan file (JSON)")

    def clean_file(self) -> bytes:
        file = self.cleaned_data["file"]
        if file.size > LARGEST_FILE:
            raise forms.ValidationError(
                "A plan file is at most 2 MB. Attach drawings as documents."
            )
        return file.read()


class UploadPlan(EngineeringView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.render("plans/steps/upload.html", form=UploadForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES)
        if form.is_valid():
            try:
                with self.editing() as copy:
                    notes = entry.load(copy, form.cleaned_data["file"])
            except Refused as refusal:
                form.refuse(refusal)
            else:
                messages.success(request, "The plan was loaded.")
                for note in notes:
                    messages.warning(request, note)
                return redirect("engineering", self.case.uuid)
        return self.render("plans/steps/upload.html", form=form)


def _download(submittal: Submittal) -> HttpResponseBase:
    name = f"{submittal.application.number or 'draft'}-plan.json"
    return private_file(
        BytesIO(assessment.plan_file(submittal)), name, "application/json", download=True
    )


class DownloadWorkingPlan(EngineeringView):
    def get(self, request: HttpRequest) -> HttpResponseBase:
        return _download(self.copy) if self.copy.site else redirect("engineering", self.case.uuid)


class DownloadPlan(SubmittalView):
    def get(self, request: HttpRequest, number: int) -> HttpResponseBase:
        return _download(self.find(number))
