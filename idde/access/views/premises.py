"""The premises that are barred from the storm sewer, whether or not their case is still open."""

from datetime import date
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpResponseBase
from django.shortcuts import render

from casework.cases.listing import case_table
from casework.cases.models import Party
from casework.downloads import download
from casework.formats import Table
from casework.people.access import SignedInRequest, staff
from idde.access.models import Offense, Request, Suspension, Termination
from idde.discharges.models import Discharge


def _table(cases: QuerySet[Discharge]) -> Table:
    def first(rows: list[Any], name: str) -> date | None:
        return min(filter(None, map(attrgetter(name), rows)), default=None)

    return case_table(
        cases,
        parcels=lambda case: " ".join(map(str, case.parcels.all())),
        responsible_party=lambda case: case.leads[0].full_name if case.leads else None,
        suspended_on=lambda case: first(case.orders, "ordered_on"),
        disobeyed_on=lambda case: first(case.orders, "disobeyed_on"),
        termination_proposed_on=lambda case: first(case.cuts, "signed_on"),
        terminated_on=lambda case: first(case.cuts, "terminated_on"),
        reinstatement_requested=lambda case: any(cut.is_asked for cut in case.cuts),
        reinstated_without_approval=lambda case: any(cut.was_breached for cut in case.cuts),
    )


@staff()
def barred_premises(request: SignedInRequest) -> HttpResponseBase:
    suspensions = Suspension.objects.in_force()
    own = {"termination": OuterRef("pk")}
    terminations = Termination.objects.standing().annotate(
        is_asked=Exists(Request.objects.pending().filter(**own)),
        was_breached=Exists(Offense.objects.standing().filter(**own)),
    )
    seen = Discharge.objects.for_staff(request.user)
    barred = seen.filter(pk__in=suspensions.values("discharge")) | seen.filter(
        pk__in=terminations.values("discharge")
    )
    cases = barred.order_by("address", "pk").prefetch_related(
        "parcels",
        Prefetch("parties", Party.objects.current().leading(), to_attr="leads"),
        Prefetch("suspensions", suspensions, to_attr="orders"),
        Prefetch("terminations", terminations, to_attr="cuts"),
    )
    if "format" in request.GET:
        return download(request, _table(cases), "barred-premises")
    return render(request, "access/premises.html", {"cases": cases})
