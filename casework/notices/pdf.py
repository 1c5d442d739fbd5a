"""Letters as tagged PDFs. Without Pango there are none, and letters are printable pages."""

import hashlib
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from threading import Lock
from types import ModuleType
from uuid import uuid4

from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.db import transaction
from django.template.loader import render_to_string
from PIL import ImageFile

from casework.history.models import LetterHash
from casework.notices.models import Notice

# In text, not inside a tag. A line should not break between the sign and its number.
CITATION = re.compile(r"§ [\w.-]{1,12}(?![^<>]*>)")
# Pango and fontconfig are not safe to share between the threads of one process.
_one_at_a_time = Lock()


@cache
def _weasyprint() -> ModuleType | None:
    """Imported late, because that takes seconds, and fails where Pango is missing."""
    try:
        with redirect_stdout(sys.stderr):  # It prints its advice as it fails.
            import weasyprint
    except OSError:
        return None
    # WeasyPrint turns this on for the whole process, which would let damaged uploads through.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    return weasyprint


def available() -> bool:
    return _weasyprint() is not None


def stylesheet(name: str) -> str:
    return Path(str(finders.find(f"css/{name}.css"))).read_text(encoding="utf-8")


def standalone(title: str, body_html: str, css: str = "") -> str:
    """A whole HTML page that needs no other file. Without `css` it is set as a letter."""
    css = css or stylesheet("letter")
    body = CITATION.sub(r'<span class="citation">\g<0></span>', body_html)
    # WeasyPrint leaves a word alone on its line when the space that ends a run of text just
    # overflows. So the space goes at the start of the next run.
    body = body.replace(" <strong>", "<strong> ")
    return render_to_string("letters/pdf.html", {"title": title, "body": body, "css": css})


def render(title: str, body_html: str, css: str = "") -> bytes | None:
    weasyprint = _weasyprint()
    if weasyprint is None:
        return None
    page = standalone(title, body_html, css)
    # Nothing in a letter may make the server fetch an address or read a file.
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    with _one_at_a_time:
        return weasyprint.HTML(string=page, url_fetcher=fetcher).write_pdf(pdf_variant="pdf/ua-1")


def marked_canceled(notice: Notice) -> bytes | None:
    """A copy that cannot be mistaken for a letter in force. The stored original is untouched."""
    mark = render_to_string("letters/parts/canceled.html", {"notice": notice})
    return render(f"Canceled: {notice.title}, {notice.case.number}", mark + notice.html)


def of(notice: Notice) -> bytes | None:
    """The letter's PDF, made on first need. Of two made at once, the first stored is kept."""
    if not notice.pdf:
        content = render(f"{notice.title}, {notice.case.number}", notice.html)
        if content is None:
            return None
        # A name of its own, because a bucket lets two writers take the same one.
        notice.pdf.save(f"{uuid4().hex}.pdf", ContentFile(content), save=False)
        with transaction.atomic():
            if is_first := Notice.objects.filter(pk=notice.pk, pdf="").update(pdf=notice.pdf.name):
                digest = hashlib.sha256(content).hexdigest()
                LetterHash.objects.filter(letter=notice.uuid).update(pdf_sha256=digest)
        if not is_first:
            notice.pdf.delete(save=False)
            notice.refresh_from_db(fields=["pdf"])
    with notice.pdf.open("rb") as file:
        return file.read()
