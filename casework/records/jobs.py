"""Binding in the background. A PDF is kept under a hash of all that is in it.

Every request works out afresh what this reader may see, and is given only a PDF made from exactly
that. So none is ever stale, and a worker needs no rules of access.
"""

import hashlib
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import IO
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DatabaseError, connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from casework import background
from casework.documents.stores import StoreFailed
from casework.records.binding import bind, require_pango
from casework.records.models import Binding
from casework.records.volumes import Volume
from casework.refusals import Refused

logger = logging.getLogger(__name__)
State = Binding.State

HEARTBEAT_SECONDS = 10
LOST_AFTER = timedelta(minutes=1)
MOST_TURNS = 3
# A record names the day on which it was made, so yesterday's is never asked for again.
KEEP = timedelta(days=1)

# One at a time, to bound the web server's memory.
_here = ThreadPoolExecutor(max_workers=1, thread_name_prefix="binding")


def ask(subject: str, volume: Volume) -> Binding:
    """The binding of this volume as it stands, begun or revived if need be."""
    recipe = volume.recipe()
    made_from = hashlib.sha256(recipe.encode()).hexdigest()
    kept = Binding.objects.defer("recipe").filter(subject=subject)
    while not (job := kept.filter(made_from=made_from).first()):
        require_pango()
        _discard(kept.exclude(made_from=made_from))
        particulars = {"made_from": made_from, "recipe": recipe}
        job, is_new = Binding.objects.get_or_create(subject=subject, defaults=particulars)
        if is_new:
            _dispatch(job)
            return job
    if job.state in {State.WAITING, State.AT_WORK} and timezone.now() - job.heard_at > LOST_AFTER:
        _revive(job)
    return job


def forget(job: Binding) -> None:
    """So that the next request begins again."""
    _discard(Binding.objects.filter(pk=job.pk))


def discard_old() -> None:
    _discard(Binding.objects.filter(asked_at__lt=timezone.now() - KEEP))


def _discard(jobs: QuerySet[Binding]) -> None:
    for pk, name in jobs.values_list("pk", "file"):
        Binding.objects.filter(pk=pk, file=name).delete()
        if name:
            with suppress(StoreFailed):
                default_storage.delete(name)


def _dispatch(job: Binding) -> None:
    def start() -> None:
        if not background.enqueue("casework.records.tasks.work", job.pk):
            _here.submit(_work_and_close, job.pk)

    transaction.on_commit(start)


def _revive(job: Binding) -> None:
    """By the page that waits for it, which is there even when the workers and the sweep are not."""
    silent, now = _this_turn(job).filter(heard_at=job.heard_at), timezone.now()
    if job.state == State.WAITING:
        if silent.update(heard_at=now):
            transaction.on_commit(lambda: _here.submit(_work_and_close, job.pk))
    elif job.turn >= MOST_TURNS:
        job.failure = "The work kept stopping partway. The server may be short of memory."
        if silent.update(state=State.FAILED, failure=job.failure):
            job.state = State.FAILED
    elif silent.update(state=State.WAITING, turn=job.turn + 1, heard_at=now):
        _dispatch(job)


def _this_turn(job: Binding) -> QuerySet[Binding]:
    return Binding.objects.filter(pk=job.pk, turn=job.turn, state=job.state)


def _work_and_close(pk: int) -> None:
    try:
        work(pk)
    except Exception:
        logger.exception("Binding %s was dropped, and is tried again when it is asked for", pk)
    finally:
        connections.close_all()


def work(pk: int) -> None:
    """Take the binding's turn, unless another worker has."""
    job = Binding.objects.filter(pk=pk, state=State.WAITING).first()
    if not (job and _this_turn(job).update(state=State.AT_WORK, heard_at=timezone.now())):
        return
    job.state = State.AT_WORK
    try:
        with _heartbeat(job):
            volume = Volume.from_recipe(job.recipe)
            with bind(volume.title, volume.subtitle, volume.chapters) as file:
                _keep(job, file)
    except Refused as refusal:
        _this_turn(job).update(state=State.FAILED, failure=str(refusal)[:300])
    except Exception:
        logger.exception("Could not bind %s", job)
        failure = "The portal met a fault of its own, which is in the server's log."
        _this_turn(job).update(state=State.FAILED, failure=failure)


def _keep(job: Binding, file: IO[bytes]) -> None:
    name = default_storage.save(f"packets/{uuid4().hex}.pdf", File(file))
    if not _this_turn(job).update(state=State.DONE, file=name, recipe=""):
        default_storage.delete(name)


@contextmanager
def _heartbeat(job: Binding) -> Iterator[None]:
    """From a thread, because one plan set may take longer than anyone would wait for a sign."""
    finished = Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):
                _this_turn(job).update(heard_at=timezone.now())
            connections.close_all()

    Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        finished.set()
