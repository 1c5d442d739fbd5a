"""Tells a file's format from its first bytes. An ending is often wrong."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.archive import open_archive
from stormwater_portal.imports.reading.delimited import open_delimited
from stormwater_portal.imports.reading.encoding import encoding_of
from stormwater_portal.imports.reading.geojson import open_geojson
from stormwater_portal.imports.reading.source import LARGEST_FILE, MB, Cell, Source

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".geojson", ".json", ".zip")
SAVE_AS = "Save the table as XLSX or CSV."
EXPORT_AS = "Export the layer as GeoJSON or as a zipped shapefile."
ONE_PART = "This is one part of a shapefile. Zip the .shp, .shx, .dbf and .prj files together."
SIGNATURES = {
    b"\xd0\xcf\x11\xe0": f"This is an old .xls workbook, or one with a password. {SAVE_AS}",
    b"%PDF": "This is a PDF. Ask for the spreadsheet that it was printed from, as XLSX or CSV.",
    b"\x00\x00\x27\x0a": ONE_PART,
    b"SQLite format 3": f"This is a GeoPackage or another database. {EXPORT_AS}",
    b"\x1f\x8b": "This file is packed with gzip. Unpack it first.",
    b"7z\xbc\xaf": "This file is packed with 7-Zip. Unpack it, or make an ordinary zip file.",
}
# By a member that only that kind of archive has.
OTHER_ARCHIVES = {
    "content.xml": f"This is an OpenDocument (.ods) file. {SAVE_AS}",
    "xl/workbook.bin": f"This is a binary (.xlsb) workbook. {SAVE_AS}",
    "word/document.xml": f"This is a Word document. {SAVE_AS}",
    "Index/Document.iwa": f"This is a Numbers file. {SAVE_AS}",
}


def open_sources(
    path: Path, name: str, known: Callable[[Sequence[Cell]], int], stack: ExitStack
) -> list[Source]:
    """Each table in the file. They can be read until `stack` closes."""
    if not path.is_file():
        raise Unreadable("There is no such file.")
    if path.stat().st_size > LARGEST_FILE:
        raise Unreadable(
            f"The file is larger than {LARGEST_FILE // MB} MB. Export fewer rows or columns."
        )
    with path.open("rb") as file:
        start = file.read(4096)
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _open_packed(path, stack)
    for signature, cause in SIGNATURES.items():
        if start.startswith(signature):
            raise Unreadable(cause)
    if name.lower().endswith((".shp", ".shx", ".dbf", ".prj", ".cpg")):
        raise Unreadable(ONE_PART)
    if b"\0" in start.rstrip(b"\0") and sum(0 < byte < 9 for byte in start) > len(start) / 100:
        raise Unreadable(f"This is not a CSV, TSV, XLSX, GeoJSON or zip file. {SAVE_AS}")

    notes: list[str] = []
    encoding = encoding_of(path, notes)
    text = start.decode(encoding, "replace").lstrip()
    if text.lower().startswith(("<?xml", "<!doctype", "<html", "<table", "<kml")):
        raise Unreadable(f"This is a web page, or a KML or XML file. {SAVE_AS} {EXPORT_AS}")
    if "".join(text[:200].split()).startswith(('{"', "{}", "[{", "[]")):
        source = open_geojson(path, encoding)
    else:
        source = open_delimited(path, encoding, known)
    source.notes += notes
    return [source]


def _open_packed(path: Path, stack: ExitStack) -> list[Source]:
    # Imported late, because openpyxl and pyshp are slow to import and seldom wanted.
    from stormwater_portal.imports.reading.layers import open_layers
    from stormwater_portal.imports.reading.workbook import is_workbook, open_workbook

    archive = stack.enter_context(open_archive(path))
    if is_workbook(archive):
        return open_workbook(archive)
    for member, cause in OTHER_ARCHIVES.items():
        if member in archive.namelist():
            raise Unreadable(cause)
    return open_layers(archive, Path(stack.enter_context(TemporaryDirectory())))
