"""The staff's list of facilities, and the page that adds one."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from casework.cases.listing import case_table
from casework.cases.models import Case, Party
from casework.cases.opening_page import opening_page
from casework.deadlines.models import Deadline
from casework.downloads import download
from casework.formats import Table
from casework.people.access import SignedInRequest, staff
from idde.facilities import duties
from idde.facilities.actions import registering
from idde.facilities.forms.facility import RegistrationForm
from idde.facilities.models import VISIT, Facility, Requirement
from permits.maintenance.views.register import page_of

VIEWS = {
    "": "All active",
    "industrial": "Industrial",
    "construction": "Construction",
    "unproven": "WPDES proof missing, expired or expiring",
    "overdue": "A requirement is overdue",
    "closed": "Closed",
}


class ListForm(forms.Form):
    q = forms.CharField(
        label="Number, name, address or parcel",
        max_length=200,
        required=False,
        widget=forms.SearchInput,
    )
    show = forms.ChoiceField(choices=VIEWS.items(), required=False)

    def asked(self, name: str) -> str:
        """What was typed into the field, if it can be used."""
        return "" if name in self.errors else self.cleaned_data[name]


def _narrowed(facilities: QuerySet[Any], show: str) -> QuerySet[Any]:
    if show == "closed":
        return facilities.filter(state=Facility.State.CLOSED)
    active = facilities.filter(state=Facility.State.ACTIVE)
    match show:
        case "industrial" | "construction":
            return active.filter(activity=show)
        case "unproven":
            soon = timezone.localdate() + timedelta(days=max(duties.EXPIRY_REMINDERS))
            return active.filter(Q(proof=None) | Q(proof__wpdes_expires_on__lte=soon))
        case "overdue":
            return active.filter(overdue=True)
    return active


def _table(facilities: QuerySet[Any]) -> Table:
    return case_table(
        facilities,
        activity="activity",
        operator="operator",
        wpdes_number=lambda case: case.proof and case.proof.wpdes_number,
        wpdes_expires_on=lambda case: case.proof and case.proof.wpdes_expires_on,
        requirement_overdue="overdue",
        last_inspected="last_inspected",
        next_inspection="next_inspection",
    )


@staff()
def facilities(request: SignedInRequest) -> HttpResponseBase:
    form = ListForm(request.GET)
    seen = Case.objects.for_staff(request.user).matching(form.asked("q"))
    operators = Party.objects.current().leading().filter(case=OuterRef("pk"))
    planned = Deadline.objects.outstanding().filter(case=OuterRef("pk"), kind=VISIT)
    rows = Facility.objects.filter(pk__in=seen).annotate(
        operator=Subquery(operators.values("name")[:1]),
        last_inspected=Max("visits__inspected_on", filter=Q(visits__struck_on=None)),
        next_inspection=Subquery(planned.values("due_on")[:1]),
        overdue=Exists(Requirement.objects.overdue().filter(facility=OuterRef("pk"))),
    )
    shown = _narrowed(rows, form.asked("show")).select_related("proof").order_by("title", "pk")
    if "format" in request.GET:
        return download(request, _table(shown), "facilities")
    return render(request, "facilities/list.html", {"form": form, "page": page_of(shown, request)})


@staff()
def add_facility(request: SignedInRequest) -> HttpResponse:
    return opening_page(
        request,
        RegistrationForm,
        registering.register,
        "facilities/add.html",
        done="The facility is on the list.",
        listing="facilities",
    )
