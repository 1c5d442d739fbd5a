"""Binds letters and attachments into one PDF with contents, bookmarks and numbered pages."""

import gc
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from itertools import accumulate
from typing import IO

from django.conf import settings
from django.template.loader import render_to_string
from pypdf import PdfReader, PdfWriter

from casework.documents.models import Upload
from casework.documents.stores import StoreFailed, writing_to_disk
from casework.notices import pdf
from casework.notices.models import Notice
from casework.records import pictures
from casework.records.stamps import stamp
from casework.refusals import Refused

MOST_OBJECTS = 1000
LEFT_BEHIND = ("/AA", "/B", "/StructParents")
ASK_FOR_IT = "The office has the file as it was received."


@dataclass(frozen=True)
class Part:
    """One entry in the contents. It has HTML, a letter, an upload, or a reason for none."""

    title: str
    dated: date | None = None
    html: str = ""
    letter: Notice | None = None
    upload: Upload | None = None
    withheld: str = ""


@dataclass(frozen=True)
class Chapter:
    title: str
    parts: Sequence[Part]


def require_pango() -> None:
    if not pdf.available():
        raise Refused("This server cannot make PDFs, because the Pango library is not installed.")


def bind(title: str, subtitle: str, chapters: Sequence[Chapter]) -> IO[bytes]:
    """Written to disk, because plan sets are large. Closing the file removes it."""
    require_pango()
    chapters = [chapter for chapter in chapters if chapter.parts]
    parts = [part for chapter in chapters for part in chapter.parts]
    with ExitStack() as files:
        readers = [_read(part, files) for part in parts]
        lengths = [len(reader.pages) for reader in readers]
        contents, starts = _contents(title, subtitle, chapters, lengths)

        gc.collect()  # The trial copies.
        writer = PdfWriter()
        for reader in (contents, *readers):
            _copy(reader, writer)
        for number, page in enumerate(writer.pages, start=1):
            stamp(writer, page, f"Page {number} of {len(writer.pages)}")
        _bookmark(writer, chapters, starts)
        writer.add_metadata({"/Title": title})
        writer.page_mode = "/UseOutlines"
        with writing_to_disk():
            file = tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115
            writer.write(file)
            file.seek(0)
    return file


def _printed(title: str, html: str) -> PdfReader:
    """With no page numbers of its own. A letter that was sent keeps those that it had."""
    css = pdf.stylesheet("letter") + "@page { @bottom-right { content: none; } }"
    content = pdf.render(title, html, css)
    gc.collect()  # A layout is full of cycles, and the portal seldom looks for them.
    return PdfReader(BytesIO(content or b""))


def _read(part: Part, files: ExitStack) -> PdfReader:
    if part.withheld:
        return _in_its_place(part, part.withheld)
    if part.upload:
        return _attachment(part, part.upload, files)
    if part.letter:
        try:
            return PdfReader(BytesIO(pdf.of(part.letter) or b""))
        except FileNotFoundError:
            return _printed(part.title, part.letter.html)
    return _printed(part.title, part.html)


def _in_its_place(part: Part, why: str) -> PdfReader:
    return _printed(part.title, render_to_string("records/absent.html", {"part": part, "why": why}))


def _attachment(part: Part, upload: Upload, files: ExitStack) -> PdfReader:
    if not upload.opens_in_browser:
        return _in_its_place(part, f"This kind of file cannot be shown on a page. {ASK_FOR_IT}")
    try:
        file = files.enter_context(upload.file.storage.open(upload.file.name or "", "rb"))
        reader = PdfReader(pictures.as_pdf(file) if upload.is_picture else file)
        if reader.is_encrypted and not reader.decrypt(""):
            return _in_its_place(part, f"This file is locked with a password. {ASK_FOR_IT}")
        _copy(reader, trial := PdfWriter())  # Meet any damage now, before the pages are counted.
        for page in trial.pages:
            stamp(trial, page, "")
        if reader.pages:
            return reader
    except FileNotFoundError:
        return _in_its_place(part, "This file is missing from the portal's file store.")
    except (StoreFailed, MemoryError):
        raise  # The file is not at fault, and no packet should say that it is.
    except Exception:
        pass
    return _in_its_place(part, f"This file is damaged, and could not be read. {ASK_FOR_IT}")


def _copy(reader: PdfReader, writer: PdfWriter) -> None:
    """The writer has its own copy of each object, so the reader need not keep one."""
    for page in reader.pages:
        writer.add_page(page, excluded_keys=LEFT_BEHIND)
        if len(reader.resolved_objects) > MOST_OBJECTS:
            reader.resolved_objects.clear()
    reader.resolved_objects.clear()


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
