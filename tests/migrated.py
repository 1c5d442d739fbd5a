"""An empty, migrated SQLite database. It is slow to make, so workers and later runs share one."""

import hashlib
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / ".pytest_cache" / "databases"
MADE_FROM = (
    "[!.]*/*/migrations/*.py",
    "casework/cases/index.py",
    "casework/history/triggers.py",
    "casework/town/seed.py",
    "requirements.txt",
    "standards/profiles/town-of-sheboygan.toml",
)


@cache
def database():
    sources = sorted(path for pattern in MADE_FROM for path in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    kept = KEPT / f"{digest}.sqlite3"
    KEPT.mkdir(parents=True, exist_ok=True)
    with FileLock(KEPT / "lock"):
        if not kept.exists():
            for stale in KEPT.glob("*.sqlite3"):
                stale.unlink()
            _migrate(kept)
    return kept


def _migrate(path):
    with tempfile.TemporaryDirectory(dir=KEPT) as folder:
        variables = {
            "STORMWATER_DATA_DIR": folder,
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "stormwater_portal.settings",
        }
        command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"]
        subprocess.run(command, env=os.environ | variables, check=True)
        Path(folder, "portal.sqlite3").rename(path)
