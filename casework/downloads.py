"""A list as a file. A list's view serves its own downloads, so both have the same rows.

if "format" in request.GET:
    return download(request, table_of(cases, number="number", filed_on="filed_on"), "cases")

The page includes `downloads.html`, with `places=True` if the table has points.
"""

from collections.abc import Callable, Iterable, Iterator
from io import TextIOWrapper
from operator import attrgetter
from tempfile import SpooledTemporaryFile
from typing import IO, Any, BinaryIO, cast

from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from casework.formats import TEXT_FORMATS, XLSX_TYPE, Row, Table, Value, write_xlsx

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": XLSX_TYPE,
    "geojson": "application/geo+json",
}
MOST_BYTES_IN_MEMORY = 1024 * 1024

# The dotted name of an attribute, or a function of the thing.
Column = str | Callable[[Any], Value]


def table_of(things: Iterable[Any], /, **columns: Column) -> Table:
    """A row for each thing. A queryset is read in chunks, and never held whole."""
    readers = [attrgetter(how) if isinstance(how, str) else how for how in columns.values()]

    def rows() -> Iterator[Row]:
        each = things.iterator(chunk_size=1000) if isinstance(things, QuerySet) else things
        return (tuple(read(thing) for read in readers) for thing in each)

    return Table(tuple(columns), rows)


def download(request: HttpRequest, table: Table, name: str) -> HttpResponseBase:
    """The table in the format that `?format=` names, in a file named for it and for today."""
    dated = f"{slugify(name)}-{timezone.localdate()}"
    return table_file(table, dated, request.GET.get("format") or "csv")


def table_file(table: Table, name: str, ending: str) -> HttpResponseBase:
    """Written whole before any is sent, so that a failure is an error and not a short file."""
    if ending not in MEDIA_TYPES or (ending == "geojson" and not table.has_points):
        raise Http404(f"This list has no {ending} form.")
    file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    try:
        _write(table, file, name, ending)
    except BaseException:
        file.close()
        raise
    response = _response(file, MEDIA_TYPES[ending])
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{ending}") or ""
    response["Cache-Control"] = "private, no-store"
    return response


def _write(table: Table, file: IO[bytes], name: str, ending: str) -> None:
    if ending == "xlsx":
        write_xlsx(table, cast(BinaryIO, file), name)
        return
    # Excel needs the mark to read accented names.
    text = TextIOWrapper(file, "utf-8-sig" if ending == "csv" else "utf-8", newline="")
    TEXT_FORMATS[ending](table, text)
    text.detach()


def _response(file: IO[bytes], media_type: str) -> HttpResponseBase:
    size = file.tell()
    file.seek(0)
    if size > MOST_BYTES_IN_MEMORY:
        return FileResponse(file, content_type=media_type)
    with file:
        return HttpResponse(file.read(), content_type=media_type)
