"""Binds letters and attachments into one PDF with contents, bookmarks and numbered pages."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from itertools import accumulate
from typing import IO

from django.conf import settings
from django.template.loader import render_to_string
from PIL import Image, ImageOps
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from casework.documents.models import Upload
from casework.notices import pdf
from casework.refusals import Refused

# A photo fills a letter-size page, less its margins, at this many dots to the inch.
DPI = 150
PAGE, PHOTO = (int(8.5 * DPI), 11 * DPI), (int(7.5 * DPI), int(9.5 * DPI))
ASK_FOR_IT = "The office has the file as it was received."


@dataclass(frozen=True)
class Part:
    """One entry in the contents. It has HTML to print, a PDF, an upload, or a reason for none."""

    title: str
    dated: date | None = None
    html: str = ""
    printed: Callable[[], bytes | None] | None = None
    upload: Upload | None = None
    withheld: str = ""


@dataclass(frozen=True)
class Chapter:
    title: str
    parts: Sequence[Part]


def bind(title: str, subtitle: str, chapters: Sequence[Chapter]) -> IO[bytes]:
    """Written to disk, because plan sets are large. Closing the file removes it."""
    if not pdf.available():
        raise Refused("This server cannot make PDFs, because the Pango library is not installed.")
    chapters = [chapter for chapter in chapters if chapter.parts]
    parts = [part for chapter in chapters for part in chapter.parts]
    with ExitStack() as files:
        readers = [_read(part, files) for part in parts]
        lengths = [len(reader.pages) for reader in readers]
        contents, starts = _contents(title, subtitle, chapters, lengths)

        writer = PdfWriter()
        for reader in (contents, *readers):
            for page in reader.pages:
                writer.add_page(page, excluded_keys=["/AA", "/B", "/StructParents"])
        for number, page in enumerate(writer.pages, start=1):
            _stamp(page, f"Page {number} of {len(writer.pages)}")
        _bookmark(writer, chapters, starts)
        writer.add_metadata({"/Title": title})
        writer.page_mode = "/UseOutlines"
        file = tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115
        writer.write(file)
    file.seek(0)
    return file


def _printed(title: str, html: str) -> PdfReader:
    """With no page numbers of its own. A letter that was sent keeps those that it had."""
    css = pdf.stylesheet("letter") + "@page { @bottom-right { content: none; } }"
    return PdfReader(BytesIO(pdf.render(title, html, css) or b""))


def _read(part: Part, files: ExitStack) -> PdfReader:
    if part.withheld:
        return _in_its_place(part, part.withheld)
    if part.upload:
        return _attachment(part, part.upload, files)
    if part.printed:
        return PdfReader(BytesIO(part.printed() or b""))
    return _printed(part.title, part.html)


def _in_its_place(part: Part, why: str) -> PdfReader:
    return _printed(part.title, render_to_string("records/absent.html", {"part": part, "why": why}))


def _attachment(part: Part, upload: Upload, files: ExitStack) -> PdfReader:
    if not upload.opens_in_browser:
        return _in_its_place(part, f"This kind of file cannot be shown on a page. {ASK_FOR_IT}")
    try:
        file = files.enter_context(upload.file.storage.open(upload.file.name or "", "rb"))
        reader = PdfReader(_photo(file) if upload.is_picture else file)
        if reader.is_encrypted and not reader.decrypt(""):
            return _in_its_place(part, f"This file is locked with a password. {ASK_FOR_IT}")
        for page in reader.pages:  # Meet any damage now, before the pages are counted.
            _stamp(PdfWriter().add_page(page), "")
        if reader.pages:
            return reader
    except FileNotFoundError:
        return _in_its_place(part, "This file is missing from the portal's file store.")
    except Exception:
        pass
    return _in_its_place(part, f"This file is damaged, and could not be read. {ASK_FOR_IT}")


def _photo(file: IO[bytes]) -> IO[bytes]:
    """Upright on a page of its own, without the camera's metadata."""
    photo = ImageOps.exif_transpose(Image.open(file, formats=["PNG", "JPEG"]))
    photo = ImageOps.contain(photo.convert("RGBA"), PHOTO)
    page, out = Image.new("RGB", PAGE, "white"), BytesIO()
    page.paste(photo, ((PAGE[0] - photo.width) // 2, DPI // 2), photo)
    page.save(out, "PDF", resolution=DPI)
    return out


def _contents(
    title: str, subtitle: str, chapters: Sequence[Chapter], lengths: Sequence[int]
) -> tuple[PdfReader, list[int]]:
    """The contents, and the page on which each part starts. Each depends on the other."""
    own_length = 1
    while True:
        starts = list(accumulate(lengths, initial=own_length + 1))
        numbers = iter(starts)
        listed = [(c.title, [(part, next(numbers)) for part in c.parts]) for c in chapters]
        context = {"title": title, "subtitle": subtitle, "chapters": listed}
        contents = _printed(title, render_to_string("records/contents.html", context))
        if len(contents.pages) == own_length:
            return contents, starts
        own_length = len(contents.pages)


def _bookmark(writer: PdfWriter, chapters: Sequence[Chapter], starts: Sequence[int]) -> None:
    writer.add_outline_item(title="Contents", page_number=0)
    place = 0
    for chapter in chapters:
        parent = writer.add_outline_item(title=chapter.title, page_number=starts[place] - 1)
        for part in chapter.parts:
            writer.add_outline_item(title=part.title, page_number=starts[place] - 1, parent=parent)
            place += 1


def _stamp(page: PageObject, text: str) -> None:
    """At the foot of the page as it is seen, however the sheet is turned and however large."""
    box, turn = page.cropbox, page.rotation % 360
    left, bottom, right, top = (float(edge) for edge in box)
    size = max(9, min(right - left, top - bottom) / 68)
    middle_x, middle_y, back = (left + right) / 2, (bottom + top) / 2, len(text) * size / 4
    matrix = {
        90: (0, 1, -1, 0, right - 2 * size, middle_y - back),
        180: (-1, 0, 0, -1, middle_x + back, top - 2 * size),
        270: (0, -1, 1, 0, left + 2 * size, middle_y + back),
    }.get(turn, (1, 0, 0, 1, middle_x - back, bottom + 2 * size))
    font = _dictionary(
        Type=NameObject("/Font"),
        Subtype=NameObject("/Type1"),
        BaseFont=NameObject("/Helvetica-Bold"),
    )
    overlay = PageObject.create_blank_page(width=right - left, height=top - bottom)
    overlay.mediabox = box
    overlay[NameObject("/Resources")] = _dictionary(Font=_dictionary(PageNumber=font))
    words = ContentStream(None, None)
    at = " ".join(f"{number:.2f}" for number in matrix)
    words.set_data(f"BT /PageNumber {size:.1f} Tf {at} Tm ({text}) Tj ET".encode())
    overlay[NameObject("/Contents")] = words
    page.merge_page(overlay)


def _dictionary(**entries: object) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})
