"""The premises that are barred from the storm sewer, whether or not their case is still open."""

from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpResponse
from django.shortcuts import render

from casework.cases.models import Case, Party
from casework.people.access import SignedInRequest, staff
from idde.access.models import Offense, Request, Suspension, Termination
from idde.discharges.models import Discharge


@staff()
def barred_premises(request: SignedInRequest) -> HttpResponse:
    suspensions = Suspension.objects.in_force()
    own = {"termination": OuterRef("pk")}
    terminations = Termination.objects.standing().annotate(
        is_asked=Exists(Request.objects.pending().filter(**own)),
        was_breached=Exists(Offense.objects.standing().filter(**own)),
    )
    seen = Discharge.objects.filter(pk__in=Case.objects.for_staff(request.user))
    barred = seen.filter(pk__in=suspensions.values("discharge")) | seen.filter(
        pk__in=terminations.values("discharge")
    )
    cases = barred.order_by("address", "pk").prefetch_related(
        "parcels",
        Prefetch("parties", Party.objects.current().leading(), to_attr="leads"),
        Prefetch("suspensions", suspensions, to_attr="orders"),
        Prefetch("terminations", terminations, to_attr="cuts"),
    )
    return render(request, "access/premises.html", {"cases": cases})
