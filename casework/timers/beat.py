"""Celery beat's scheduler. A sweep finds its own work, so there is no schedule worth storing."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    """Celery's own waits for a clock that was set back to catch up, even across a restart."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        now = self.app.now()
        if ahead := [entry for entry in self.schedule.values() if entry.last_run_at > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)

    def sync(self) -> None:
        """The file's age shows a health check that beat is alive. A full disk must not stop it."""
        with suppress(OSError):
            Path(self.app.conf.beat_schedule_filename).touch()
