"""The `stormwater-portal` command, which is also `manage.py`."""

import argparse
import gc
import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.core.management.base import handle_default_options
from django.db import DatabaseError

from stormwater_portal import data_folder, environment


def collect_garbage_less_often() -> None:
    """At Python's default, much of starting up and migrating is spent looking for cycles."""
    gc.set_threshold(50_000, 10, 10)


def _apply_settings_options() -> None:
    """Django reads these two itself, but only after `main` has loaded the settings."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--settings")
    parser.add_argument("--pythonpath")
    handle_default_options(parser.parse_known_args(sys.argv[2:])[0])


def main() -> None:
    collect_garbage_less_often()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stormwater_portal.settings")
    _apply_settings_options()
    if sys.argv[1:2] == ["demo"] and not environment.text("STORMWATER_DATA_DIR"):
        os.environ["STORMWATER_DATA_DIR"] = str(data_folder.default(demo=True))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has a § or a curly quote.
        if sys.argv[1:2] == ["profile"]:
            sys.stdout.reconfigure(encoding="utf-8")  # What it prints is saved as a file.
    if sys.argv[1:2] == ["profile"]:
        os.environ.pop("STORMWATER_PROFILE", None)  # It may be the very one that needs mending.
    try:
        _ = settings.INSTALLED_APPS  # Django would put off a wrong setting, or lose its message.
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()  # The reader, such as `head`, has all that it wanted.
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_explain(error))


def _discard_output() -> None:
    """Python flushes once more as it exits, and would complain of the closed pipe then."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _explain(error: Exception) -> str:
    if isinstance(error, DatabaseError):
        return f"The database failed (check DATABASE_URL or STORMWATER_DATA_DIR): {error}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
