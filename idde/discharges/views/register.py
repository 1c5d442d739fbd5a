"""The staff's list of discharges, and the page that opens one."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from casework.cases.listing import case_table
from casework.cases.models import Case, Party
from casework.cases.opening_page import opening_page
from casework.deadlines.models import Deadline
from casework.downloads import download
from casework.forms import PlainForm
from casework.people.access import SignedInRequest, staff
from casework.people.models import STAFF, User
from idde.discharges import hooks, opening
from idde.discharges.forms.whereabouts import OpeningForm
from idde.discharges.models import Discharge

PER_PAGE = 50
STATES = {
    "": Discharge.OPEN,
    "closed": Discharge.OUTCOMES,
    "all": Discharge.State.values,
    **{state: [state] for state in Discharge.State.values},
}


class SearchForm(PlainForm):
    q = forms.CharField(
        label="Number, place, party or parcel",
        max_length=200,
        required=False,
        widget=forms.SearchInput,
    )
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Open cases"),
            ("closed", "Closed cases"),
            ("all", "All cases"),
            ("By status", Discharge.State.choices),
        ],
    )


def _found(user: User, *, q: str = "", show: str = "") -> QuerySet[Discharge]:
    reported = [
        Subquery(rows().filter(discharge=OuterRef("pk")).exclude(address="").values("address")[:1])
        for rows in hooks.REPORTED_ADDRESSES
    ]
    where = Coalesce(NullIf("address", Value("")), *reported, Value(""))
    in_where = Q(*(Q(where__icontains=word) for word in q.split()))
    matching = Q(pk__in=Case.objects.matching(q)) | in_where
    party = Party.objects.current().leading().filter(case=OuterRef("pk"))
    running = Deadline.objects.open().filter(case=OuterRef("pk")).order_by("due_on", "pk")
    return (
        Discharge.objects.for_staff(user)
        .filter(state__in=STATES[show])
        .annotate(
            where=where,
            party=Subquery(party.values("name")[:1]),
            next_due_on=Subquery(running.values("due_on")[:1]),
            next_title=Subquery(running.values("title")[:1]),
        )
        .filter(matching)
        .order_by("-filed_on", "-pk")
    )


@staff(*STAFF)
def discharges(request: SignedInRequest) -> HttpResponseBase:
    form = SearchForm(request.GET)
    form.is_valid()
    found = _found(request.user, **form.cleaned_data)
    if "format" in request.GET:
        table = case_table(
            found,
            address="where",
            source="source",
            responsible_party="party",
            opened_on="filed_on",
            next_deadline="next_title",
            next_due_on="next_due_on",
        )
        return download(request, table, "discharges")
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "discharges/list.html", {"form": form, "page": page})


@staff(*STAFF)
def open_discharge(request: SignedInRequest) -> HttpResponse:
    return opening_page(
        request,
        OpeningForm,
        opening.open_by_staff,
        "discharges/open.html",
        done="The case is open. Nobody outside the office is told.",
        listing="discharges",
    )
