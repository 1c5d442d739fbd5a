"""The portal as pip installs it, run from a folder that holds none of its source."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

from tests.needs import need
from tests.servers import ROOT, Portal, fetch

PACKAGES = ["stormwater_portal", "idde", "enforcement", "permits", "casework", "standards"]
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def pip(command, *arguments):
    subprocess.run([sys.executable, "-m", "pip", command, *OFFLINE, *arguments], check=True)


def from_wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def from_git(folder):
    """A repository of the files as they stand, so that this passes before they are committed."""
    git = need(shutil.which("git"), "git")
    for name in [*PACKAGES, "templates", "static"]:
        shutil.copytree(ROOT / name, folder / name)
    for name in [".gitignore", "README.md", "pyproject.toml"]:
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in [["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Test"]]:
        subprocess.run([git, *author, *step], cwd=folder, check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}


def install(source, folder):
    need(find_spec("hatchling"), "hatchling, which `make test` installs")
    target = folder / "installed"
    pip("install", "--target", target, source(folder / "source"))
    command = [sys.executable, str(target / "bin" / "stormwater-portal")]
    portal = Portal.migrated(folder / "data", command=command, cwd=folder, PYTHONPATH=str(target))
    places = portal.script(f"for name in {PACKAGES}: print(__import__(name).__file__)")
    assert places.splitlines() == [str(target / name / "__init__.py") for name in PACKAGES]
    for name in PACKAGES:
        assert files_in(target / name) >= files_in(ROOT / name)
    for name in ("templates", "static"):
        assert files_in(target / "stormwater_portal" / name) == files_in(ROOT / name)
    return portal


def test_an_installed_portal_serves_its_pages_and_runs_its_commands(tmp_path):
    portal = install(from_git, tmp_path)
    assert portal.output("deadline", "2027-03-01", "30") == "2027-04-12\n"

    with portal.serving() as running:
        status, page = fetch(running.url)
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert status == 200
        assert "/static/css/portal.css" in assets
        assert {path: fetch(running.url + path)[0] for path in assets} == dict.fromkeys(assets, 200)

    assert "Deadlines settled: 0" in portal.output("sweep")
    assert portal.export("cases") == []


def test_a_wheel_holds_every_file_that_the_portal_needs(tmp_path):
    assert install(from_wheel, tmp_path).export("cases") == []
