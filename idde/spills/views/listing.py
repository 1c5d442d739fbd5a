"""The staff's list of spills, and the page that records one."""

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render

from casework.cases.models import Case
from casework.cases.opening_page import opening_page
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


@staff()
def spills(request: SignedInRequest) -> HttpResponse:
    form = SpillListForm(request.GET)
    seen = Case.objects.for_staff(request.user).matching(form.asked("q"))
    found = Spill.objects.filter(VIEWS[form.asked("show")][1], pk__in=seen)
    found = found.select_related("profile", "notice_deadline", "confirmation_deadline")
    page = page_of(found.prefetch_related(*ENTRIES).order_by("-learned_on", "-pk"), request)
    rows = [(s, duties.shortfalls(s) if opening.is_not_void(s) else []) for s in page]
    return render(request, "spills/list.html", {"form": form, "page": page, "rows": rows})


@staff()
def record_spill(request: SignedInRequest) -> HttpResponse:
    return opening_page(
        request, SpillForm, opening.record, "spills/add.html", done=RECORDED, listing="spills"
    )
