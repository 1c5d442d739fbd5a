"""An import from the page: each check and each storing is a turn, which one worker takes."""

import logging
from dataclasses import asdict
from datetime import timedelta
from threading import Thread
from typing import Any
from uuid import UUID

from django.core.files import File
from django.db import connections
from django.db.models import F, QuerySet
from django.utils import timezone

from casework import background
from casework.documents import storage, stores
from casework.people.models import User
from casework.refusals import Refused
from stormwater_portal.imports import progress
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.kinds.base import Kind
from stormwater_portal.imports.models import Import
from stormwater_portal.imports.report import Report
from stormwater_portal.imports.running import Choices, run_import

logger = logging.getLogger(__name__)
State = Import.State

# A file of up to this many bytes is dealt with while the browser waits.
SHORT = 16 * 1024
LOST_AFTER = timedelta(minutes=1)
DEAD_AFTER = timedelta(minutes=10)


def begin(kind: Kind, file: File, user: User, key: UUID) -> Import:
    """Keep the file and check it. The same key again leads to the same import."""
    if job := Import.objects.filter(uuid=key).first():
        return job
    upload = storage.keep_for_download(file, user)
    particulars = {"kind": kind.name, "file_name": upload.name, "upload": upload, "user": user}
    job, is_new = Import.objects.get_or_create(uuid=key, defaults=particulars)
    if is_new:
        _dispatch(job)
    return job


def check_again(job: Import, turn: int, choices: Choices) -> bool:
    """The old report goes, so that a check that fails leaves no preview to confirm."""
    return _ask(job, turn, state=State.CHECKING, choices=asdict(choices), report={}, remarks=[])


def confirm(job: Import, turn: int, user: User) -> bool:
    """Import the file as it was previewed on that turn. False if it has moved on since."""
    return job.is_ready and job.turn == turn and _ask(job, turn, state=State.STORING, user=user)


def _ask(job: Import, turn: int, **changes: Any) -> bool:
    idle = Import.objects.filter(pk=job.pk, turn=turn, state__in=[State.CHECKED, State.FAILED])
    now = timezone.now()
    if not idle.update(turn=F("turn") + 1, asked_at=now, started_at=None, failure="", **changes):
        return False
    _dispatch(job)
    return True


def _dispatch(job: Import) -> None:
    if job.upload and job.upload.size <= SHORT:
        work(job.pk)
    elif not background.enqueue("stormwater_portal.imports.tasks.work", job.pk):
        # Not a daemon, so that the `sweep` command waits for an import that it picked up.
        Thread(target=_work_and_close, args=[job.pk], name="import", daemon=False).start()


def _work_and_close(pk: int) -> None:
    try:
        work(pk)
    finally:
        connections.close_all()


def _this_turn(job: Import) -> QuerySet[Import]:
    return Import.objects.filter(pk=job.pk, turn=job.turn, state=job.state)


def work(pk: int) -> None:
    """Take the import's turn, unless another worker has."""
    job = Import.objects.defer("remarks").filter(pk=pk, state__in=Import.AT_WORK).first()
    if not (job and _this_turn(job).filter(started_at=None).update(started_at=timezone.now())):
        return
    try:
        _run(job)
    except Refused as refusal:
        _this_turn(job).update(state=State.FAILED, failure=str(refusal)[:300])
    except Exception:
        logger.exception("The import of %s failed", job.file_name)
        failure = "The portal met a fault of its own, which is in the server's log."
        _this_turn(job).update(state=State.FAILED, failure=failure)
    finally:
        progress.forget(job)


def _run(job: Import) -> None:
    def mark_done(report: Report) -> None:
        """In the import's own transaction, so that the state always says what was stored."""
        if not _this_turn(job).update(state=State.DONE, **report.to_keep()):
            raise Refused("It was given up for lost.")

    assert job.upload is not None
    dry = job.state == State.CHECKING
    with stores.on_disk(job.upload.file.name or "") as path:
        report = run_import(
            KINDS[job.kind],
            path,
            name=job.file_name,
            user=job.user,
            choices=Choices(**job.choices),
            dry=dry,
            progress=progress.Teller(job),
            before_commit=mark_done,
        )
    if dry or report.problems:
        _this_turn(job).update(state=State.CHECKED, **report.to_keep())


def recover() -> None:
    """For the sweep: start what no worker took, fail what one dropped, forget what was left."""
    now = timezone.now()
    for job in Import.objects.filter(state__in=Import.AT_WORK).defer("report", "remarks"):
        if job.started_at is None:
            if now - job.asked_at > LOST_AFTER:
                _dispatch(job)
        elif now - (progress.last_heard(job) or job.started_at) > DEAD_AFTER:
            failure = "The work stopped partway, perhaps because the server was restarted."
            _this_turn(job).update(state=State.FAILED, failure=failure)
            progress.forget(job)
    left = Import.objects.filter(asked_at__lt=now - storage.KEEP_UNUSED).exclude(state=State.DONE)
    if left.exists():
        left.delete()
