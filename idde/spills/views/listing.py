"""The staff's list of spills, and the page that records one."""

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from casework.cases.listing import case_table
from casework.cases.models import Case
from casework.cases.opening_page import opening_page
from casework.downloads import download
from casework.formats import Table
from casework.people.access import SignedInRequest, staff
from idde.facilities.views.listing import ListForm
from idde.spills import duties, opening
from idde.spills.forms import SpillForm
from idde.spills.models import Spill
from idde.spills.views.acts import RECORDED
from idde.spills.views.page import ENTRIES
from permits.maintenance.views.register import page_of

VIEWS = {
    "": ("All", Q()),
    "open": ("Open", Q(state=Spill.State.OPEN)),
    "hazardous": ("Hazardous", Q(hazardous=True)),
    "business": ("From a business", Q(from_business=True)),
}


class SpillListForm(ListForm):
    show = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in VIEWS.items()], required=False
    )


def _shortfalls(spill: Spill) -> list[str]:
    return duties.shortfalls(spill) if opening.is_not_void(spill) else []


def _table(spills: QuerySet[Spill]) -> Table:
    return case_table(
        spills,
        **{name: name for name in ("material", "amount", "hazardous", "learned_on", "cleaned_on")},
        notice_due_on=lambda spill: getattr(spill.notice_deadline, "due_on", None),
        confirmation_due_on=lambda spill: getattr(spill.confirmation_deadline, "due_on", None),
        shortfalls=lambda spill: ". ".join(_shortfalls(spill)),
    )


@staff()
def spills(request: SignedInRequest) -> HttpResponseBase:
    form = SpillListForm(request.GET)
    seen = Case.objects.for_staff(request.user).matching(form.asked("q"))
    found = Spill.objects.filter(VIEWS[form.asked("show")][1], pk__in=seen)
    found = found.select_related("profile", "notice_deadline", "confirmation_deadline")
    found = found.prefetch_related(*ENTRIES).order_by("-learned_on", "-pk")
    if "format" in request.GET:
        return download(request, _table(found), "spills")
    page = page_of(found, request)
    rows = [(spill, _shortfalls(spill)) for spill in page]
    return render(request, "spills/list.html", {"form": form, "page": page, "rows": rows})


@staff()
def record_spill(request: SignedInRequest) -> HttpResponse:
    return opening_page(
        request, SpillForm, opening.record, "spills/add.html", done=RECORDED, listing="spills"
    )
