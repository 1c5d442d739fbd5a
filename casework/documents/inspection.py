"""Tells what a file is from its content. The name only chooses among look-alike formats."""

import re
import zipfile
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from pathlib import PurePath
from typing import IO, cast

from PIL import Image
from pypdf import PdfReader

from casework.refusals import Refused

DOWNLOAD_ONLY = "application/octet-stream"
ACCEPTED = "a PDF, a photo (JPEG or PNG), or a Word, Excel, CAD, model or ZIP file"
LARGEST_READ = 25 * 1024 * 1024

OLE = b"\xd0\xcf\x11\xe0"
PROGRAMS = (b"MZ", b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
PICTURES = {
    b"\x89PNG\r\n\x1a\n": ("image/png", (".png",)),
    b"\xff\xd8\xff": ("image/jpeg", (".jpg", ".jpeg")),
}
SIGNATURES = {
    ".dwg": (b"AC1",),
    ".dgn": (OLE, b"\x08\x09\xfe\x02", b"\xc8\x09\xfe\x02"),
    ".doc": (OLE, b"{\\rtf"),
    ".xls": (OLE,),
    ".msg": (OLE,),
    ".mdb": (b"\x00\x01\x00\x00Standard Jet",),
    ".tif": (b"II*\x00", b"MM\x00*"),
    ".tiff": (b"II*\x00", b"MM\x00*"),
}
ARCHIVES = {".zip", ".docx", ".xlsx", ".kmz"}
TEXTS = {".txt", ".csv", ".json", ".xml", ".eml", ".dxf", ".inp", ".rpt", ".out"}
# HydroCAD, Hydraflow, P8, WinTR-55 and WinSLAMM publish no signature for these.
MODELS = {".hcp", ".gpw", ".stm", ".p8c", ".w55", ".dat"}


@dataclass(frozen=True)
class Inspected:
    name: str
    media_type: str


def inspect(file: IO[bytes], name: str) -> Inspected:
    """Refuse anything empty, damaged or of another type, and give the rest a truthful name."""
    head = file.read(2048)
    file.seek(0)
    suffix = PurePath(name).suffix.lower()
    if not head:
        raise Refused(f"{name} is empty. Save it again and attach the new copy.")
    if head.startswith(PROGRAMS):
        raise Refused(f"{name} is a program. Attach {ACCEPTED}.")

    for signature, (media_type, suffixes) in PICTURES.items():
        if head.startswith(signature):
            _check_picture(file, name)
            return Inspected(name if suffix in suffixes else name + suffixes[0], media_type)
    # A scanner may put a few bytes before a PDF's header, but an archive may hold a PDF there.
    if head.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head[:1024]):
        _check_pdf(file, name)
        return Inspected(name if suffix == ".pdf" else f"{name}.pdf", "application/pdf")

    if suffix in SIGNATURES:
        genuine = head.startswith(SIGNATURES[suffix])
    elif suffix in ARCHIVES:
        genuine = zipfile.is_zipfile(file)
    elif suffix in TEXTS:
        genuine = b"\x00" not in head or head.startswith((b"\xff\xfe", b"\xfe\xff", b"AutoCAD"))
    elif suffix == ".heic":
        genuine = head[4:8] == b"ftyp"
    elif suffix in MODELS:
        genuine = b"<html" not in head.lower()
    elif suffix in {".pdf", ".png", ".jpg", ".jpeg"}:
        genuine = False
    else:
        raise Refused(f"{name} is not a type of file that we accept. Attach {ACCEPTED}.")
    if not genuine:
        raise Refused(
            f"{name} is not really a {suffix[1:].upper()} file, or it is damaged. "
            "Save it again from the program that made it."
        )
    return Inspected(name, DOWNLOAD_ONLY)


class _Sparing:
    """A file that will not be read whole if it is large, as pypdf does to mend a faulty index."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.size = file, file.seek(0, SEEK_END)
        self.seek, self.tell = file.seek, file.tell

    def read(self, size: int = -1) -> bytes:
        if (size < 0 or size > LARGEST_READ) and self.size - self.tell() > LARGEST_READ:
            raise OSError("too much to read at once")
        return self.file.read(size)

    def is_finished(self) -> bool:
        self.seek(max(0, self.size - 1024))
        return b"%%EOF" in self.read()


def _check_pdf(file: IO[bytes], name: str) -> None:
    sparing = _Sparing(file)
    if sparing.size > LARGEST_READ:
        # Any viewer mends an index, so a large file need only be all there.
        readable = sparing.is_finished()
        if readable:  # Or pypdf would search for the end backward, through all of it.
            _has_pages(cast(IO[bytes], sparing), name)
    else:
        readable = _has_pages(file, name) or _has_pages(_without_index(file), name)
    if not readable:
        raise Refused(f"{name} is a damaged or unfinished PDF. Save it again and attach that.")


def _has_pages(file: IO[bytes], name: str) -> bool:
    try:
        reader = PdfReader(file)
        # A sealed plan set is often locked against editing only, and opens with no password.
        if not reader.is_encrypted or reader.decrypt(""):
            return len(reader.pages) > 0
    except Exception:  # pypdf meets a damaged file with errors of many types.
        return False
    raise Refused(f"{name} needs a password to open. Attach a copy that does not.")


def _without_index(file: IO[bytes]) -> IO[bytes]:
    """pypdf trusts a wrong offset that happens to look right. Given none, it rebuilds the index."""
    file.seek(0)
    return BytesIO(re.sub(rb"startxref\s+\d+", b"startxref\n0", file.read()))


def _check_picture(file: IO[bytes], name: str) -> None:
    try:
        Image.open(file, formats=["PNG", "JPEG"]).verify()
    except Image.DecompressionBombError as error:
        raise Refused(f"{name} has too many pixels to show. Save it as a PDF.") from error
    except Exception as error:  # As with pypdf.
        raise Refused(f"{name} is a damaged picture. Save it again and attach that.") from error
