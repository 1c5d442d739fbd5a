"""The clerk's page of the tax roll."""

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from casework import downloads
from casework.formats import Table
from casework.forms import PlainForm
from casework.people.access import SignedInRequest, staff
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.recovery import roll, timing
from enforcement.recovery.models import Batch, SpecialCharge
from enforcement.recovery.steps import roll_url


class YearForm(PlainForm):
    year = forms.IntegerField(
        label="Year",
        min_value=2000,
        max_value=2199,
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"], "Enter a year, like 2027."
        ),
    )


def _year_in_hand(years: set[int]) -> int:
    """The first roll with something left to export or to download, or else the latest."""
    unexported = SpecialCharge.objects.unexported().values_list("year", flat=True)
    unsent = Batch.objects.filter(downloaded_at=None).values_list("year", flat=True)
    return min({*unexported, *unsent}, default=max(years))


def _listed(charges: list[SpecialCharge], held: dict[SpecialCharge, str]) -> Table:
    """The page's list. It is not a batch, and so marks nothing as sent to the county."""
    return downloads.table_of(
        charges,
        parcel="parcel.number",
        owner=lambda charge: str(charge.owner or ""),
        code="code",
        amount="amount",
        case="invoice.work.case.number",
        batch=lambda charge: str(charge.batch or ""),
        held_because=held.get,
        latitude="parcel.latitude",
        longitude="parcel.longitude",
    )


@staff(Role.CLERK)
def tax_roll(request: SignedInRequest) -> HttpResponseBase:
    """A clerk's own cases are listed too, or the totals would be wrong."""
    years = {*SpecialCharge.objects.values_list("year", flat=True), timezone.localdate().year}
    form = YearForm({"year": request.GET.get("year") or _year_in_hand(years)})
    if not form.is_valid():
        return render(request, "recovery/tax_roll.html", {"form": form, "years": sorted(years)})
    year = form.cleaned_data["year"]
    if request.method == "POST":
        try:
            batch = roll.export(year, request.user, seen=request.POST.get("seen", ""))
            messages.success(request, f"Batch {batch} is made. Download it for the county.")
        except Refused as refusal:
            messages.warning(request, str(refusal))
        return redirect(roll_url(year))

    charges = list(SpecialCharge.objects.standing().filter(year=year).in_full())
    held = {charge: roll.why_held(charge) for charge in charges if not charge.batch}
    if "format" in request.GET:
        return downloads.download(request, _listed(charges, held), f"special-charges-of-{year}")
    ready = [charge for charge, why in held.items() if not why]
    batches = Batch.objects.filter(year=year).select_related("made_by").reverse()
    context = {
        "year": year,
        "years": sorted(years | {year}),
        "closes": timing.roll_closes(year),
        "charges": [(charge, held.get(charge, "")) for charge in charges],
        "totals": roll.totals(charges),
        "ready": roll.totals(ready)[-1],
        "held": len(held) - len(ready),
        "seen": roll.digest(ready),
        "batches": [(b, roll.totals(list(b.charges.in_full()))[-1]) for b in batches],
        "corrections": SpecialCharge.objects.to_correct().in_full(),
    }
    return render(request, "recovery/tax_roll.html", context)


@staff(Role.CLERK)
@require_POST
def download(request: SignedInRequest, year: int, number: int) -> HttpResponseBase:
    """A POST, because the first download uses up the original."""
    batch = get_object_or_404(Batch, year=year, number=number)
    copy = not roll.claim_original(batch)
    table, name = roll.table(batch, copy=copy), f"tax-roll-{batch}{'-COPY' if copy else ''}"
    return spreadsheet(table, name, request.POST.get("format"))


def spreadsheet(table: Table, name: str, wanted: str | None) -> HttpResponseBase:
    """A download for Excel if that is wanted, and otherwise CSV."""
    return downloads.table_file(table, name, "xlsx" if wanted == "xlsx" else "csv")
