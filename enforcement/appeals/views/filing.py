"""Finding a decision, and the pages that file. With `?paper`, the clerk is entering one."""

from typing import Any, ClassVar
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views import View

from casework.cases.models import Case
from casework.cases.views import visible_case
from casework.forms import entry_key, form_key
from casework.people.access import SignedInRequest, signed_in
from casework.people.models import Role, User
from casework.refusals import Refused
from enforcement.appeals import finding, forms, timeliness
from enforcement.appeals.actions import filing
from enforcement.appeals.models import Appeal
from permits.applications.models import Application
from permits.applications.models.application import PENDING, State


def is_paper(request: SignedInRequest) -> bool:
    if "paper" in request.GET and Role.CLERK not in request.user.powers():
        raise PermissionDenied
    return "paper" in request.GET


@signed_in
def start(request: SignedInRequest) -> HttpResponse:
    user, on_paper = request.user, is_paper(request)
    words = request.GET.get("q", "").replace("\0", "")[:100].strip()
    own = Case.objects.none() if on_paper else Case.objects.of_party(user)
    decisions = finding.appealable().filter(case__in=own).select_related("case", "appeal_deadline")
    newest = list(decisions.order_by("-decided_on", "-pk")[: finding.MOST_FOUND])
    context = {
        "on_paper": on_paper,
        "may_enter": Role.CLERK in user.powers(),
        "words": words,
        "found": finding.search(user, words),
        "most": finding.MOST_FOUND,
        "own": timeliness.with_last_days(newest),
        "applications": own.filter(
            kind__in=["application", "modification"], state__in=[*PENDING, State.DISAPPROVED]
        ),
    }
    return render(request, "appeals/start.html", context)


@signed_in
class Filing(View):
    form_class: ClassVar[type[forms.PetitionForm]] = forms.PetitionForm
    template_name: ClassVar[str]
    case: Any = None
    user: User

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.user, self.on_paper = request.user, is_paper(request)
        self.context = self.find(**kwargs)
        return super().dispatch(request)

    def find(self, **kwargs: Any) -> dict[str, Any]:
        """Look up what the address names, and return what the page may show of it."""
        return {}

    def file(self, form: Any, key: UUID) -> Appeal:
        raise NotImplementedError

    def make_form(self, data: Any = None, files: Any = None) -> forms.PetitionForm:
        return self.form_class(data, files, case=self.case, user=self.user, on_paper=self.on_paper)

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(self.make_form())

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self.make_form(request.POST, request.FILES)
        try:
            if form.is_valid():
                appeal = self.file(form, entry_key(request))
                messages.success(request, f"The {appeal.noun} is filed, as {appeal.number}.")
                return redirect(appeal)
        except Refused as refusal:
            form.refuse(refusal)
        return self.show(form)

    def show(self, form: forms.PetitionForm) -> HttpResponse:
        shared = {"form": form, "on_paper": self.on_paper, "key": form_key(self.request)}
        return render(self.request, self.template_name, shared | self.context)


class AppealDecision(Filing):
    template_name = "appeals/file_decision.html"

    def find(self, **kwargs: Any) -> dict[str, Any]:
        self.decision = get_object_or_404(finding.open_to(self.user), **kwargs)
        self.case = self.decision.case
        if self.on_paper and Role.CLERK not in self.case.roles_of(self.user):
            raise PermissionDenied
        due_on = timeliness.last_day(self.decision)
        late = due_on is not None and due_on < timezone.localdate()
        # Anyone may appeal, but only those who can see the case are told its name.
        named = bool(self.case.roles_of(self.user))
        return {"decision": self.decision, "due_on": due_on, "late": late, "named": named}

    def file(self, form: forms.PetitionForm, key: UUID) -> Appeal:
        return filing.file_appeal(self.user, form.petition(), decision=self.decision, key=key)


class AppealDescribed(Filing):
    form_class, template_name = forms.DescribedForm, "appeals/file_described.html"

    def file(self, form: forms.DescribedForm, key: UUID) -> Appeal:
        described, site = form.cleaned_data["described"], form.cleaned_data["site"]
        return filing.file_described(
            self.user, form.petition(), described=described, address=site, key=key
        )


class AskVariance(Filing):
    form_class, template_name = forms.VarianceForm, "appeals/file_variance.html"

    def find(self, **kwargs: Any) -> dict[str, Any]:
        if kwargs:
            self.case, roles = visible_case(self.user, kwargs["uuid"])
            if not isinstance(self.case, Application) or self.case.is_draft:
                raise Http404
            if (Role.CLERK if self.on_paper else Role.APPLICANT) not in roles:
                raise PermissionDenied
        return {"application": self.case}

    def file(self, form: forms.VarianceForm, key: UUID) -> Appeal:
        return filing.ask_for_variance(
            self.user,
            form.petition(),
            application=self.case,
            parcels=form.cleaned_data.get("parcels", ()),
            address=form.cleaned_data.get("site", ""),
            key=key,
            **form.named(),
        )
