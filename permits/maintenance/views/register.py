"""The public register (§ 266-11B(6)): the Town's own findings, and nothing that a party wrote."""

from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from casework.cases.models import Case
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


def _search(request: HttpRequest, cases: QuerySet[Any], template: str) -> HttpResponse:
    """Only what the register shows is searched, so a search tells nobody's name."""
    form = SearchForm(request.GET)
    for word in form.cleaned_data["q"].split()[:10] if form.is_valid() else ():
        today = Parcel.objects.filter(number=word.replace("-", "").upper()).in_force()
        on_parcel = Case.objects.filter(parcels__in=today).values("pk")
        shown = Q(number__icontains=word) | Q(title__icontains=word) | Q(address__icontains=word)
        cases = cases.filter(shown | Q(pk__in=on_parcel))
    context = {"form": form, "page": page_of(cases.select_related("profile"), request)}
    return render(request, template, context)


@public
def practices(request: HttpRequest) -> HttpResponse:
    listed = Practice.objects.with_dates().order_by("number")
    return _search(request, listed, "register/practices.html")


@public
def permits(request: HttpRequest) -> HttpResponse:
    issued = Permit.objects.exclude(issued_on=None).order_by("-issued_on", "-pk")
    return _search(request, issued, "register/permits.html")


@public
def practice(request: HttpRequest, number: str) -> HttpResponse:
    found = get_object_or_404(Practice.objects.with_dates(), number=number)
    inspections = found.inspections.by_town().prefetch_related("corrections__deadline")
    return render(request, "register/practice.html", {"case": found, "inspections": inspections})
