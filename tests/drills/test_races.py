"""A run of pytest has one database, so each database gets a run of `races.py` to itself."""

import os
import subprocess
import sys

from tests.servers import ROOT


def run_races(url):
    command = [sys.executable, "-m", "pytest", "tests/drills/races.py", "--verbose", "--tb=short"]
    return subprocess.run(command, cwd=ROOT, env=os.environ | {"TEST_DATABASE_URL": url}).returncode


def test_races_on_sqlite():
    assert run_races("") == 0


def test_races_on_postgresql(cluster):
    cluster.copy("postgres", "test_portal")
    assert run_races(cluster.url) == 0
