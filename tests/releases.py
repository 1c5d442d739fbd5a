"""Makes a release's data set: `python -m tests.releases` writes `data/releases/VERSION.zip`.

It is the demo, with blank drawings and tiny photographs, under a secret key that guards nothing.
"""

import os
import shutil
import tempfile
import tomllib
from pathlib import Path
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZIP_LZMA, ZipFile

import django
from django.core.management import call_command

from tests import migrated

FOLDER = Path(__file__).parent / "data" / "releases"


def make(path):
    from casework.notices import pdf
    from casework.notices.models import Notice
    from stormwater_portal.demo import building, photos, sheets

    captioned = photos._captioned
    with (
        patch.object(sheets.Sheet, "line"),
        patch.object(sheets.Sheet, "write"),
        patch.object(photos, "_captioned", lambda image, words: captioned(image.reduce(16), words)),
    ):
        building.build()
    pdf.of(Notice.objects.standing().first())
    call_command("verify")
    call_command("backup", path)
    repack(path)


def repack(path):
    """The same members, packed tighter for the repository."""
    with ZipFile(path) as loose:
        members = {name: loose.read(name) for name in loose.namelist()}
    with ZipFile(path, "w") as tight:
        for name, content in members.items():
            tight.writestr(name, content, ZIP_LZMA if len(content) > 5_000 else ZIP_DEFLATED)


if __name__ == "__main__":
    version = tomllib.loads((migrated.ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(migrated.database(), folder)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="stormwater_portal.settings",
            STORMWATER_DATA_DIR=folder,
            SECRET_KEY="This key signed only invented records, in a data set for the tests.",
            **dict.fromkeys(["STORMWATER_PROFILE", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"], ""),
        )
        django.setup()
        make(FOLDER / f"{version}.zip")
