"""Redis, a Celery worker, beat and an SMTP server, each of them real, on the tests' database.

`tests/drills` breaks them one by one.
"""

import os
from datetime import timedelta
from io import BytesIO
from urllib.parse import urlsplit

import pytest
import time_machine
from django.db import connection
from pypdf import PdfReader

from casework.notices import pdf
from casework.timers.models import Timers
from stormwater_portal.imports.models import Import
from tests import builders, servers
from tests.needs import need
from tests.servers import Portal, wait_for

pytestmark = pytest.mark.on_postgresql

APPLICANT = "applicant@example.org"
FILE_APPLICATION = """
    from tests import builders
    builders.filed(builders.person("applicant"))
"""
# Too long a file to be read while the browser waits.
UPLOAD_OUTFALLS = """
    from uuid import uuid4
    from django.core.files.base import ContentFile
    from stormwater_portal.imports import jobs, kinds
    from tests import builders

    rows = "".join(f"OF-{n},43.78,-87.77,Example Creek\\n" for n in range(600))
    file = ContentFile(f"id,latitude,longitude,receiving_water\\n{rows}".encode(), "outfalls.csv")
    jobs.begin(kinds.KINDS["outfalls"], file, builders.person("clerk", "clerk"), uuid4())
"""


@pytest.fixture
def mailbox():
    with servers.smtp() as mailbox:
        yield mailbox


@pytest.fixture
def portal(transactional_db, settings, mailbox):
    name, port = connection.settings_dict["NAME"], servers.free_port()
    if server := os.environ.get("TEST_DATABASE_URL"):
        database = urlsplit(server)._replace(path=name).geturl()
    else:
        database = f"sqlite:///{name}"
    with servers.redis(port):
        yield Portal(
            settings.DATA_DIR,
            DATABASE_URL=database,
            REDIS_URL=f"redis://127.0.0.1:{port}/0",
            EMAIL_URL=mailbox.url,
            STORMWATER_SWEEP_SECONDS="1",
        )


def worker(portal):
    return portal.celery("worker", "--concurrency=2", "--without-mingle", "--loglevel=INFO")


def last_sweep():
    return Timers.objects.values_list("swept_at", flat=True).first()


def test_worker_and_beat_deem_approval_and_send_its_letter_once(
    portal, mailbox, applicant, clerk, director
):
    need(pdf.available(), "Pango")
    with time_machine.travel(timedelta(days=-90)):
        application = builders.under_review(applicant, clerk)
    assert application.state == "under_review"

    with worker(portal), portal.celery("beat"):
        wait_for(lambda: mailbox.find(APPLICANT, "deemed approved"), "the letter")
        for _ in range(3):
            before = last_sweep()
            wait_for(lambda before=before: last_sweep() != before, "another sweep")

    assert application.reread().state == "deemed_approved"
    (message,) = mailbox.find(APPLICANT, "deemed approved")
    (letter,) = message.iter_attachments()
    words = " ".join(PdfReader(BytesIO(letter.get_content())).pages[0].extract_text().split())
    assert "deemed approved" in words.lower()
    assert "Example warehouse" in words
    assert len({m["Message-ID"] for m in mailbox.messages}) == len(mailbox.messages)


def test_the_worker_sends_mail_and_reads_an_import_without_a_sweep(portal, mailbox):
    with worker(portal) as working:
        portal.script(FILE_APPLICATION + UPLOAD_OUTFALLS)
        wait_for(lambda: mailbox.find(APPLICANT, "Receipt"), "the receipt")
        checked = wait_for(Import.objects.filter(state="checked").first, "the preview")
        assert checked.report["added"] == 600
        assert "imports.tasks.work" in working.output.partition(" ready.")[2]
    assert last_sweep() is None
