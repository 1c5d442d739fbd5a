"""The clerk's register of all that the Town holds, as of any date."""

from collections.abc import Iterator
from datetime import date

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from casework.downloads import table_file
from casework.formats import Row, Table
from casework.people.access import SignedInRequest, staff
from permits.guarantees.account import Holding, holdings, lines
from permits.guarantees.forms import AsOfForm
from permits.guarantees.models import Instrument
from standards.guarantee import Guarantee

COLUMNS = (
    *("as_of", "permit", "project", "posted_by", "form", "issuer", "number"),
    *("received_on", "expires_on", "status", "construction", "maintenance", "total"),
)


def held_on(day: date) -> list[Holding]:
    """Each instrument with a balance at the end of that day."""
    so_far = lines().filter(entry__date__lte=day).select_related("instrument__posted_by")
    found = (holding for holding in holdings(so_far, day) if holding.held)
    return sorted(found, key=lambda h: (h.instrument.permit.number, h.instrument.pk))


def _total(held: list[Holding], *kinds: str) -> Guarantee:
    return sum((h.held for h in held if h.instrument.kind in kinds), Guarantee())


def _rows(held: list[Holding]) -> Iterator[Row]:
    for holding in held:
        instrument, amounts = holding.instrument, holding.held
        yield (
            *(holding.day, instrument.permit.number, instrument.permit.title),
            *(instrument.posted_by.full_name, instrument.kind, instrument.issuer),
            *(instrument.number, instrument.received_on, holding.expires_on),
            "expired" if holding.is_expired else "in force",
            *(amounts.construction, amounts.maintenance, amounts.total),
        )


@staff()
def register(request: SignedInRequest) -> HttpResponseBase:
    """A staff member's own permits are listed too, or the totals would be wrong.

    That gives nothing away: a party sees the same figures on the permit's page.
    """
    form = AsOfForm({"as_of": request.GET.get("as_of") or timezone.localdate()})
    if not form.is_valid():
        return render(request, "guarantees/register.html", {"form": form})
    day = form.cleaned_data["as_of"]
    held = held_on(day)
    if "format" in request.GET:
        return table_file(
            Table(COLUMNS, lambda: _rows(held)), f"guarantees-{day}", request.GET["format"]
        )
    context = {
        "form": form,
        "day": day,
        "holdings": held,
        "subtotals": [(kind.label, _total(held, kind)) for kind in Instrument.Kind],
        "total": _total(held, *Instrument.Kind),
        "expired": _total([h for h in held if h.is_expired], *Instrument.Kind),
    }
    return render(request, "guarantees/register.html", context)
