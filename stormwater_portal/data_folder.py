"""The folder that holds the embedded database, the files and the generated secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def default(*, demo: bool = False) -> Path:
    return user_data_path("stormwater-portal-demo" if demo else "stormwater-portal", False)


def prepare(folder: Path) -> Path:
    folder = folder.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "incoming").mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        message = f"STORMWATER_DATA_DIR: cannot write to {folder} ({error.strerror})."
        raise ImproperlyConfigured(message) from error
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """Made on first use. Processes that start together all end up with the same one."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    if key := path.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new key.")
