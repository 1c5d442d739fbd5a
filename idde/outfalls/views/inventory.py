"""The list of outfalls, those that are due, and the pages of one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from casework import downloads
from casework.people.access import SignedInRequest, staff
from casework.refusals import Refused
from idde.outfalls import inventory
from idde.outfalls.export import OUTFALLS
from idde.outfalls.forms import NearForm, OutfallForm, ReasonForm, SearchForm
from idde.outfalls.models import DUE_SOON, Outfall, Screening
from idde.outfalls.nearness import Away, nearest_first, seen_by
from idde.outfalls.views.tables import outfall_table, screening_table
from standards.wording import number


def _found(words: str, show: str) -> list[Outfall]:
    found = Outfall.objects.with_screenings().filter(retired_on__isnull=show != "retired")
    for word in words.split()[:10]:
        named = Q(code__icontains=word) | Q(location__icontains=word)
        found = found.filter(named | Q(receiving_water__icontains=word))
    if show == "priority":
        found = found.filter(priority=True)
    return [outfall for outfall in found if show != "major" or outfall.is_major]


@staff()
def outfall_list(request: SignedInRequest) -> HttpResponseBase:
    form = SearchForm(request.GET)
    form.is_valid()
    found = _found(form.cleaned_data.get("q", ""), form.cleaned_data.get("show", ""))
    if "format" in request.GET:
        if request.GET.get("part") == "screenings":
            screenings = Screening.objects.filter(outfall__in=found)
            return downloads.download(request, screening_table(screenings), "screenings")
        return downloads.download(request, outfall_table(found), "outfalls")
    page = Paginator([Away(outfall) for outfall in found], 50).get_page(request.GET.get("page"))
    return render(request, "outfalls/list.html", {"form": form, "page": page})


@staff()
def due_list(request: SignedInRequest) -> HttpResponseBase:
    form = NearForm(request.GET)
    near = form.cleaned_data["near"] if form.is_valid() else None
    due = nearest_first(Outfall.objects.due(), near)
    if "format" in request.GET:
        table = outfall_table([away.thing for away in due])
        return downloads.download(request, table, "outfalls-due")
    context = {
        "form": form,
        "near": near,
        "due": due,
        "horizon": timezone.localdate() + DUE_SOON,
    }
    return render(request, "outfalls/due.html", context)


@staff()
def download(request: SignedInRequest) -> HttpResponseBase:
    return downloads.download(request, OUTFALLS, "outfalls")


@staff()
def outfall_page(request: SignedInRequest, pk: int) -> HttpResponseBase:
    outfall = get_object_or_404(Outfall.objects.with_screenings(), pk=pk)
    if "format" in request.GET:
        table = screening_table(outfall.screenings.all())
        return downloads.download(request, table, f"screenings-{outfall.code}")
    cases = seen_by(request.user).filter(screenings__outfall=outfall).distinct()
    context = {
        "outfall": outfall,
        "screenings": outfall.screenings.select_related("profile", "screened_by"),
        "cases": cases.order_by("-pk"),
    }
    return render(request, "outfalls/outfall.html", context)


@staff()
def describe(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    outfall = Outfall() if pk is None else get_object_or_404(Outfall, pk=pk)
    title = "Add an outfall" if pk is None else f"Edit outfall {outfall.code}"
    initial = {name: getattr(outfall, name) for name in OutfallForm.base_fields}
    initial["diameter_in"] = outfall.diameter_in and number(outfall.diameter_in)
    form = OutfallForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            inventory.describe(outfall, request.user, **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, f"{outfall} is saved.")
            return redirect(outfall)
    context = {"form": form, "title": title, "outfall": outfall}
    return render(request, "outfalls/describe.html", context)


@staff()
def retire(request: SignedInRequest, pk: int) -> HttpResponse:
    outfall, form = get_object_or_404(Outfall, pk=pk), ReasonForm(request.POST or None)
    if form.is_valid():
        inventory.retire(outfall, request.user, **form.cleaned_data)
        messages.success(request, f"{outfall} is retired.")
        return redirect(outfall)
    return render(request, "outfalls/retire.html", {"form": form, "subject": outfall})


@staff()
@require_POST
def restore(request: SignedInRequest, pk: int) -> HttpResponse:
    outfall = get_object_or_404(Outfall, pk=pk)
    inventory.restore(outfall, request.user)
    messages.success(request, f"{outfall} is back in use.")
    return redirect(outfall)
