"""Writes an archive while the portal runs: the rows from one snapshot, and then their files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import Exists, FileField, ForeignKey, Model, OuterRef
from django.utils import timezone

from casework.refusals import Refused
from casework.town.law import current_law
from stormwater_portal import environment
from stormwater_portal.keeping import archive, rows, schema
from stormwater_portal.keeping.snapshot import snapshot

# Everyone signs in again, and a packet is bound again. The cache and search index are no models.
LEFT_OUT = {"django_session", "hearings_packet", "records_binding"}
ATTEMPTS = 3


@dataclass(frozen=True)
class Written:
    path: Path
    cases: int
    files: int
    missing: list[str]
    orphaned: list[str]


def back_up(path: Path) -> Written:
    """Whatever is at `path` stays until the new archive is whole and on the disk.

    One that lacks a file or a row gets its own name, since the earlier may have the only copy.
    """
    _require_replaceable(path)
    # `mkstemp` lets only the owner read it.
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            for _ in range(ATTEMPTS):
                file.seek(0)
                file.truncate()
                written = _write(file, path)
                # If a missing file's row is gone too, it was discarded after the snapshot.
                if not written.missing or set(written.missing) <= _file_names(_tables()):
                    break
            file.flush()
            os.fsync(file.fileno())
        _require_replaceable(written.path)
        Path(draft).replace(written.path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return written


def _require_replaceable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file. Name one, such as {path / 'portal.zip'}.")
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise Refused(f"{path} exists and is not an earlier backup. Choose another name.")


def _is_backup(path: Path) -> bool:
    with suppress(BadZipFile), ZipFile(path) as zipped:
        return {archive.MANIFEST, archive.PROFILE} <= set(zipped.namelist())
    return False


def _tables() -> dict[str, type[Model]]:
    """As they are in the database, so that a new release can back up before it migrates."""
    migrations = schema.applied()
    schema.require_known(migrations, "The database")
    tables = schema.tables(migrations)
    if not {"town_town", "cases_case"} <= tables.keys():
        raise Refused(
            "The database is new, so there is nothing to back up. "
            "Check that STORMWATER_DATA_DIR and DATABASE_URL name the right one."
        )
    return {name: model for name, model in sorted(tables.items()) if name not in LEFT_OUT}


def _write(file: IO[bytes], path: Path) -> Written:
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        writer = archive.Writer(zipped)
        with snapshot():
            made_at, migrations, tables = timezone.now(), schema.applied(), _tables()
            columns = {name: list(rows.fields_of(model)) for name, model in tables.items()}
            for name, model in tables.items():
                lines = rows.lines(model._base_manager.all(), columns[name])
                writer.add(archive.table_member(name), map(b"".join, rows.in_batches(lines)))
            names, cases = _file_names(tables), tables["cases_case"]._base_manager.count()
            town = tables["town_town"]._base_manager.first()
            orphaned = list(_orphaned(tables))
        missing = [name for name in sorted(names) if not _add_file(writer, name)]
        writer.add(archive.PROFILE, [settings.PROFILE_SOURCE.encode()])
        if not environment.text("SECRET_KEY"):  # One that is set is the operator's to keep.
            writer.add(archive.SECRET_KEY, [settings.SECRET_KEY.encode()])
        manifest = archive.Manifest(
            format=archive.FORMAT,
            made_at=made_at,
            municipality=getattr(town, "municipality", "") or current_law().town.name,
            key_check=archive.key_check(),
            migrations=sorted(migrations),
            columns=columns,
            members=writer.members,
            missing=missing,
        )
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    named = path.with_stem(f"{path.stem}-incomplete") if missing or orphaned else path
    return Written(named, cases, len(names) - len(missing), missing, orphaned)


def _orphaned(tables: dict[str, type[Model]]) -> Iterator[str]:
    """Where a row points to one that was removed by hand. `restore` would refuse it."""
    for name, model in tables.items():
        for column, field in rows.fields_of(model).items():
            if isinstance(field, ForeignKey):
                others = field.target_field.model._base_manager
                target = others.filter(**{field.target_field.name: OuterRef(field.attname)})
                pointing = model._base_manager.exclude(**{field.attname: None})
                if pointing.filter(~Exists(target)).exists():
                    yield f"{name}.{column}"


def _file_names(tables: dict[str, type[Model]]) -> set[str]:
    return {
        name
        for model in tables.values()
        for field in rows.fields_of(model).values()
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.name, flat=True).iterator()
        if name
    }


def _add_file(writer: archive.Writer, name: str) -> bool:
    if not archive.stays_in_store(name):
        return False
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return False
    with file:
        writer.add(archive.FILES + name, archive.chunks_of(file))
    return True
