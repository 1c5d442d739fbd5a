from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from casework.downloads import download, table_of
from casework.fields import PLAUSIBLE_YEARS
from casework.formats import Row
from casework.people.access import SignedInRequest, staff
from casework.refusals import Refused
from casework.town.law import current_law
from stormwater_portal.reporting import files
from stormwater_portal.reporting.annual import filing
from stormwater_portal.reporting.annual.worksheet import ITEMS, Worksheet
from stormwater_portal.reporting.files import Heading, Sheet
from stormwater_portal.reporting.forms import FilingForm
from stormwater_portal.reporting.models import Filing

PAGE_SIZE = 100


def _worksheet(request: SignedInRequest, year: int) -> Worksheet:
    if year not in PLAUSIBLE_YEARS or year > timezone.localdate().year:
        raise Http404
    return Worksheet(year, request.user)


def _context(worksheet: Worksheet) -> dict[str, Any]:
    return {
        "worksheet": worksheet,
        "title": f"MS4 annual report worksheet, {worksheet.year}",
        "is_over": worksheet.year < timezone.localdate().year,
    }


@staff()
def annual_report(request: SignedInRequest, year: int) -> HttpResponseBase:
    worksheet, name = _worksheet(request, year), f"annual-report-{year}"
    context = _context(worksheet)
    if request.GET.get("format") == "pdf":
        return files.printed(request, "reporting/annual_print.html", context, name)
    if request.GET.get("format") == "xlsx":
        summary = Sheet("Summary", (44, 44, 14, 10, 110), _summary(worksheet, context["title"]))
        behind = _records(worksheet)
        return files.workbook([summary, Sheet("Records", (44, 44, 18, 50, 12, 50), behind)], name)
    context["may_file"] = filing.FILER in request.user.powers()
    return render(request, "reporting/annual.html", context)


def _summary(worksheet: Worksheet, title: str) -> Iterator[Row]:
    law = current_law()
    yield Heading((title,))
    yield law.town.name, law.reporting.form
    yield "Due", worksheet.due_on
    yield "Prepared", timezone.localdate()
    if worksheet.filing:
        yield "Filed", worksheet.filing.filed_on
    yield ()
    yield Heading(("Part", "Line", "Count", "As filed", "What is counted"))
    for line in worksheet.lines:
        count = "Not recorded" if line.count is None else line.count
        rule = line.rule if line.item.asked else f"For reference. {line.rule}"
        yield line.part, line.title, count, line.as_filed, rule


def _records(worksheet: Worksheet) -> Iterator[Row]:
    yield Heading(("Part", "Line", "Case or outfall", "Name", "Date", "Detail"))
    for line in worksheet.lines:
        for record in line.listed:
            yield line.part, line.title, record.number, record.name, record.on, record.detail
        for _ in range(line.unlisted):
            yield line.part, line.title, "Not listed", "You are a party to its case."


@staff()
def annual_report_line(request: SignedInRequest, year: int, key: str) -> HttpResponseBase:
    worksheet = _worksheet(request, year)
    if key not in ITEMS or ITEMS[key].find is None:
        raise Http404
    line = worksheet.line(ITEMS[key])
    if "format" in request.GET:
        table = table_of(line.listed, record="number", name="name", date="on", detail="detail")
        return download(request, table, f"{line.title} {year}")
    context = _context(worksheet) | {
        "line": line,
        "page": Paginator(line.listed, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "reporting/line.html", context)


@staff(filing.FILER)
def mark_filed(request: SignedInRequest, year: int) -> HttpResponse:
    worksheet = _worksheet(request, year)
    form = FilingForm(worksheet, request.POST or None)
    if form.is_valid():
        typed = dict(form.cleaned_data)
        filed_on, seen = typed.pop("filed_on"), request.POST.get("seen", "")
        try:
            filing.mark_filed(year, request.user, filed_on=filed_on, seen=seen, typed=typed)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "The report is marked as filed, and its figures are kept.")
            return redirect("annual_report", year)
    context = _context(worksheet) | {"form": form}
    return render(request, "reporting/mark_filed.html", context)


@staff(filing.FILER)
@require_POST
def strike_filing(request: SignedInRequest, pk: int) -> HttpResponse:
    wrong = get_object_or_404(Filing, pk=pk)
    filing.strike(wrong, request.user)
    messages.success(request, f"Struck as entered in error: {wrong}.")
    return redirect("annual_report", wrong.year)
