"""The staff's list of practices, and the page that adds one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from casework.cases.listing import case_table
from casework.downloads import download
from casework.forms import entry_key, form_key
from casework.people.access import SignedInRequest, staff
from casework.refusals import Refused
from permits.maintenance.actions import inventory
from permits.maintenance.forms import EntryForm
from permits.maintenance.models import Keeper, Practice, Practices
from permits.maintenance.views.register import SearchForm, page_of
from standards.calendar import months_after

VIEWS = {
    "": "All in use",
    "due": "Staff inspection due within a year",
    "unreported": "Owner's report overdue",
    "needs_correction": "Needing correction",
    "towns": "Maintained by staff",
    "retired": "Retired",
}


class InventoryForm(SearchForm):
    show = forms.ChoiceField(choices=VIEWS.items(), required=False)


def _narrowed(practices: Practices, show: str) -> Practices:
    today = timezone.localdate()
    match show:
        case "due":
            due = practices.filter(next_inspection__lte=months_after(today, 12))
            return due.order_by("next_inspection", "pk")
        case "unreported":
            return practices.filter(next_report__lt=today).order_by("next_report", "pk")
        case "towns":
            return practices.working().filter(maintained_by=Keeper.TOWN)
        case "":
            return practices.working()
    return practices.filter(state=show)


@staff()
def practice_list(request: SignedInRequest) -> HttpResponseBase:
    form = InventoryForm(request.GET)
    form.is_valid()
    found = Practice.objects.for_staff(request.user)
    found = found.matching(form.cleaned_data.get("q", "")).with_dates().order_by("number")
    listed = _narrowed(found, form.cleaned_data.get("show", "")).select_related("profile")
    if "format" in request.GET:
        dates = {name: name for name in ("last_inspected", "next_inspection", "next_report")}
        table = case_table(listed, type="type_title", maintained_by="maintained_by", **dates)
        return download(request, table, "practices")
    context = {"form": form, "page": page_of(listed, request)}
    return render(request, "maintenance/inventory.html", context)


@staff(*inventory.KEEPERS)
def add_practice(request: SignedInRequest) -> HttpResponse:
    form = EntryForm(request.POST or None, request.FILES, case=None, user=request.user)
    if request.method == "POST" and form.is_valid():
        try:
            practice = inventory.enter_practice(
                request.user, key=entry_key(request), **form.arguments()
            )
        except Refused as refusal:
            form.refuse(refusal)
        else:
            if practice is None:
                messages.info(request, "That was already done, and has not been repeated.")
                return redirect("inventory")
            messages.success(request, f"{practice.number} is in the inventory.")
            return redirect(practice)
    return render(request, "maintenance/add.html", {"form": form, "key": form_key(request)})
