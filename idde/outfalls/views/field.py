"""The screening form. Its script posts the same fields, and is answered in JSON."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from casework.forms import form_key
from casework.people.access import SignedInRequest, staff
from casework.people.models import User
from casework.refusals import Refused
from idde.discharges.models import Discharge
from idde.outfalls import actions
from idde.outfalls.forms import ScreeningForm
from idde.outfalls.models import Outfall, Screening
from idde.outfalls.nearness import seen_by


def named_case(user: User, uuid: str) -> Discharge | None:
    try:
        return seen_by(user).filter(uuid=UUID(uuid)).first()
    except ValueError:
        return None


@staff(actions.SCREENER)
@never_cache
def session(request: SignedInRequest) -> JsonResponse:
    """Who is signed in now, and a token for them. A form may outlast the session that opened it."""
    return JsonResponse({"user": str(request.user.pk), "token": get_token(request)})


@staff(actions.SCREENER)
def worker(request: SignedInRequest) -> HttpResponse:
    """Not a static file, because a service worker serves only the pages below its own address."""
    return HttpResponse(render_to_string("outfalls/worker.js"), content_type="text/javascript")


@staff(actions.SCREENER)
def screen(request: SignedInRequest, pk: int) -> HttpResponse:
    outfall, key = get_object_or_404(Outfall, pk=pk), form_key(request)
    case = named_case(request.user, request.GET.get("case", ""))
    form = ScreeningForm(request.POST or None, request.FILES, case=case, user=request.user)
    scripted = form.is_bound and request.headers.get("Accept") == "application/json"
    if form.is_valid():
        try:
            screening = actions.screen(outfall, request.user, key=key, **form.arguments())
        except Refused as refusal:
            form.refuse(refusal)
            key = uuid4() if isinstance(refusal, actions.SentBefore) else key
        else:
            _conclude(request, screening, case)
            url = screening.get_absolute_url()
            return JsonResponse({"saved": url}) if scripted else redirect(url)
    if scripted:
        summary = render_to_string("forms/problems.html", {"form": form})
        return JsonResponse({"summary": summary, "errors": form.errors, "key": key})
    context = {"form": form, "key": key, "outfall": outfall, "case": case}
    return render(request, "outfalls/screen.html", context)


def _conclude(request: SignedInRequest, screening: Screening, case: Discharge | None) -> None:
    """The screening stands even if its case was closed while the screener was out."""
    messages.success(request, "The screening is saved.")
    if case and not screening.discharge_id:
        try:
            actions.tie(case, request.user, screening=screening)
        except Refused as refusal:
            messages.warning(request, f"It was not added to {case.number}. {refusal}")
