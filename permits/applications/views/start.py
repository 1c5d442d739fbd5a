"""The pages that come before there is a case."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from casework.forms import form_key
from casework.people.access import SignedInRequest, public, signed_in, staff
from casework.people.models import Role
from casework.town.law import current_law
from permits.applications import drafting
from permits.applications.forms.project import ProjectQuestions, ScreeningForm
from permits.applications.models.submittal import site_from
from permits.applications.screening import screen


@public
def screening(request: HttpRequest) -> HttpResponse:
    """The answers are in the address, so the result can be saved, shared and changed."""
    form = ScreeningForm(request.GET if "site_sf" in request.GET else None)
    if not form.is_valid() or "change" in request.GET:
        return render(request, "applications/screening.html", {"form": form})
    answers, law = form.cleaned_data, current_law()
    site = site_from(answers)
    result = screen(
        site,
        law,
        timezone.localdate(),
        grading_on_plat=answers["grading_on_plat"],
        structural_practices=True,
    )
    context = {"answers": answers, "activity": law.activities[site.activity], "result": result}
    context["doubts"] = form.doubts()
    return render(request, "applications/screening_result.html", context)


@signed_in
def start_application(request: SignedInRequest) -> HttpResponse:
    return _start(request, on_paper=False)


@staff(Role.CLERK)
def start_paper_application(request: SignedInRequest) -> HttpResponse:
    return _start(request, on_paper=True)


def _start(request: SignedInRequest, *, on_paper: bool) -> HttpResponse:
    screened = ScreeningForm(request.GET)
    carried = screened.cleaned_data if screened.is_valid() else {}
    form = ProjectQuestions(request.POST or None, initial=carried)
    key = form_key(request)
    if form.is_valid():
        answers = carried | form.cleaned_data
        if begun := drafting.just_started(request.user, on_paper=on_paper, **answers):
            messages.info(request, "This draft was already started. Carry on with it here.")
            return redirect("tasks", begun.uuid)
        application = drafting.start(request.user, on_paper=on_paper, key=key, **answers)
        return redirect("tasks", application.uuid)
    context = {"form": form, "key": key, "on_paper": on_paper}
    return render(request, "applications/start.html", context)
