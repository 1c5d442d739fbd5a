"""The archive: one ZIP, whose manifest says what it holds and gives a hash of every member."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from django.core.files.storage import default_storage
from django.utils.crypto import salted_hmac
from pydantic import BaseModel

from casework.refusals import Refused

FORMAT = 1
MANIFEST, PROFILE, SECRET_KEY = "manifest.json", "profile.toml", "secret-key"
FILES = "files/"
CHUNK = 1024 * 1024


class Manifest(BaseModel):
    format: int
    made_at: datetime
    municipality: str
    key_check: str
    migrations: list[tuple[str, str]]
    columns: dict[str, list[str]]
    members: dict[str, str]
    # Files that the records name, and that were not in the file store.
    missing: list[str] = []


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def key_check() -> str:
    """Tells one secret key from another without giving it away."""
    return salted_hmac("archive", "key check", algorithm="sha256").hexdigest()


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK), b"")


def sha256_of(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks_of(file):
        digest.update(chunk)
    return digest.hexdigest()


def stored_sha256(name: str) -> str | None:
    """Of a file in the file store, or None if it is not there."""
    if not (stays_in_store(name) and default_storage.exists(name)):
        return None
    with default_storage.open(name) as file:
        return sha256_of(file)


def stays_in_store(name: str) -> bool:
    """On any system: no root, drive, backslash or step upward."""
    return not ({"", ".", ".."} & set(name.split("/")) or {"\\", ":", "\0"} & set(name))


class Writer:
    def __init__(self, zipped: ZipFile) -> None:
        self.zipped = zipped
        self.members: dict[str, str] = {}

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        digest = hashlib.sha256()
        with self.zipped.open(name, "w", force_zip64=True) as member:
            for chunk in chunks:
                digest.update(chunk)
                member.write(chunk)
        self.members[name] = digest.hexdigest()


class Archive:
    """One that has been read through once, and found whole."""

    def __init__(self, zipped: ZipFile) -> None:
        self.zipped = zipped
        said = json.loads(zipped.read(MANIFEST))
        if (
            isinstance(said, dict)
            and isinstance(said.get("format"), int)
            and said["format"] > FORMAT
        ):
            raise Refused(f"{zipped.filename} is from a newer release. Upgrade the portal first.")
        try:
            self.manifest = Manifest.model_validate(said)
        except ValueError as error:
            raise ValueError("its manifest cannot be read") from error
        self._check_members()

    def _check_members(self) -> None:
        listed = self.manifest.members
        needed = {PROFILE, *map(table_member, self.manifest.columns), *listed}
        if absent := needed - (listed.keys() & set(self.zipped.namelist())):
            raise ValueError(f"{min(absent)} is missing")
        for name, expected in listed.items():
            if not stays_in_store(name):
                raise ValueError(f"the name {name!r} leads out of the file store")
            with self.zipped.open(name) as member:
                if sha256_of(member) != expected:
                    raise ValueError(f"{name} is not as it was written")

    @property
    def files(self) -> dict[str, str]:
        """The hash of each, by its name in the file store."""
        members = self.manifest.members.items()
        return {name.removeprefix(FILES): sha for name, sha in members if name.startswith(FILES)}

    def rows(self, table: str) -> Iterator[list[Any]]:
        with self.zipped.open(table_member(table)) as member:
            yield from map(json.loads, member)

    def text(self, name: str) -> str | None:
        return self.zipped.read(name).decode() if name in self.manifest.members else None


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refused(f"Cannot read {path} ({error.strerror}).") from error
    with file:
        try:
            archive = Archive(ZipFile(file))
        except Refused:
            raise
        except Exception as error:  # What `zipfile` raises depends on which byte is wrong.
            cause = "it has no manifest" if isinstance(error, KeyError) else error
            raise Refused(f"{path} is damaged, cut short or not a backup: {cause}.") from error
        yield archive
