"""The file store in the data folder, and how either store says that it has failed."""

import errno
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from casework.refusals import Refused

logger = logging.getLogger(__name__)


class StoreFailed(Refused):
    """The store is down or full. A file that is merely absent raises `FileNotFoundError`."""

    def __init__(self, *, full: bool = False) -> None:
        self.problem = f"The portal's file store is {'full' if full else 'not working'}."
        super().__init__(f"{self.problem} Try again later, and tell the office if it goes on.")


def failure(error: Exception, *, full: bool = False) -> StoreFailed:
    """The cause may name a path or a server, so it goes to the log and not to the person."""
    logger.error("The file store failed: %s", error)
    no_room = isinstance(error, OSError) and error.errno in {
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
    }
    return StoreFailed(full=full or no_room)


@contextmanager
def writing_to_disk() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except OSError as error:
        raise failure(error) from error


class FolderStore(FileSystemStorage):
    def _save(self, name: str, content: File) -> str:
        try:
            return super()._save(name, content)  # type: ignore[misc]
        except OSError as error:
            with suppress(OSError):
                self.delete(name)  # Part of it may have been written.
            raise failure(error) from error

    def overwrite(self, name: str, content: bytes) -> None:
        """For a small file with one writer. A reader gets the old one or the new one, whole."""
        path = Path(self.path(name))
        draft = path.with_suffix(".new")
        with writing_to_disk():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            draft.replace(path)


@contextmanager
def on_disk(name: str) -> Iterator[Path]:
    """A stored file, for a reader that needs a path. From a bucket it is a passing copy."""
    if isinstance(default_storage, FileSystemStorage):
        yield Path(default_storage.path(name))
        return
    with TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
        path = Path(folder, "copy")
        with writing_to_disk(), default_storage.open(name) as file, path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        yield path
