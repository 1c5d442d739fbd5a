"""Races between processes of the operating system, which share nothing but the database."""

import multiprocessing
import time
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

from casework.refusals import Refused
from stormwater_portal.startup import release_connections
from tests.servers import PATIENCE_SECONDS, wait_for

fork = multiprocessing.get_context("fork")
# One statement that lasts this long, on tables this small, is waiting for a lock.
BLOCKED_AFTER_SECONDS = 1


@contextmanager
def _running(job):
    """Yields a function that waits for what the job returns."""
    release_connections()
    receiver, sender = fork.Pipe(duplex=False)

    def run():
        try:
            sender.send(job())
        except Exception as error:
            sender.send(f"crashed: {error!r}")
            raise

    def result():
        assert receiver.poll(PATIENCE_SECONDS)
        return receiver.recv()

    process = fork.Process(target=run)
    process.start()
    result.is_ready = receiver.poll
    try:
        yield result
    finally:
        process.kill()
        process.join()


def _outcome(job):
    try:
        job()
    except Refused:
        return "refused"
    return "done"


def overlapping(first, second):
    """The worst timing: the second begins when the first has done everything but commit.

    Returns "done" or "refused" for each, and fails unless the second had to wait for the first.
    """
    uncommitted, may_commit, statement_began = fork.Event(), fork.Event(), fork.Value("d")

    def lead():
        with transaction.atomic():
            outcome = _outcome(first)
            uncommitted.set()
            may_commit.wait(PATIENCE_SECONDS)
        return outcome

    def timed(execute, *arguments):
        statement_began.value = time.monotonic()
        try:
            return execute(*arguments)
        finally:
            statement_began.value = 0

    def follow():
        with connection.execute_wrapper(timed):
            return _outcome(second)

    def is_blocked():
        return time.monotonic() - BLOCKED_AFTER_SECONDS > statement_began.value > 0

    with _running(lead) as led:
        wait_for(lambda: uncommitted.is_set() or led.is_ready(), "the first to act")
        with _running(follow) as followed:
            wait_for(lambda: is_blocked() or followed.is_ready(), "the second to act")
            assert not followed.is_ready(), f"The second did not wait: {followed()}"
            may_commit.set()
            return led(), followed()


def together(job, count):
    """Start that many processes on the job at one signal. Returns what each returned."""
    start = fork.Barrier(count)

    def run():
        start.wait(PATIENCE_SECONDS)
        return job()

    with ExitStack() as processes:
        results = [processes.enter_context(_running(run)) for _ in range(count)]
        return [result() for result in results]
