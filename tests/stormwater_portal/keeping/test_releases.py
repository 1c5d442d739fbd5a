"""Every release's records open in this one. `tests/releases.py` makes a release's data set."""

import json
import tomllib
from datetime import datetime
from zipfile import ZipFile

import pytest
import time_machine

from casework.cases.models import Case
from casework.people.models import User
from casework.town.seed import is_migrated
from tests.migrated import ROOT
from tests.releases import FOLDER
from tests.stormwater_portal.keeping.steps import run

KINDS = {
    *("application", "permit", "modification", "agreement", "practice", "violation", "appeal"),
    *("discharge", "spill", "facility", "petition"),
}


def test_this_release_has_a_data_set():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (FOLDER / f"{version}.zip").exists()


@pytest.mark.on_postgresql
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_the_records_of_a_release_restore_migrate_verify_and_open(transactional_db, as_user, path):
    """The test database is taken back only by the migrations that the release lacked."""
    with ZipFile(path) as archive:
        made_at = datetime.fromisoformat(json.loads(archive.read("manifest.json"))["made_at"])
        count = len(archive.read("tables/cases_case.jsonl").splitlines())
    with time_machine.travel(made_at):
        run("restore", path)
        assert is_migrated()
        assert f"Cases checked: {count}." in run("verify", "--against", path)
        director = as_user(User.objects.get(email="director@example.org"))
        cases = Case.objects.exclude(number=None)
        assert {case.kind for case in cases} >= KINDS
        assert "Answer by" in director.get("/staff/").text
        for case in cases:
            assert case.number in director.get(case.get_absolute_url()).text
