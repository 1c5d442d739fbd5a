"""One cluster is migrated and filled for the run, and each drill gets a copy of its database."""

import shutil
import subprocess

import pytest

from casework.notices import pdf
from tests import migrated, servers
from tests.drills.clock import Clock
from tests.drills.stack import Stack, portal_on
from tests.needs import need

pytest.register_assert_rewrite("tests.drills.office")

# Each scene follows from the one before it.
SCENES = {"march": "first_of_march", "april": "until_the_last_day_of_review"}


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Its template is migrated. That is slow, so a dump is kept for as long as it would match."""
    dump = migrated.FOLDER / f"postgresql-{migrated.fingerprint()}.sql"
    with servers.postgresql() as server:
        url = server.template_url
        if dump.exists():
            load = [server.programs / "psql", "-qv", "ON_ERROR_STOP=1", "-f", dump, url]
            subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
        else:
            servers.Portal(tmp_path_factory.mktemp("data"), DATABASE_URL=url).output("migrate")
            dump.parent.mkdir(parents=True, exist_ok=True)
            dump.write_bytes(subprocess.check_output([server.programs / "pg_dump", url]))
        yield server


@pytest.fixture(scope="session")
def scenes(cluster, tmp_path_factory):
    """A folder that holds each scene's files. Its database bears the same name."""
    need(pdf.available(), "Pango")
    folder = tmp_path_factory.mktemp("scenes")
    clock = Clock(folder / "clock")
    clock.set("2027-03-01 10:00")
    portal = portal_on(clock, folder / "data", DATABASE_URL=cluster.url)
    cluster.copy("postgres", "portal")
    for name, function in SCENES.items():
        portal.script(f"from tests.drills import scene; scene.{function}()")
        cluster.copy("portal", name)
        shutil.copytree(portal.folder, folder / name)
    return folder


def _stack(scene, when, cluster, scenes, folder):
    cluster.copy(scene, "portal")
    shutil.copytree(scenes / scene, folder / "data")
    with Stack(folder, cluster) as stack:
        stack.clock.set(when)
        yield stack


@pytest.fixture
def march(cluster, scenes, tmp_path):
    """Not yet started, on the day that the scene's cases began."""
    yield from _stack("march", "2027-03-01 16:30", cluster, scenes, tmp_path)


@pytest.fixture
def stack(cluster, scenes, tmp_path):
    """Not yet started, at the close of the last day of two reviews."""
    yield from _stack("april", "2027-04-12 16:30", cluster, scenes, tmp_path)
