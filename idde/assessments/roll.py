"""The staff's list of special assessments, and the county's spreadsheet of them."""

from collections.abc import Iterator
from datetime import date

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from casework import downloads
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
from idde.assessments.models import Assessment, Assessments, Bill, Bills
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


def _bill_table(bills: Bills) -> Table:
    return downloads.table_of(
        bills,
        notice="number",
        case="discharge.number",
        owner="full_name",
        address="discharge.address",
        owed="owed",
        not_ready_because=lambda bill: levying.why_not_ready(bill, timezone.localdate()),
    )


def _lien_table(liens: Assessments) -> Table:
    dates = ("adopted_on", "sent_on", "recalled_on", "satisfied_on", "rescinded_on")
    return downloads.table_of(
        liens,
        parcel="parcel.number",
        amount="amount",
        resolution="resolution",
        case="bill.discharge.number",
        **{name: name for name in dates},
        latitude="parcel.latitude",
        longitude="parcel.longitude",
    )


@staff()
def assessments(request: SignedInRequest) -> HttpResponseBase:
    today, visible = timezone.localdate(), Case.objects.for_staff(request.user).values("pk")
    unpaid = Bill.objects.cost_notices().unpaid().filter(discharge__in=visible)
    unpaid = unpaid.select_related("discharge", "decision__appeal_deadline", "pay_by")
    liens = _in_full(Assessment.objects.filter(bill__discharge__in=visible))
    newest_first = liens.order_by("-adopted_on", "-pk")
    if "format" in request.GET:
        if request.GET.get("part") == "unpaid":
            return downloads.download(request, _bill_table(unpaid), "unpaid-cost-notices")
        return downloads.download(request, _lien_table(newest_first), "liens")
    to_send, year = _in_full(Assessment.objects.to_send()), timing.open_roll(today)
    context = {
        "unpaid": [(bill, levying.why_not_ready(bill, today)) for bill in unpaid],
        "liens": newest_first,
        "to_tell": liens.for_the_county(),
        "count": len(to_send),
        "total": sum((lien.amount for lien in to_send), NOTHING),
        "year": year,
        "closes": timing.roll_closes(year),
        "is_clerk": Role.CLERK in request.user.powers(),
    }
    return render(request, "assessments/list.html", context)


@staff(Role.CLERK)
def download(request: SignedInRequest) -> HttpResponseBase:
    """A clerk's own case is in it too, or the roll would be wrong."""
    today = timezone.localdate()
    return spreadsheet(table(today), f"assessments-{today}", request.GET.get("format"))
