"""How far a worker has come. It is in a file, because the import's transaction hides its writes."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from stormwater_portal.imports.models import Import


@dataclass(frozen=True)
class Standing:
    stage: str = "Waiting to start"
    done: int = 0
    total: int = 0

    def __str__(self) -> str:
        if self.total > self.done:
            return f"{self.stage}: {self.done:,} of {self.total:,} rows"
        return f"{self.stage}: {self.done:,} rows" if self.done else self.stage


def _path(job: Import) -> Path:
    return Path(settings.FILE_UPLOAD_TEMP_DIR) / f"import-{job.uuid.hex}-{job.turn}.json"


def tell(job: Import, stage: str, done: int, total: int) -> None:
    draft = _path(job).with_suffix(".new")
    with suppress(OSError):  # Windows cannot replace a file that a page is reading.
        draft.write_text(json.dumps(asdict(Standing(stage, done, total))))
        draft.replace(_path(job))


def of(job: Import) -> Standing:
    try:
        return Standing(**json.loads(_path(job).read_text()))
    except (OSError, ValueError):
        return Standing()


def last_heard(job: Import) -> datetime | None:
    try:
        return datetime.fromtimestamp(_path(job).stat().st_mtime, UTC)
    except OSError:
        return None


def forget(job: Import) -> None:
    with suppress(OSError):
        _path(job).unlink()
