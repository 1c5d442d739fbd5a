"""A modification's page, its own acts, and its panel on the permit's page."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.documents.responses import uploaded_file
from casework.forms import CaseForm
from casework.people.models import Role
from permits.applications.actions import deciding
from permits.applications.models.application import State
from permits.applications.views import acts, tasks
from permits.applications.views.page import ApplicationPage
from permits.construction.models import Permit
from permits.modifications import amending, forms, proposing, triage
from permits.modifications.models import Modification


class ModificationPage(ApplicationPage):
    template_name = "modifications/modification.html"
    case: Modification

    def particulars(self) -> dict[str, Any]:
        shown, permit = super().particulars(), self.case.modifies
        roles = permit.roles_of(self.user)
        shown["permit"] = permit if roles else None
        if shown["may_resubmit"] and proposing.begin.is_open(permit, roles):
            page = PaperBegin if self.as_staff else Begin
            shown["again_url"] = f"{page.url(permit)}?{urlencode({'again': self.case.number})}"
        return shown


class ApprovedPlanPage(CaseView):
    """For everyone on the permit. A later holder cannot open the application that brought it."""

    def check(self) -> None:
        permit = self.case
        if (
            not (isinstance(permit, Permit) and permit.approval_id)
            or permit.state == Permit.State.VOID
        ):
            raise Http404

    def get(self, request: HttpRequest) -> HttpResponseBase:
        documents = amending.approved_documents(self.case)
        if "file" not in request.GET:
            changes = amending.in_force(self.case).select_related("approval")
            template = "modifications/approved_plan.html"
            return self.render(template, documents=documents, modifications=changes)
        upload = next((d.upload for d in documents if str(d.series) == request.GET["file"]), None)
        if upload is None:
            raise Http404
        return uploaded_file(upload)


class Begin(ActView):
    act, form_class, only = proposing.begin, forms.BeginForm, Role.APPLICANT
    slug, title, group = "modification-begin", "Propose a modification", menu.YOURS
    button, done = "Continue", "The draft is saved. It has not been submitted."

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        again = None
        if number := self.request.GET.get("again"):
            again = next((m for m in self.case.modifications.all() if m.number == number), None)
            if not (again and again.roles_of(self.user)):
                raise Http404
        return super().make_form(data, files, again=again)

    def came_from(self) -> str:
        drafts = self.case.modifications.filter(state=State.DRAFT, on_paper=self.as_staff)
        return reverse("tasks", args=[drafts.last().uuid])


class PaperBegin(Begin):
    form_class, only = forms.PaperBeginForm, Role.CLERK
    slug, title, group = "modification-paper-begin", "Proposed modification", menu.ENTER
    done = "The draft is saved. Its clock does not show until you finish entering it."


class ChangeStep(tasks.Step):
    step, form_class = "modification_change", forms.ChangeForm

    def check(self) -> None:
        if not isinstance(self.case, Modification):
            raise Http404
        super().check()


class Submit(acts.CheckAndSend):
    act, slug = proposing.propose, "modification-submit"
    button, done = "Submit the modification", "The modification is filed."

    def not_now(self) -> HttpResponse:
        if self.case.is_draft:  # The task list says that the permit is no longer open.
            return redirect(self.case)
        return super().not_now()


class Withdraw(acts.Withdraw):
    slug, title = "modification-withdraw", "Withdraw the modification"
    button, done = "Withdraw the modification", "The modification is withdrawn."


class AcceptAsMinor(acts.Rule):
    act, form_class = triage.accept_as_minor, forms.AcceptanceForm
    slug, title = "modification-minor", "Accept as minor"


class RequireReview(ActView):
    act, form_class, previews = triage.require_review, forms.ReviewForm, True
    slug, title, group = "modification-review", "Put through review", menu.DECIDE
    button, done = "Sign and send", "The modification is in review. Its date has not moved."


class Approve(acts.Rule):
    act, form_class = deciding.approve, forms.ApprovalForm
    slug, title = "modification-approve", "Approve and amend the permit"


class PaperReview(acts.FromPaper):
    act, form_class = triage.record_outside_review, forms.OutsideReviewForm
    slug, title = "modification-paper-review", "Paper letter that required review"


class CorrectReview(acts.Correction):
    act, form_class = triage.correct_review, forms.ReviewCorrectionForm
    slug, title = "modification-correct-review", "It was put through review in time"


def _listed(page: CaseView) -> list[tuple[Modification, bool]] | None:
    """Each, and whether this person can open it. Only those who can open a draft know of it."""
    found = ((each, bool(each.roles_of(page.user))) for each in page.case.modifications.all())
    return [(each, opens) for each, opens in found if opens or not each.is_draft] or None


PANEL = Panel(
    "modifications",
    "Modifications",
    "modifications/panel.html",
    _listed,
    alert="modifications/alert.html",
    about=("modifications",),
)
PERMIT_PAGES: list[type[ActView]] = [Begin, PaperBegin]
ACT_PAGES: list[type[ActView]] = [
    *(Submit, Withdraw, AcceptAsMinor, RequireReview, Approve, PaperReview, CorrectReview),
]
