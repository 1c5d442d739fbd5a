"""The portal's own settings, in a scratch folder. TEST_DATABASE_URL chooses PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="stormwater-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

# A developer's own variables must never point the tests at real records or a real mail server.
for _name in list(os.environ):
    if _name.startswith("STORMWATER_") or _name in {"REDIS_URL", "EMAIL_URL", "SECRET_KEY"}:
        del os.environ[_name]
os.environ["STORMWATER_DATA_DIR"] = _scratch
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from stormwater_portal.settings import *  # noqa: E402, F403
from stormwater_portal.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads contend for it as they do in a real portal.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4096

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
