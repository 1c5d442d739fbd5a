"""Filling a database with the demo, all or nothing, and never over real records."""

from django.core.cache import cache
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, transaction

from casework.cases.models import Case
from casework.documents.models import Upload
from casework.history import triggers
from casework.notices.models import Notice
from casework.people.models import User
from casework.refusals import Refused
from casework.town.models import SettingsChange, Town
from stormwater_portal.demo import (
    abatement_stories,
    access_stories,
    cast,
    construction_stories,
    enforcement_stories,
    facility_stories,
    land,
    maintenance_stories,
    outfall_stories,
    report_stories,
    stories,
    timeline,
)
from stormwater_portal.demo.scene import Scene

STORIES = (
    *stories.STORIES,
    *construction_stories.STORIES,
    *maintenance_stories.STORIES,
    *enforcement_stories.STORIES,
    *outfall_stories.STORIES,
    *report_stories.STORIES,
    *abatement_stories.STORIES,
    *access_stories.STORIES,
    *facility_stories.STORIES,
)


def is_demo() -> bool:
    has_town = Town._meta.db_table in connection.introspection.table_names()
    return has_town and Town.objects.filter(is_demo=True).exists()


def check_holds_nothing_real() -> None:
    """This works before `migrate`, so that a real database is not even upgraded."""
    tables = connection.introspection.table_names()
    present = (model for model in (User, Case, SettingsChange) if model._meta.db_table in tables)
    if not is_demo() and any(model._default_manager.exists() for model in present):
        raise Refused(
            "This database holds real records, so the demo will not touch it. Set "
            "STORMWATER_DATA_DIR to an empty folder, and leave DATABASE_URL unset."
        )


def build() -> None:
    """Fill an empty database, or replace an earlier demo. If it fails, what was there stays."""
    scene = None
    try:
        with transaction.atomic():
            check_holds_nothing_real()
            old_files = _erase() if is_demo() else []
            scene = Scene()
            told = [story(scene) for story in STORIES]
            timeline.play(told, opening=_open_office, not_before=scene.law.town.adopted_on)
            land.lay_out()
    except BaseException:
        for upload in scene.uploads if scene else ():
            upload.file.delete(save=False)
        raise
    for name in old_files:
        default_storage.delete(name)


def _open_office() -> None:
    cast.open_accounts()
    cast.furnish_office()
    cast.seat_boards()


def _erase() -> list[str]:
    """Empty every table, and return the files that are then of no use."""
    files = [
        *Upload.objects.values_list("file", flat=True),
        *Notice.objects.exclude(pdf="").values_list("pdf", flat=True),
    ]
    triggers.remove()
    call_command("flush", interactive=False, verbosity=0)  # It seeds, and puts the triggers back.
    cache.clear()
    return files
