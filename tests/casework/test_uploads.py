import re
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfWriter

from casework.documents import storage
from casework.documents.actions import seal_document
from casework.documents.inspection import DOWNLOAD_ONLY, Inspected, inspect
from casework.documents.models import Upload
from casework.notices import pdf
from casework.refusals import Refused
from tests import builders
from tests.needs import need
from tests.pages import post_act, text

PDF = builders.pdf_bytes()


def picture(kind):
    content = BytesIO()
    Image.new("RGB", (4, 4)).save(content, kind)
    return content.getvalue()


def locked_pdf(password):
    writer, content = PdfWriter(clone_from=BytesIO(PDF)), BytesIO()
    writer.encrypt(password, "the engineer's", algorithm="AES-256")
    writer.write(content)
    return content.getvalue()


def zipped_pdf():
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("plan.pdf", PDF)
    return content.getvalue()


ACCEPTED = {
    "PLAN.PDF": (PDF, "PLAN.PDF", "application/pdf"),
    "scan": (PDF, "scan.pdf", "application/pdf"),
    "marked.pdf": (b"\xef\xbb\xbf" + PDF, "marked.pdf", "application/pdf"),
    "sealed.pdf": (locked_pdf(""), "sealed.pdf", "application/pdf"),
    "photo.png": (picture("JPEG"), "photo.png.jpg", "image/jpeg"),
    "site.dwg": (b"AC1032\x00\x00", "site.dwg", DOWNLOAD_ONLY),
    "site.dxf": (b"  0\r\nSECTION\r\n", "site.dxf", DOWNLOAD_ONLY),
    "pond.hcp": (b"[HydroCAD]\r\n", "pond.hcp", DOWNLOAD_ONLY),
    "table.csv": ("a,b".encode("utf-16"), "table.csv", DOWNLOAD_ONLY),
    "set.zip": (zipped_pdf(), "set.zip", DOWNLOAD_ONLY),
}
REFUSED = {
    "empty.pdf": (b"", "is empty"),
    "page.pdf": (b"<html><script></script>", "not really a PDF"),
    "cut.pdf": (PDF[:200], "damaged or unfinished"),
    "secret.pdf": (locked_pdf("secret"), "needs a password"),
    "tool.hcp": (b"MZ\x90\x00", "is a program"),
    "cut.png": (picture("PNG")[:40], "damaged picture"),
    "map.svg": (b"<svg/>", "not a type of file"),
    "site.dwg": (b"plain words", "not really a DWG"),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_file_is_known_by_its_content(name):
    content, *found = ACCEPTED[name]
    assert inspect(BytesIO(content), name) == Inspected(*found)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name):
    content, why = REFUSED[name]
    with pytest.raises(Refused, match=f"{name} .*{why}"):
        inspect(BytesIO(content), name)


@pytest.mark.parametrize("largest_read", [100, 10_000])
def test_a_pdf_is_taken_wherever_its_faulty_index_points(monkeypatch, largest_read):
    content = builders.pdf_bytes("y" * 2_000)
    monkeypatch.setattr("casework.documents.inspection.LARGEST_READ", 1_024 + largest_read)
    for offset in (*range(100), *range(len(content) - 450, len(content))):
        faulty = re.sub(rb"startxref\n\d+", b"startxref\n%d" % offset, content)
        assert inspect(BytesIO(faulty), "plan.pdf").media_type == "application/pdf"


def test_making_letters_does_not_let_damaged_pictures_through():
    need(pdf.available(), "Pango")
    with pytest.raises(OSError, match="truncated"):
        Image.open(BytesIO(picture("JPEG")[:-3])).load()


@given(st.sampled_from(list(ACCEPTED)), st.integers(0, 400), st.binary(max_size=20), st.booleans())
def test_a_damaged_file_gets_an_answer_never_a_crash(name, place, noise, cut):
    content = ACCEPTED[name][0]
    damaged = content[:place] + noise + (b"" if cut else content[place + len(noise) :])
    try:
        answer = inspect(BytesIO(damaged), name).name
    except Refused as refusal:
        answer = str(refusal)
    assert answer.startswith(name)


def test_pdfs_open_in_the_browser_and_models_only_download(under_review, applicant, as_user):
    client, model = as_user(applicant), SimpleUploadedFile('pond "é".hcp', b"[HydroCAD]")
    post_act(client, under_review, "add-document", {"uploads": model, "note": "The model"})
    plan, model = (client.get(d.get_absolute_url()) for d in under_review.documents.all())
    assert (plan["Content-Type"], plan["Content-Disposition"][:6]) == ("application/pdf", "inline")
    assert model["Content-Disposition"].startswith("attachment")
    assert (model["Content-Type"], model["X-Content-Type-Options"]) == (DOWNLOAD_ONLY, "nosniff")


def test_a_file_just_over_the_limit_is_a_form_error(under_review, applicant, as_user, settings):
    settings.MAX_UPLOAD_MB = 1
    big = SimpleUploadedFile("big.txt", b"x" * (storage.MEGABYTE * 3 // 2))
    typed = {"uploads": big, "note": "Keep these words"}
    shown = text(post_act(as_user(applicant), under_review, "add-document", typed))
    assert "big.txt is 1.5 MB, and the limit is 1 MB" in shown
    assert "Keep these words" in shown


def test_a_far_larger_request_is_refused_without_being_read(under_review, applicant, as_user):
    url = reverse("add-document", args=[under_review.uuid])
    response = as_user(applicant).generic("POST", url, CONTENT_LENGTH=str(900 * storage.MEGABYTE))
    assert response.status_code == 413
    assert "900.0 MB, and the limit is 200 MB" in text(response)


def test_nobody_can_attach_another_persons_upload(under_review, applicant, neighbor, as_user):
    typed = {"uploads_kept": builders.upload(neighbor).uuid, "note": "Not mine"}
    assert "Attach it again" in text(
        post_act(as_user(applicant), under_review, "add-document", typed)
    )


def test_only_files_that_were_never_used_are_discarded(under_review, on, applicant):
    unused = builders.upload(applicant, "abandoned.pdf")
    on("2027-03-09")
    recent = builders.upload(applicant, "in a form.pdf")
    storage.discard_unused()
    assert set(Upload.objects.all()) == {under_review.documents.get().upload, recent}
    assert not unused.file.storage.exists(unused.file.name)


def test_a_sealed_document_opens_only_for_the_director(
    under_review, director, reviewer, applicant, as_user
):
    document = under_review.documents.get()
    seal_document(under_review, director, document=document, reason="Another client's plans")
    opens = [as_user(u).get(document.get_absolute_url()) for u in (director, reviewer, applicant)]
    assert [response.status_code for response in opens] == [200, 404, 404]
    archive = as_user(applicant).get(reverse("submittal_zip", args=[under_review.uuid, 1]))
    assert len(zipfile.ZipFile(BytesIO(archive.getvalue())).namelist()) == 1
