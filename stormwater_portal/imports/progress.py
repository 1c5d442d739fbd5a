"""How far a worker has come.

The import's transaction hides its writes, so this is a small file in the store, where any web
process can read it. No import fails for want of it.
"""

import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from django.core.files.storage import default_storage
from django.utils import timezone

from casework.documents.stores import StoreFailed
from stormwater_portal.imports.models import Import

# The import may hold a lock, and must not wait out a hung store for each batch.
PAUSE_SECONDS = 60


@dataclass(frozen=True)
class Standing:
    stage: str = "Waiting to start"
    done: int = 0
    total: int = 0

    def __str__(self) -> str:
        if self.total > self.done:
            return f"{self.stage}: {self.done:,} of {self.total:,} rows"
        return f"{self.stage}: {self.done:,} rows" if self.done else self.stage


def _name(job: Import) -> str:
    return f"progress/import-{job.uuid.hex}-{job.turn}.json"


@dataclass
class Teller:
    job: Import
    silent_until: float = 0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() < self.silent_until:
            return
        said = {"at": timezone.now().isoformat(), "standing": asdict(Standing(stage, done, total))}
        try:
            default_storage.overwrite(_name(self.job), json.dumps(said).encode())  # type: ignore[attr-defined]
        except StoreFailed:
            self.silent_until = time.monotonic() + PAUSE_SECONDS


def _last_said(job: Import) -> dict[str, Any]:
    try:
        with default_storage.open(_name(job)) as file:
            return json.load(file)
    except (OSError, StoreFailed, ValueError):
        return {}


def of(job: Import) -> Standing:
    return Standing(**_last_said(job).get("standing", {}))


def last_heard(job: Import) -> datetime | None:
    said = _last_said(job)
    return datetime.fromisoformat(said["at"]) if said else None


def forget(job: Import) -> None:
    with suppress(OSError, StoreFailed):
        default_storage.delete(_name(job))
