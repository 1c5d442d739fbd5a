"""An empty, migrated SQLite database. It is slow to make, so workers and later runs share one."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".pytest_cache" / "database"
KEPT, RECIPE = FOLDER / "portal.sqlite3", FOLDER / "made-from.json"
MADE_FROM = (
    "[!.]*/*/migrations/*.py",
    "casework/cases/index.py",
    "casework/edition.py",
    "casework/history/triggers.py",
    "casework/ledger/balances.py",
    "casework/town/seed.py",
    "standards/profiles/town-of-sheboygan.toml",
)


def _sources():
    paths = (path for pattern in MADE_FROM for path in ROOT.glob(pattern))
    return {hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def fingerprint():
    """Changes whenever a migrated database would."""
    return hashlib.sha256(" ".join(sorted(_sources())).encode()).hexdigest()[:16]


@cache
def database():
    """New migrations are applied to the kept one. Any other change makes it afresh."""
    wanted = _sources()
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / "lock"):
        made = set(json.loads(RECIPE.read_text())) if RECIPE.exists() else set()
        if made != wanted:
            _migrate(afresh=not made or not made < wanted)
            RECIPE.write_text(json.dumps(sorted(wanted)))
    return KEPT


def _migrate(afresh):
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        if not afresh:
            shutil.copy(KEPT, folder)
        variables = {
            "STORMWATER_DATA_DIR": folder,
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "stormwater_portal.settings",
        }
        command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"]
        subprocess.run(command, env=os.environ | variables, check=True)
        Path(folder, KEPT.name).replace(KEPT)
