"""PostgreSQL, Redis, a Celery worker, beat and an SMTP server, each of them real."""

import json
from contextlib import contextmanager
from io import BytesIO
from textwrap import dedent

import pytest
from pypdf import PdfReader

from casework.notices import pdf
from tests import servers
from tests.needs import need
from tests.servers import LAPSED_APPLICATION, Portal, fetch, wait_for

APPLICANT = "applicant@example.org"
FILE_APPLICATION = """
    from tests import builders
    print(builders.filed(builders.person("applicant")).state)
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


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Migrating is slow, so it is done once, on the template that each test copies."""
    with servers.postgresql() as server:
        Portal(tmp_path_factory.mktemp("data"), DATABASE_URL=server.template_url).output("migrate")
        yield server


@pytest.fixture
def database(cluster):
    cluster.renew()
    return cluster


@pytest.fixture
def mailbox():
    with servers.smtp() as mailbox:
        yield mailbox


@pytest.fixture
def redis_port():
    return servers.free_port()


@pytest.fixture
def portal(tmp_path, database, mailbox, redis_port):
    return Portal(
        tmp_path / "data",
        DATABASE_URL=database.url,
        REDIS_URL=f"redis://127.0.0.1:{redis_port}/0",
        EMAIL_URL=mailbox.url,
        STORMWATER_SWEEP_SECONDS="1",
    )


def worker(portal):
    return portal.celery("worker", "--concurrency=2", "--without-mingle", "--loglevel=INFO")


@contextmanager
def worker_and_beat(portal):
    with worker(portal), portal.celery("beat"):
        yield


def wait_for_sweeps(database, count):
    def last():
        return database.value("SELECT max(swept_at) FROM timers_timers")

    for _ in range(count):
        before = last()
        wait_for(lambda before=before: last() != before, "another sweep")


def test_worker_and_beat_deem_approval_and_send_its_letter_once(
    portal, database, mailbox, redis_port
):
    need(pdf.available(), "Pango")
    portal.script(LAPSED_APPLICATION, REDIS_URL="")
    state = "SELECT state FROM cases_case WHERE kind = 'application'"
    assert database.value(state) == "under_review"

    with servers.redis(redis_port), worker_and_beat(portal):
        wait_for(lambda: mailbox.find(APPLICANT, "deemed approved"), "the letter")
        wait_for_sweeps(database, 3)

    assert database.value(state) == "deemed_approved"
    (message,) = mailbox.find(APPLICANT, "deemed approved")
    (letter,) = message.iter_attachments()
    words = " ".join(PdfReader(BytesIO(letter.get_content())).pages[0].extract_text().split())
    assert "deemed approved" in words.lower()
    assert "Example warehouse" in words
    assert len({m["Message-ID"] for m in mailbox.messages}) == len(mailbox.messages)


def test_the_worker_sends_mail_and_reads_an_import_without_a_sweep(
    portal, database, mailbox, redis_port
):
    checked = "SELECT max(report ->> 'added') FROM imports_import WHERE state = 'checked'"
    with servers.redis(redis_port), worker(portal) as working:
        portal.script(FILE_APPLICATION + UPLOAD_OUTFALLS)
        wait_for(lambda: mailbox.find(APPLICANT, "Receipt"), "the receipt")
        assert wait_for(lambda: database.value(checked), "the preview") == "600"
        assert "imports.tasks.work" in working.output.partition(" ready.")[2]
    assert database.value("SELECT max(swept_at) FROM timers_timers") is None


def test_an_act_succeeds_with_redis_stopped_and_a_later_sweep_sends_its_mail(
    portal, database, mailbox, redis_port
):
    with servers.redis(redis_port) as broker, worker_and_beat(portal):
        wait_for_sweeps(database, 1)
        broker.stop()

        result = portal.run("shell", "--no-imports", "-c", dedent(FILE_APPLICATION))
        assert (result.returncode, result.stdout) == (0, "awaiting_fee\n")
        # Several e-mails were queued, and the broker was tried only for the first.
        assert result.stderr.count("The broker could not be reached") == 1

        with servers.redis(redis_port):
            wait_for(lambda: mailbox.find(APPLICANT, "Receipt"), "the receipt")
            wait_for_sweeps(database, 2)
    assert len(mailbox.find(APPLICANT, "Receipt")) == 1


def test_healthz_fails_while_the_database_is_down_and_recovers_with_it(portal, database):
    with portal.serving("--workers=2") as running:
        healthz = f"{running.url}/healthz"
        assert fetch(running.url)[0] == 200
        # With a broker the web server leaves the timers to the worker, and there is none here.
        assert json.loads(fetch(healthz)[1])["timers"] == "stale"

        database.stop()
        status, body = fetch(healthz)
        assert (status, json.loads(body)["database"]) == (503, "down")

        database.start()
        running.wait_for(lambda: fetch(healthz)[0] == 200, "the portal recovered")
