from typing import Any

from django.db.models import Max, Min
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from casework.cases.models import Case
from casework.land.changes import KEEPERS
from casework.people.access import SignedInRequest, staff
from stormwater_portal.reporting.annual.worksheet import Worksheet
from stormwater_portal.reporting.models import Filing
from stormwater_portal.reporting.spans import presets


@staff()
def reports(request: SignedInRequest) -> HttpResponse:
    today = timezone.localdate()
    first = Case.objects.aggregate(day=Min("filed_on"))["day"] or today
    filed = dict(Filing.objects.standing().order_by().values_list("year").annotate(Max("filed_on")))
    years = range(today.year, min(first.year, today.year - 1) - 1, -1)
    this, last, *earlier = ((Worksheet(year, request.user), filed.get(year)) for year in years)
    context: dict[str, Any] = {
        "recent": [this, last],
        "earlier": earlier,
        "presets": presets(today),
    }
    context["may_import"] = bool(request.user.powers() & set(KEEPERS))
    return render(request, "reporting/index.html", context)
