"""A report as a PDF or a workbook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string

from casework.documents.responses import private_file
from casework.formats import XLSX_TYPE, Row, typed_cell
from casework.notices import pdf


class Heading(tuple[str, ...]):
    """A row that is set in bold."""


@dataclass(frozen=True)
class Sheet:
    title: str
    widths: Sequence[int]
    rows: Iterable[Row]


def workbook(sheets: Iterable[Sheet], name: str) -> HttpResponseBase:
    # Imported late, because it is slow to import and seldom wanted.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        for place, width in enumerate(sheet.widths, 1):
            page.column_dimensions[get_column_letter(place)].width = width
        for row in sheet.rows:
            cells = [typed_cell(WriteOnlyCell(page), value) for value in row]
            if isinstance(row, Heading):
                for cell in cells:
                    cell.font = bold
            page.append(cells)
    book.save(file := BytesIO())
    file.seek(0)
    return private_file(file, f"{name}.xlsx", XLSX_TYPE, download=True)


def printed(
    request: HttpRequest, template: str, context: dict[str, Any], name: str
) -> HttpResponseBase:
    """Where no PDF can be made, the way leads back to the page, which prints."""
    body = render_to_string(template, context | {"on_paper": True}, request)
    css = pdf.stylesheet("letter") + pdf.stylesheet("reporting")
    if (content := pdf.render(context["title"], body, css)) is None:
        messages.warning(request, "This server cannot make PDFs. Print this page instead.")
        query = request.GET.copy()
        del query["format"]
        return redirect(f"{request.path}?{query.urlencode()}")
    return private_file(BytesIO(content), f"{name}.pdf", "application/pdf", download=False)
