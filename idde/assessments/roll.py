"""The staff's list of special assessments, and the county's spreadsheet of them."""

from collections.abc import Iterator
from datetime import date

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from casework.cases.models import Case
from casework.formats import Row, Table
from casework.land.owners import owner_of
from casework.people.access import SignedInRequest, staff
from casework.people.models import Role
from casework.town.law import current_law
from enforcement.recovery import timing
from enforcement.recovery.balance import under_live_numbers
from enforcement.recovery.roll_views import spreadsheet
from idde.assessments import levying
from idde.assessments.models import Assessment, Assessments, Bill
from standards.guarantee import NOTHING

COLUMNS = ("line", "parcel", "owner", "code", "amount", "case", "resolution", "adopted", "year")


def _in_full(liens: Assessments) -> Assessments:
    return liens.select_related("entry", "parcel", "bill__discharge")


def table(today: date) -> Table:
    """What the county does not yet have, under today's parcel numbers, and then the total."""
    code, year = current_law().discharge.assessment_code, timing.open_roll(today)
    liens = _in_full(Assessment.objects.to_send())

    def rows() -> Iterator[Row]:
        for lien in liens:
            source = (lien.bill.discharge.number, lien.resolution, lien.adopted_on, year)
            for parcel, amount in under_live_numbers({lien.parcel: lien.amount}).items():
                if amount:
                    owner = str(owner_of(parcel) or "")
                    yield "special assessment", parcel.number, owner, code, amount, *source
        total = sum((lien.amount for lien in liens), NOTHING)
        yield "total", None, None, code, total, None, None, None, year

    return Table(COLUMNS, rows)


@staff()
def assessments(request: SignedInRequest) -> HttpResponse:
    today, visible = timezone.localdate(), Case.objects.for_staff(request.user).values("pk")
    unpaid = Bill.objects.cost_notices().unpaid().filter(discharge__in=visible)
    unpaid = unpaid.select_related("discharge", "decision__appeal_deadline", "pay_by")
    liens = _in_full(Assessment.objects.filter(bill__discharge__in=visible))
    to_send, year = _in_full(Assessment.objects.to_send()), timing.open_roll(today)
    context = {
        "unpaid": [(bill, levying.why_not_ready(bill, today)) for bill in unpaid],
        "liens": liens.order_by("-adopted_on", "-pk"),
        "to_tell": liens.for_the_county(),
        "count": len(to_send),
        "total": sum((lien.amount for lien in to_send), NOTHING),
        "year": year,
        "closes": timing.roll_closes(year),
        "is_clerk": Role.CLERK in request.user.powers(),
    }
    return render(request, "assessments/list.html", context)


@staff(Role.CLERK)
def download(request: SignedInRequest) -> HttpResponse:
    """A clerk's own case is in it too, or the roll would be wrong."""
    today = timezone.localdate()
    return spreadsheet(table(today), f"assessments-{today}", request.GET.get("format"))
