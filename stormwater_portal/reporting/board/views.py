from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from casework.formats import Row
from casework.people.access import SignedInRequest, signed_in
from casework.people.models import Role
from casework.town.law import current_law
from standards.wording import written_date
from stormwater_portal.reporting import files
from stormwater_portal.reporting.board import compliance, money, permitting
from stormwater_portal.reporting.board.sections import Section
from stormwater_portal.reporting.files import Heading, Sheet
from stormwater_portal.reporting.forms import SpanForm
from stormwater_portal.reporting.spans import presets

SECTIONS = (
    permitting.applications,
    permitting.review_times,
    permitting.deemed_approvals,
    money.fees,
    money.guarantees,
    compliance.inspections,
    compliance.violations,
)


@signed_in
def board_report(request: SignedInRequest) -> HttpResponseBase:
    if not (request.user.works_for_town or Role.TOWN_BOARD in request.user.roles()):
        raise PermissionDenied
    law, usual = current_law(), presets(timezone.localdate())
    heading = f"Stormwater report to the {law.discharge.board}"
    context: dict[str, Any] = {"presets": usual, "heading": heading}
    if "first" in request.GET or "last" in request.GET:
        form = SpanForm(request.GET)
        if not form.is_valid():
            return render(request, "reporting/board.html", context | {"form": form})
        span = form.span
    else:
        _, span = usual.get(request.GET.get("period", ""), usual["this-year"])
        form = SpanForm(initial={"first": span.first, "last": span.last})
    sections = [section(span) for section in SECTIONS]
    title, name = f"{heading}, {span}", f"board-report-{span.first}-to-{span.last}"
    context |= {"form": form, "span": span, "sections": sections, "title": title}
    if request.GET.get("format") == "pdf":
        return files.printed(request, "reporting/board_print.html", context, name)
    if request.GET.get("format") == "xlsx":
        summary = Sheet("Summary", (24, 130), _summary(title, sections))
        sheets = (Sheet(section.title, [22] * 7, _table(section)) for section in sections)
        return files.workbook([summary, *sheets], name)
    return render(request, "reporting/board.html", context)


def _summary(title: str, sections: list[Section]) -> Iterator[Row]:
    yield Heading((title,))
    yield (current_law().town.name,)
    yield "Prepared", written_date(timezone.localdate())
    yield ()
    yield from ((section.title, section.summary) for section in sections)


def _table(section: Section) -> Iterator[Row]:
    yield Heading(section.figures.columns)
    yield from ((label, *cells) for label, cells in section.figures.rows)
    yield ()
    yield (section.rule,)
