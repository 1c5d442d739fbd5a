from io import BytesIO, StringIO
from typing import IO

from django.http import FileResponse, Http404, HttpResponse

from casework.formats import TEXT_FORMATS, XLSX_TYPE, Table, write_xlsx

TABLE_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": XLSX_TYPE,
    "geojson": "application/geo+json",
}


def private_file(file: IO[bytes], name: str, media_type: str, *, download: bool) -> FileResponse:
    """Stream a file of a type that we have checked, for no shared cache to keep."""
    response = FileResponse(file, as_attachment=download, filename=name, content_type=media_type)
    response["Cache-Control"] = "private, no-store"
    if media_type == "application/pdf":
        # Browsers show a PDF as an embedded object, which the policy for pages forbids.
        response["Content-Security-Policy"] = "script-src 'none'; frame-ancestors 'none'"
    return response


def table_file(table: Table, name: str, ending: str) -> HttpResponse:
    """A table to download, in the format that its ending names."""
    if ending not in TABLE_TYPES:
        raise Http404
    if ending == "xlsx":
        write_xlsx(table, workbook := BytesIO(), name)
        content = workbook.getvalue()
    else:
        TEXT_FORMATS[ending](table, text := StringIO())
        # Excel needs the mark to read accented names.
        content = text.getvalue().encode("utf-8-sig" if ending == "csv" else "utf-8")
    headers = {"Content-Disposition": f'attachment; filename="{name}.{ending}"'}
    return HttpResponse(content, content_type=TABLE_TYPES[ending], headers=headers)
