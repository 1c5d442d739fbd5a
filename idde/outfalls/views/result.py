"""What a screening found, and what can be done about it."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from casework.documents.responses import private_file
from casework.people.access import SignedInRequest, staff
from casework.refusals import Refused
from idde.discharges.models import Discharge
from idde.outfalls import actions
from idde.outfalls.forms import ReasonForm
from idde.outfalls.models import Screening
from idde.outfalls.nearness import nearest_first, seen_by
from idde.outfalls.views.field import named_case


@staff()
def screening_page(request: SignedInRequest, pk: int) -> HttpResponse:
    screening, cases = get_object_or_404(Screening, pk=pk), seen_by(request.user)
    is_free = not (screening.struck_on or screening.discharge_id)
    may_follow_up = is_free and actions.SCREENER in request.user.powers()
    candidates = cases.filter(state__in=Discharge.OPEN).order_by("-pk") if may_follow_up else []
    by_distance = nearest_first(candidates, screening.outfall.place)
    context = {
        "screening": screening,
        "outfall": screening.outfall,
        "case": cases.filter(screenings=screening).first(),
        "waiting": Screening.objects.to_follow_up().filter(pk=pk).exists(),
        "may_follow_up": may_follow_up,
        "may_strike": not screening.struck_on and actions.may_strike(screening, request.user),
        "nearby": [away for away in by_distance if away.is_near],
        "farther": [away for away in by_distance if not away.is_near],
    }
    return render(request, "outfalls/screening.html", context)


@staff()
def photo(request: SignedInRequest, pk: int, photo: UUID) -> FileResponse:
    upload = get_object_or_404(get_object_or_404(Screening, pk=pk).photos, uuid=photo)
    return private_file(upload.file.open("rb"), upload.name, upload.media_type, download=False)


@staff(actions.SCREENER)
@require_POST
def investigate(request: SignedInRequest, pk: int) -> HttpResponse:
    screening = get_object_or_404(Screening, pk=pk)
    try:
        discharge = actions.open_investigation(screening, request.user)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(screening)
    messages.success(request, f"{discharge.number} is open.")
    return redirect(discharge)


@staff(actions.SCREENER)
@require_POST
def tie(request: SignedInRequest, pk: int) -> HttpResponse:
    screening = get_object_or_404(Screening, pk=pk)
    try:
        if not (case := named_case(request.user, request.POST.get("case", ""))):
            raise Refused("Choose the case to add it to.")
        actions.tie(case, request.user, screening=screening)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(screening)
    messages.success(request, f"The screening is now part of {case.number}.")
    return redirect(case)


@staff(actions.SCREENER)
@require_POST
def untie(request: SignedInRequest, pk: int) -> HttpResponse:
    screening = get_object_or_404(Screening, pk=pk)
    if case := seen_by(request.user).filter(screenings=screening).first():
        try:
            actions.untie(case, request.user, screening=screening)
        except Refused as refusal:
            messages.warning(request, str(refusal))
        else:
            messages.success(request, f"The screening is no longer part of {case.number}.")
    return redirect(screening)


@staff(actions.SCREENER)
def set_aside(request: SignedInRequest, pk: int) -> HttpResponse:
    screening, form = get_object_or_404(Screening, pk=pk), ReasonForm(request.POST or None)
    if form.is_valid():
        try:
            actions.set_aside(screening, request.user, **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "It is set aside.")
            return redirect(screening)
    return render(request, "outfalls/set_aside.html", {"form": form, "subject": screening})


@staff(actions.SCREENER)
def strike(request: SignedInRequest, pk: int) -> HttpResponse:
    screening, form = get_object_or_404(Screening, pk=pk), ReasonForm(request.POST or None)
    if not actions.may_strike(screening, request.user):
        raise PermissionDenied
    if screening.struck_on:
        return redirect(screening)
    if form.is_valid():
        try:
            actions.strike(screening, request.user, **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "The screening is struck.")
            return redirect(screening)
    return render(request, "outfalls/strike.html", {"form": form, "subject": screening})
