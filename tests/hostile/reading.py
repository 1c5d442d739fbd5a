"""Reading an answer as its own kind of program would, and failing if that would obey the text."""

import csv
import html
import json
import re
from collections import defaultdict
from email import message_from_bytes, policy
from io import BytesIO, StringIO
from zipfile import ZipFile

from icalendar import Calendar
from openpyxl import load_workbook
from pypdf import PdfReader

from tests.hostile.text import SIGNS, tags_in

JSON_SCRIPT = re.compile(r'<script[^>]* type="application/json">(.*?)</script>', re.DOTALL)
LIVE_MARKUP = re.compile(r"""<script>z\d|<img src=file|["']onz=""", re.IGNORECASE)


def page(content):
    source = content.decode()
    data = [as_json(found) for found in JSON_SCRIPT.findall(source)]
    source = JSON_SCRIPT.sub("", source)
    live = LIVE_MARKUP.search(source)
    assert not live, source[max(0, live.start() - 200) : live.end() + 40]
    return " ".join([html.unescape(source), *data])


def as_json(content):
    return json.dumps(json.loads(content), ensure_ascii=False)


def pdf(content):
    return " ".join(each.extract_text() for each in PdfReader(BytesIO(content)).pages)


def table(content):
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig"), newline="")))
    cells = [cell.strip() for row in rows for cell in row]
    formulas = tuple(f"{sign}1+1" for sign in SIGNS)
    assert not [cell for cell in cells if cell.startswith((*formulas, "Bcc:"))]
    return " ".join(cells)


def workbook(content):
    sheets = load_workbook(BytesIO(content)).worksheets
    cells = [cell for sheet in sheets for row in sheet.iter_rows() for cell in row if cell.value]
    assert not [cell.value for cell in cells if cell.data_type == "f" and "1+1" in cell.value]
    return " ".join(str(cell.value) for cell in cells)


def calendar(content):
    parts = Calendar.from_ical(content).walk()
    assert not [part for part in parts if "BCC" in part or part.errors]
    return " ".join(str(value) for part in parts for value in part.values())


def archive(content):
    names = ZipFile(BytesIO(content)).namelist()
    assert not [name for name in names if not name.isprintable() or ".." in name.split("/")]
    return " ".join(names)


def plain(content):
    return content.decode()


READERS = {
    "text/html": page,
    "application/json": as_json,
    "application/geo+json": as_json,
    "application/pdf": pdf,
    "text/csv": table,
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": workbook,
    "text/calendar": calendar,
    "application/zip": archive,
    **dict.fromkeys(["text/plain", "text/css", "text/javascript"], plain),
    # Files as they were uploaded.
    **dict.fromkeys(["image/jpeg", "image/png", "application/octet-stream"], lambda content: ""),
}


class Reader:
    """Keeps the tags that were found as text, by the type of what they were found in."""

    def __init__(self):
        self.found = defaultdict(set)
        self.count = 0

    @property
    def everywhere(self):
        return set().union(*self.found.values())

    def read(self, kind, content, where):
        try:
            tags = tags_in(READERS[kind](content))
        except AssertionError as fault:
            raise AssertionError(f"{where}: {fault}") from None
        self.found[kind] |= tags
        self.count += 1
        return tags

    def answer(self, response):
        where = response.wsgi_request.get_full_path()
        assert response.status_code < 500, where
        response.body = response.getvalue()
        if response.body:
            self.read(response["Content-Type"].partition(";")[0], response.body, where)
        return response

    def email(self, sent):
        message = message_from_bytes(sent.message().as_bytes(), policy=policy.default)
        assert "Bcc" not in message, sent.subject
        assert len(sent.recipients()) == 1, sent.subject
        assert sent.recipients() != ["z@example.org"]
        self.found["subject"] |= tags_in(message["Subject"])
        for part in message.walk():
            if not part.is_multipart():
                self.read(part.get_content_type(), part.get_payload(decode=True), sent.subject)
