"""The compliance sheet, and the pages of the Town's say on a plan."""

from io import BytesIO
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse

from casework.cases.act_view import ActView
from casework.cases.views import CaseView
from casework.documents.responses import private_file
from casework.forms import CaseForm
from casework.notices import pdf
from permits.applications import drafting
from permits.applications.models import Application, Submittal
from permits.applications.views.tasks import EditorView
from permits.plans import actions, review_forms, sheet


class Sheet(CaseView):
    """Of the last submittal. Once the Town has answered, it is the frozen one."""

    as_pdf = False

    def check(self) -> None:
        if not isinstance(self.case, Application) or self.case.is_draft:
            raise Http404

    def find(self, number: int | None) -> Submittal:
        return (
            get_object_or_404(self.case.submittals, number=number)
            if number
            else self.case.submittal
        )

    def get(self, request: HttpRequest, number: int | None = None) -> HttpResponseBase:
        submittal = self.find(number)
        frozen = sheet.frozen_for(submittal)
        if submittal.site is None:
            return redirect("engineering", self.case.uuid)
        is_current = not self.case.is_draft and submittal == self.case.submittal
        offers = [
            page for page in ACT_PAGES if is_current and page.act.is_open(self.case, self.roles)
        ]
        html = (
            frozen.html
            if frozen
            else sheet.render(
                submittal,
                with_judgments=self.as_staff,
                may_judge=Judge in offers and not self.as_pdf,
            )
        )
        if self.as_pdf:
            return self.printed(submittal, html, frozen=frozen)
        return self.render(
            "plans/sheet/page.html",
            sheet=html,
            submittal=submittal,
            frozen=frozen,
            has_pdf=pdf.available(),
            buttons=[(page, page.url(self.case)) for page in offers if issubclass(page, Drafting)],
            terms=[(page, page.url(self.case)) for page in offers if issubclass(page, SetTerms)],
        )

    def printed(self, submittal: Submittal, html: str, **context: Any) -> HttpResponseBase:
        context |= {"case": self.case, "law": self.case.law, "submittal": submittal, "sheet": html}
        name = f"{self.case.number or 'draft'}-compliance"
        body = render_to_string("plans/sheet/print.html", context, self.request)
        if (content := pdf.render(f"Compliance sheet, {self.case}", body)) is None:
            return redirect(self.request.path.removesuffix(".pdf") + "/")
        return private_file(BytesIO(content), f"{name}.pdf", "application/pdf", download=False)


class WorkingSheet(EditorView, Sheet):
    """What the reviewer will see, for the engineer to look at before sending it."""

    def find(self, number: int | None) -> Submittal:
        return drafting.open_copy(self.case, self.user)


class OnTheSheet(ActView):
    def came_from(self) -> str:
        return reverse("compliance", args=[self.case.uuid])


class Judge(OnTheSheet):
    act, form_class, slug = actions.judge, review_forms.JudgmentForm, "judge"
    title, template_name = "Decide on a finding", "plans/sheet/judge.html"
    button, done = "Record the decision", "Your decision is on the sheet."

    @classmethod
    def route(cls) -> URLPattern:
        return path("compliance/judge/<slug:standard>/", cls.as_view(), name=cls.slug)

    @classmethod
    def url(cls, case: Any) -> str:
        return reverse("compliance", args=[case.uuid])

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        return super().make_form(data, files, standard=self.kwargs["standard"])


class Drafting(ActView):
    """One button on the sheet, which leads to the draft that it filled in."""

    leads_to: str

    def came_from(self) -> str:
        return reverse(self.leads_to, args=[self.case.uuid])


class DraftRequest(Drafting):
    act, slug, leads_to = actions.draft_request, "request-from-findings", "comments"
    title = button = "Draft a request from the failed findings"
    done = "Each failed finding is a comment in the draft. Nothing has been sent."


class DraftDisapproval(Drafting):
    act, slug, leads_to = actions.draft_disapproval, "disapproval-from-findings", "disapprove"
    title = button = "Draft a disapproval from them"
    done = "Each failed finding is a reason in the draft. Nothing has been sent."


class SetTerms(OnTheSheet):
    previews, button, done = True, "Sign and send", "The letter was sent, and the sheet follows it."


class AllowStorms(SetTerms):
    act, form_class = actions.allow_storms, review_forms.StormsForm
    slug, title = "allow-storms", "Allow TP-40 depths with Type II"


class ApproveTechnicalStandard(SetTerms):
    act, form_class = actions.approve_technical_standard, review_forms.TechnicalStandardForm
    slug, title = "technical-standard", "Approve another technical standard"


class EnterOlderStandard(SetTerms):
    act, form_class = actions.enter_older_standard, review_forms.OlderStandardForm
    slug, title = "older-standard", "Enter the older development's standards"


class SetStricter(SetTerms):
    act, form_class = actions.set_stricter, review_forms.StricterForm
    slug, title = "stricter", "Set stricter requirements"


class PrescribeSubmittals(SetTerms):
    act, form_class = actions.prescribe_submittals, review_forms.SubmittalsForm
    slug, title = "other-submittals", "Prescribe other submittals"


ACT_PAGES: list[type[ActView]] = [
    *(Judge, DraftRequest, DraftDisapproval, AllowStorms, ApproveTechnicalStandard),
    *(EnterOlderStandard, SetStricter, PrescribeSubmittals),
]

urlpatterns = [
    path("compliance/", Sheet.as_view(), name="compliance"),
    path("compliance/<int:number>/", Sheet.as_view(), name="submittal_compliance"),
    path("compliance/<int:number>.pdf", Sheet.as_view(as_pdf=True), name="compliance_pdf"),
    path("tasks/compliance/", WorkingSheet.as_view(), name="working_compliance"),
    path("tasks/compliance.pdf", WorkingSheet.as_view(as_pdf=True), name="working_compliance_pdf"),
    *(page.route() for page in ACT_PAGES),
]
