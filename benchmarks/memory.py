"""What an upload and a packet add to a process: `python -m benchmarks.memory`.

Each figure is a new process's peak resident memory, less what it held once it had served a page, so
it includes whatever the work imports. It needs Linux, Pango, `redis-server` and SeaweedFS's `weed`,
and exits 1 if a target is missed.
"""

import argparse
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import dataclass
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import django
from django.core.files.base import ContentFile
from pypdf import PageObject, PdfReader

from benchmarks import attachments
from benchmarks.attachments import MB
from tests import buckets, servers

ALLOWED_MB = 100
NEWEST_DOCUMENT = "SELECT uuid FROM documents_document ORDER BY id DESC"
STORES = {"folder": "Folder, no broker", "s3": "S3, Celery"}


@dataclass(frozen=True)
class Row:
    what: str
    where: str
    size_mb: float
    added_mb: float
    allowed_mb: float

    def __str__(self) -> str:
        verdict = "met" if self.is_met else "MISSED"
        figures = (f"{each:.0f}" for each in (self.size_mb, self.added_mb, self.allowed_mb))
        return f"| {' | '.join([self.what, self.where, *figures, verdict])} |"

    @property
    def is_met(self) -> bool:
        return self.added_mb < self.allowed_mb


class Gauge:
    """On a new child of a gunicorn or a Celery worker, each of which has one."""

    def __init__(self, parent: servers.Process, warm_up: Callable[[], object]) -> None:
        def children() -> set[int]:
            listing = ["ps", "-o", "pid=", "--ppid", str(parent.popen.pid)]
            return set(map(int, subprocess.run(listing, capture_output=True).stdout.split()))

        (former,) = children()
        os.kill(former, signal.SIGKILL)
        (self.pid,) = parent.wait_for(lambda: children() - {former}, "it had a new child")
        warm_up()
        self.before = self._read("VmRSS")

    def _read(self, figure: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{figure}:\s+(\d+) kB", status)[0]) / 1024

    @property
    def added_mb(self) -> float:
        return self._read("VmHWM") - self.before


def make_scene(wanted: list[str]) -> None:
    """In the portal's own shell: a hearing for each kind of attachment."""
    from django.urls import reverse
    from django.utils import timezone

    from casework.correspondence.actions import record_correspondence
    from casework.documents import storage
    from casework.notices import outbox
    from tests import builders
    from tests.casework.hearings import steps as hearings
    from tests.enforcement.appeals import steps as appeals

    builders.person("director", "director")
    clerk = builders.person("clerk", "clerk")
    meeting = hearings.meeting(clerk, f"{timezone.localdate().year + 1}-06-01 18:30")
    packets = {}
    for kind in [k for k in attachments.KINDS if k.__name__ in wanted] or [attachments.nothing]:
        case = appeals.variance(
            builders.person(kind.__name__), relief=f"Relief for {kind.__name__}"
        )
        files = [storage.keep(ContentFile(content, name), clerk) for name, content in kind()]
        record_correspondence(
            case, clerk, incoming=True, on=timezone.localdate(), summary="Plans", uploads=files
        )
        item = hearings.docketed(case, clerk, meeting)
        size = sum(upload.size for upload in files)
        packets[kind.__name__] = (
            reverse("hearing_packet", args=[item.uuid]),
            size,
            attachments.KINDS[kind],
        )
    outbox.deliver()
    print(json.dumps({"note": reverse("note", args=[case.uuid]), "packets": packets}))


@dataclass
class Bench:
    where: str
    scene: dict[str, Any]
    web: servers.Process
    binder: servers.Process
    clerk: Any
    database: Path

    def form(self) -> dict[str, Any]:
        return self.clerk.form(self.scene["note"])

    def uploads(self) -> Iterator[Row]:
        whole = attachments.scan(200)
        # A wrong offset is common in plan sets, and readers mend it by searching the whole file.
        unindexed = re.sub(rb"startxref\n\d+", b"startxref\n1234", whole)
        for what, content in {"a PDF": whole, "a PDF with a faulty index": unindexed}.items():
            gauge = Gauge(self.web, self.form)
            typed = {"text": "Plans", "uploads": ContentFile(content, "plans.pdf")}
            page = self.clerk.post(self.scene["note"], self.form() | typed)
            assert "The note was added" in page.text, page.text
            with closing(sqlite3.connect(self.database)) as database:
                (newest,) = database.execute(NEWEST_DOCUMENT).fetchone()
            assert (
                self.clerk.get(f"{page.path.split('#')[0]}documents/{UUID(newest)}/").content
                == content
            )
            what = f"Upload and download {what}"
            yield Row(what, self.where, len(content) / MB, gauge.added_mb, ALLOWED_MB)

    def packets(self) -> Iterator[Row]:
        for kind, (path, size, sheets) in self.scene["packets"].items():
            gauge = Gauge(self.binder, self.form)
            assert self.clerk.get(path).status == 202
            while (page := self.clerk.get(path)).status == 202:
                time.sleep(3)
            assert page.status == 200, page.text
            pages = PdfReader(BytesIO(page.content)).pages
            assert len(pages) > sheets
            assert not any(map(_stands_in, pages))
            what = f"Packet with {kind}, {len(pages):,} pages"
            yield Row(what, self.where, size / MB, gauge.added_mb, size / MB + ALLOWED_MB)


def _stands_in(page: PageObject) -> bool:
    """Whether it says that a file could not be bound. Such a page is letter size."""
    return page.mediabox.width < 1000 and "SHA-256" in page.extract_text()


def measure(store: str, wanted: list[str]) -> Iterator[Row]:
    from tests.drills.browser import Browser

    with ExitStack() as running:
        folder, variables = Path(running.enter_context(TemporaryDirectory())), {}
        if store == "s3":
            running.enter_context(servers.redis(port := servers.free_port()))
            variables = running.enter_context(buckets.s3()).new_bucket("portal")
            variables["REDIS_URL"] = servers.redis_url(port)
        portal = servers.Portal.migrated(folder / "data", **variables)
        script = f"from benchmarks.memory import make_scene; make_scene({wanted})"
        scene, binder = json.loads(portal.script(script, REDIS_URL="")), None
        if store == "s3":
            binder = running.enter_context(portal.celery("worker", "-c", "1", "-l", "INFO"))
        web = running.enter_context(portal.serving("--workers", "1"))
        if binder:
            binder.wait_to_say("ready.")
        bench = Bench(
            STORES[store],
            scene,
            web,
            binder or web,
            Browser(web.url).sign_in("clerk"),
            portal.folder / "portal.sqlite3",
        )
        if "uploads" in wanted:
            yield from bench.uploads()
        if wanted != ["uploads"]:
            yield from bench.packets()


def main() -> None:
    known = ["uploads", *(kind.__name__ for kind in attachments.KINDS)]
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", nargs="+", choices=known, default=known)
    parser.add_argument("--store", nargs="+", choices=STORES, default=STORES)
    asked = parser.parse_args()
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "AWS_EC2_METADATA_DISABLED": "true"}
    django.setup()
    print("| Work | Store and worker | Files, MB | Added, MB | Allowed, MB | Target |")
    print("|---|---|--:|--:|--:|---|", flush=True)
    rows, table = [], sys.stdout
    with redirect_stdout(StringIO()):  # The tests' servers print their logs as they stop.
        for row in (row for store in asked.store for row in measure(store, asked.only)):
            rows.append(row)
            print(row, file=table, flush=True)
    sys.exit(0 if all(row.is_met for row in rows) else 1)


if __name__ == "__main__":
    main()
