"""Loads an archive into a database with no records, at the migrations that the archive names.

Whatever can be refused is refused before anything is changed. The rows then go in as one
transaction, and are migrated forward as any database of that age would be.
"""

import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from casework.cases import index
from casework.documents.stores import StoreFailed
from casework.refusals import Refused
from casework.timers.models import Timers
from casework.town.law import current_law
from stormwater_portal import environment
from stormwater_portal.keeping import archive, rows, schema
from stormwater_portal.keeping.archive import Archive

Tables = dict[str, type[Model]]

# What `migrate` and `serve` fill before anyone has used the portal.
SEEDED = {
    "auth_group",
    "auth_permission",
    "django_content_type",
    "django_session",
    "people_staffinvitation",
    "timers_timers",
    "town_feerate",
    "town_feeschedule",
    "town_officedays",
    "town_storedprofile",
    "town_town",
}
MAY_HAVE_GONE = "It was waiting when the backup was taken, and may have been sent since."


def restore(source: Archive) -> list[str]:
    """Returns what the operator should know."""
    migrations = frozenset(source.manifest.migrations)
    schema.require_known(migrations, "The archive")
    schema.require_known(schema.applied(), "The database")
    _require_same_municipality(source)
    tables = schema.tables(migrations)
    _require_same_columns(source, tables)
    _require_no_records(schema.tables(schema.applied()))
    wanted = _files_to_store(source)

    stored: list[str] = []
    try:
        schema.move_to(migrations)
        for name in wanted:
            stored.append(name)
            _store(source, name)
        with transaction.atomic():
            _require_no_records(tables)
            _load(source, tables)
            held = _hold_mail(tables)
            notes = _take_secret_key(source)
    except BaseException:
        with suppress(StoreFailed):  # A second try takes up whatever files are left.
            for name in stored:
                default_storage.delete(name)
        raise
    finally:
        ContentType.objects.clear_cache()
        call_command("migrate", interactive=False, verbosity=0)

    director = current_law().town.director_title
    notes.append(f"Automatic letters are held until the {director} confirms the record.")
    if held:
        notes.append(
            f"E-mails that were waiting, and may have gone since: {held:,}. "
            "Send or dismiss each under “Failed notices” on the dashboard."
        )
    if missing := source.manifest.missing:
        notes.append(
            f"Files that were already missing when this backup was taken: {len(missing):,}. "
            "`verify` names their cases, and an earlier backup may have them."
        )
    if source.text(archive.PROFILE) != settings.PROFILE_SOURCE:
        notes.append(f"The profile in use differs from the archive's {archive.PROFILE}.")
    return notes


def _require_same_municipality(source: Archive) -> None:
    town, owner = current_law().town, source.manifest.municipality
    if owner not in (town.name, *town.former_names):
        raise Refused(
            f"STORMWATER_PROFILE is for the {town.name}, but the archive holds the records of the "
            f"{owner}. Name that profile: the archive has a copy, as {archive.PROFILE}."
        )


def _require_same_columns(source: Archive, tables: Tables) -> None:
    for name, columns in source.manifest.columns.items():
        if name not in tables or set(columns) != rows.fields_of(tables[name]).keys():
            raise Refused(f"The archive is damaged: {name} does not fit the migrations it names.")


def _require_no_records(tables: Tables) -> None:
    if any(model._base_manager.exists() for name, model in tables.items() if name not in SEEDED):
        raise Refused(
            f"The database {connection.settings_dict['NAME']} already holds records, and restore "
            "never overwrites any. Name an empty STORMWATER_DATA_DIR or DATABASE_URL."
        )


def _files_to_store(source: Archive) -> list[str]:
    """A town that changes only its database has them all already."""
    wanted = []
    for name, expected in source.files.items():
        found = archive.stored_sha256(name)
        if found is None:
            wanted.append(name)
        elif found != expected:
            raise Refused(
                f"The file store already has a different {name}, and restore never overwrites a "
                "file. Move it away, or name an empty STORMWATER_DATA_DIR or bucket."
            )
    return wanted


def _store(source: Archive, name: str) -> None:
    with source.zipped.open(archive.FILES + name) as member:
        file = File(member, name)
        file.size = source.zipped.getinfo(archive.FILES + name).file_size
        if (given := default_storage.save(name, file)) != name:
            default_storage.delete(given)
            raise Refused(f"The file store would not keep {name} under that name.")


def _load(source: Archive, tables: Tables) -> None:
    """Foreign keys are deferred on both databases, so the order of the tables does not matter."""
    for each in (index.CASES, index.PARCELS, index.OWNERS):
        each.suspend()
    with connection.cursor() as cursor:
        for name in SEEDED & tables.keys():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        try:
            for name, columns in source.manifest.columns.items():
                rows.insert(tables[name], columns, source.rows(name))
            name = "its records"
            connection.check_constraints()
        except (DataError, IntegrityError, ValidationError, ValueError) as error:
            cause = " ".join(str(error).split())
            raise Refused(f"Nothing was restored. The database refuses {name}: {cause}") from error
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    index.install()


def _hold_mail(tables: Tables) -> int:
    """The portal may have gone on after the backup, and nobody here knows what it sent."""
    doubt = {"doubt": Timers.Doubt.RESTORED}
    tables["timers_timers"]._base_manager.update_or_create(pk=1, defaults=doubt)
    waiting = tables["notices_email"]._base_manager.exclude(try_at=None)
    return waiting.update(try_at=None, error=MAY_HAVE_GONE)


def _take_secret_key(source: Archive) -> list[str]:
    """The links that owners were sent are signed with it."""
    if source.manifest.key_check == archive.key_check():
        return []
    key = source.text(archive.SECRET_KEY)
    if key and not environment.text("SECRET_KEY"):
        with tempfile.NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as draft:
            draft.write(key)
        Path(draft.name).replace(settings.DATA_DIR / "secret-key")
        return []
    where = f"the archive's {archive.SECRET_KEY}" if key else "what it was at the backup"
    return [f"Owners' signed links will not work until SECRET_KEY is set to {where}."]
