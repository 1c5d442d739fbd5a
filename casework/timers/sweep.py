"""Everything that time alone brings about. Running it twice, late or at once does no harm."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from django.utils import timezone

from casework import acts, registry
from casework.cases.models import Case
from casework.deadlines import reminders
from casework.deadlines.models import Deadline
from casework.documents import storage
from casework.notices import outbox
from casework.timers.actions import cleared_to_send, send_held
from casework.timers.models import Timers

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Swept:
    settled: int
    reminded: int
    sent: int
    failed: int


def sweep() -> Swept:
    began = timezone.now()  # Its end would hide a break in time that fell within it.
    last = Timers.checked().swept_at
    kept = keep_time()
    if not kept.failed:  # Otherwise the dashboard and /healthz show stale timers.
        Timers.objects.update(swept_at=began)
    for job in registry.SWEEP_JOBS:
        try:
            job()
        except Exception:
            logger.exception("The sweep failed in %s", job.__module__)
    sent = outbox.deliver()
    if not last or timezone.localdate(last) != timezone.localdate(began):
        storage.discard_unused()  # It reads every upload, so once a day is enough.
    return replace(kept, sent=sent)


def keep_time() -> Swept:
    """The sweep without its outbox."""
    settled, failed = settle_all()
    for find, step in (*registry.SWEEP_STEPS, (cleared_to_send, send_held)):
        failed += _each(find(), step)[1]
    reminded, unreminded = remind_all()
    return Swept(settled, reminded, 0, failed + unreminded)


def settle_all() -> tuple[int, int]:
    """Let every deadline that has run out take its effect. One indexed query when none has."""
    run_out = Deadline.objects.run_out(timezone.localdate())
    return _each(Case.objects.filter(pk__in=run_out.values("case")), acts.settle)


def remind_all() -> tuple[int, int]:
    to_remind = Deadline.objects.open().filter(remind_on__lte=timezone.localdate())
    return _each(Case.objects.filter(pk__in=to_remind.values("case")), reminders.send)


def _each(cases: Iterable[Case], step: Callable[[Case], int]) -> tuple[int, int]:
    """How much was done, and on how many cases it failed. One case never stops the rest."""
    done = failed = 0
    for case in cases:
        try:
            done += step(case)
        except Exception:
            logger.exception("The timers failed on %s", case.number)
            failed += 1
    return done, failed
