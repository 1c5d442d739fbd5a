"""Each table of `export_records`, for staff who have no command line."""

from django.http import Http404, HttpResponseBase
from django.shortcuts import render

from casework.cases.models import Case
from casework.downloads import download
from casework.formats import Table
from casework.people.access import SignedInRequest, staff
from casework.people.models import User
from stormwater_portal.exports.tables import TABLES


@staff()
def exports(request: SignedInRequest) -> HttpResponseBase:
    if "format" not in request.GET:
        return render(request, "exports/exports.html", {"tables": sorted(TABLES.items())})
    if (kind := request.GET.get("part", "")) not in TABLES:
        raise Http404
    return download(request, _as_seen_by(request.user, TABLES[kind]), kind)


def _as_seen_by(user: User, table: Table) -> Table:
    """Without any row that bears the number of a case which this person cannot see as staff."""
    unseen = Case.objects.filed().exclude(pk__in=Case.objects.for_staff(user))
    numbers = set(unseen.values_list("number", flat=True))
    return Table(table.columns, lambda: filter(numbers.isdisjoint, table.rows()))
