"""The clerk's page of receipts."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from casework.downloads import table_file, table_of
from casework.fields import DateField
from casework.formats import Row, Table
from casework.forms import PlainForm
from casework.people.access import SignedInRequest, staff
from casework.people.models import Role
from stormwater_portal.receipts import book

MOST_LISTED = 2000


class RangeForm(PlainForm):
    first = DateField(label="From", help_text="")
    last = DateField(label="Through", help_text="")

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and self.cleaned_data["last"] < self.cleaned_data["first"]:
            self.add_error("last", "The last day cannot come before the first.")
        return super().clean()


def _usual_ranges(today: date) -> dict[str, tuple[date, date]]:
    yesterday, month = today - timedelta(days=1), today.replace(day=1)
    last_month, year = month - timedelta(days=1), today.year
    return {
        "Today": (today, today),
        "Yesterday": (yesterday, yesterday),
        "This month": (month, today),
        "Last month": (last_month.replace(day=1), last_month),
        "This year": (date(year, 1, 1), today),
        "Last year": (date(year - 1, 1, 1), date(year - 1, 12, 31)),
    }


@staff(Role.CLERK)
def receipts(request: SignedInRequest) -> HttpResponseBase:
    usual = _usual_ranges(timezone.localdate())
    defaults = zip(("first", "last"), usual["This month"], strict=True)
    form = RangeForm({name: request.GET.get(name) or day for name, day in defaults})
    context: dict[str, Any] = {"form": form, "ranges": usual}
    if not form.is_valid():
        return render(request, "receipts/receipts.html", context)
    first, last = form.cleaned_data["first"], form.cleaned_data["last"]
    entries = book.entries_between(first, last)
    if "format" in request.GET:
        part = "totals" if request.GET.get("part") == "totals" else "receipts"
        table = (_totals if part == "totals" else _lines)(book.receipts(entries, request.user))
        return table_file(table, f"{part}-{first}-to-{last}", request.GET["format"])
    context |= {"first": first, "last": last, "count": entries.count(), "most": MOST_LISTED}
    if context["count"] <= MOST_LISTED:
        context |= _summary(list(book.receipts(entries, request.user)))
    return render(request, "receipts/receipts.html", context)


def _summary(found: list[book.Receipt]) -> dict[str, Any]:
    account, method = attrgetter("account"), attrgetter("method")
    days = [(day, list(lines)) for day, lines in groupby(found, attrgetter("day"))]
    return {
        "total": book.total(found),
        "accounts": [
            (
                name,
                total,
                book.totals((r for r in found if r.account == name), attrgetter("purpose")),
            )
            for name, total in book.totals(found, account)
        ],
        "methods": book.totals(found, method),
        "days": [
            (day, lines, book.total(lines), book.totals(lines, account), book.totals(lines, method))
            for day, lines in days
        ],
    }


def _lines(found: Iterable[book.Receipt]) -> Table:
    return table_of(
        found,
        date="day",
        entry="what",
        case=lambda receipt: receipt.case and receipt.case.number,
        **{name: name for name in ("name", "account", "purpose", "method", "reference")},
        amount="amount",
        memo="memo",
    )


def _totals(found: Iterable[book.Receipt]) -> Table:
    def rows() -> Iterator[Row]:
        for day, lines in groupby(found, attrgetter("day")):
            for account, total in book.totals(lines, attrgetter("account")):
                yield day, account, total.received, total.reversed, total.refunded, total.net

    return Table(("date", "account", "received", "reversed", "refunded", "net"), rows)
