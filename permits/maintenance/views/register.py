"""The public register (§ 266-11B(6)): the Town's own findings, and nothing that a party wrote."""

from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from casework.cases.listing import case_table
from casework.cases.models import Case
from casework.cases.words import street_pattern
from casework.downloads import Column, download
from casework.parcels.models import Parcel
from casework.people.access import public
from permits.construction.models import Permit
from permits.maintenance.models import Practice


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Number, project, address or parcel",
        max_length=200,
        required=False,
        widget=forms.SearchInput,
    )


def page_of(rows: QuerySet[Any], request: HttpRequest) -> Page[Any]:
    return Paginator(rows, 25).get_page(request.GET.get("page"))


def publicly_matching(words: str) -> Q:
    """Only what the register shows is searched, so a search tells nobody's name."""
    every = Q()
    for word in words.replace(",", " ").split()[:10]:
        today = Parcel.objects.filter(number=word.replace("-", "").upper()).in_force()
        on_parcel = Q(pk__in=Case.objects.filter(parcels__in=today).values("pk"))
        named = Q(number__icontains=word) | Q(title__icontains=word) | Q(address__icontains=word)
        if spelled := street_pattern(word):
            named |= Q(address__iregex=spelled)
        every &= named | on_parcel
    return every


def _search(
    request: HttpRequest, cases: QuerySet[Any], name: str, **columns: Column
) -> HttpResponseBase:
    form = SearchForm(request.GET)
    cases = cases.filter(publicly_matching(form.cleaned_data["q"] if form.is_valid() else ""))
    cases = cases.select_related("profile")
    if "format" in request.GET:
        return download(request, case_table(cases, **columns), f"register-{name}")
    return render(request, f"register/{name}.html", {"form": form, "page": page_of(cases, request)})


def _passed(practice: Any) -> bool | None:
    """One that was built under a permit passed its final inspection."""
    if practice.last_passed is None and practice.last_inspected and practice.under_permit_id:
        return True
    return practice.last_passed


@public
def practices(request: HttpRequest) -> HttpResponseBase:
    listed = Practice.objects.with_dates().order_by("number")
    return _search(
        request,
        listed,
        "practices",
        type="type_title",
        last_inspected="last_inspected",
        passed=_passed,
    )


@public
def permits(request: HttpRequest) -> HttpResponseBase:
    issued = Permit.objects.exclude(issued_on=None).order_by("-issued_on", "-pk")
    return _search(
        request,
        issued,
        "permits",
        issued_on="issued_on",
        approved_by_law="deemed",
        closed_on="closed_on",
    )


@public
def practice(request: HttpRequest, number: str) -> HttpResponse:
    found = get_object_or_404(Practice.objects.with_dates(), number=number)
    inspections = found.inspections.by_town().prefetch_related("corrections__deadline")
    return render(request, "register/practice.html", {"case": found, "inspections": inspections})
