from datetime import date
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader, PdfWriter

from casework.correspondence.actions import add_note
from casework.documents import storage
from casework.documents.actions import seal_document
from casework.notices import pdf
from casework.records import pictures
from casework.records.binding import Chapter, Part, bind
from casework.records.contents import Version, chapter_of
from permits.maintenance.actions import inventory, reports
from tests import builders
from tests.needs import need
from tests.packets import bound
from tests.permits.building import older_practice


@pytest.fixture
def pango():
    need(pdf.available(), "Pango")


def pages(file):
    return [" ".join(page.extract_text().split()) for page in PdfReader(file).pages]


def sheets(count, *, password=None, turned=0):
    writer, out = PdfWriter(), BytesIO()
    for _ in range(count):
        writer.add_blank_page(2592, 1728).rotate(turned)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(out)
    return out.getvalue()


def stored(name, content, user, *, now=None):
    """`now` is what has since become of the file."""
    upload = storage.keep(ContentFile(content, name), user)
    if now is not None:
        with upload.file.open("wb") as file:
            file.write(now)
    return Part(name, date(2027, 3, 1), upload=upload)


def test_contents_bookmarks_and_page_numbers_agree_whatever_is_attached(pango, clerk):
    photo = BytesIO()
    Image.new("RGBA", (40, 30), "green").save(photo, "PNG")
    lost = stored("lost.pdf", sheets(1), clerk)
    lost.upload.file.storage.delete(lost.upload.file.name)
    parts = [
        stored("plans.pdf", sheets(3, turned=90), clerk),
        stored("no-editing.pdf", sheets(2, password=""), clerk),
        stored("locked.pdf", sheets(1), clerk, now=sheets(4, password="secret")),
        stored("cut-short.pdf", sheets(1), clerk, now=sheets(4)[:200]),
        stored("model.txt", b"1 2 3", clerk),
        stored("pond.png", photo.getvalue(), clerk),
        lost,
    ]
    file = bind("Packet", "For the board", [Chapter("Empty", []), Chapter("Permit", parts)])
    read, reader = pages(file), PdfReader(file)
    assert [f"Page {n} of 11" in page for n, page in enumerate(read, start=1)] == [True] * 11
    starts = [reader.get_destination_page_number(mark) + 1 for mark in reader.outline[2]]
    assert starts == [2, 5, 7, 8, 9, 10, 11]
    for part, start in zip(parts, starts, strict=True):
        assert f"{part.title} Mar 1, 2027 {start}" in read[0]
    for page, why in [(7, "locked"), (8, "damaged"), (9, "cannot be shown"), (11, "missing")]:
        assert why in read[page - 1]


def test_long_contents_still_point_to_the_right_pages(pango, clerk):
    file = bind("Packet", "", [Chapter("Permit", [stored("a.pdf", sheets(1), clerk)] * 50)])
    read = pages(file)
    assert (len(read), "a.pdf Mar 1, 2027 52" in read[1]) == (52, True)


def test_the_public_version_has_no_staff_note_sealed_file_or_signed_link(
    pango, on, clerk, director, as_user
):
    practice = older_practice(clerk, uploads=[builders.upload(clerk, "tax-return.pdf")])
    seal_document(practice, director, document=practice.documents.get(), reason="Misfiled")
    add_note(practice, clerk, text="Gate code 4471", uploads=[builders.upload(clerk, "keys.pdf")])
    inventory.add_drawings(practice, clerk, uploads=[builders.upload(clerk, "survey.pdf")])
    reports.send_reminder(practice, clerk)

    def version(name):
        return " ".join(pages(BytesIO(bound(as_user(clerk), reverse(name, args=[practice.uuid])))))

    public, attorneys = version("public_record"), version("attorney_record")
    assert all(words in public for words in ("survey.pdf", "Please see to Old Mill Pond", "sealed"))
    assert not any(secret in public for secret in ("4471", "keys.pdf", "/answer/"))
    assert all(words in attorneys for words in ("Gate code 4471", "keys.pdf"))


def test_an_applications_record_holds_its_answers_and_the_sheet_it_was_decided_on(permit):
    titles = [part.title for part in chapter_of(permit.approval.case, Version.PUBLIC).parts]
    assert titles[:3] == [
        "Summary and history",
        "Submittal 1: answers",
        "Submittal 1: compliance sheet",
    ]
    assert {"Letter: Application approved", "Submittal: plan.pdf"} <= set(titles)


@pytest.mark.parametrize("mode", ["L", "P", "RGB"])
def test_a_large_png_goes_in_pixel_for_pixel_without_being_decoded(mode, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS_TO_DECODE", 0)
    drawn, png = Image.new("RGB", (33, 20), "yellow"), BytesIO()
    drawn.paste("navy", (3, 4, 11, 9))
    drawn = drawn.convert(mode)
    drawn.save(png, "PNG")
    (found,) = PdfReader(pictures.as_pdf(png)).pages[0].images
    assert found.image.convert("RGB").tobytes() == drawn.convert("RGB").tobytes()
