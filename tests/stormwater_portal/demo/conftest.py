from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import connection

from stormwater_portal.demo import building, stories
from stormwater_portal.management.commands import demo as command


@pytest.fixture
def demo(db, settings, tmp_path, monkeypatch):
    """Runs the command and returns what it printed. The test database is already migrated."""
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(command, "call_command", Mock())

    def run(*arguments, serve=False):
        output = StringIO()
        call_command("demo", *arguments, no_serve=not serve, stdout=output)
        connection.check_constraints()  # As a commit would.
        return output.getvalue()

    return run


@pytest.fixture
def one_story(monkeypatch):
    monkeypatch.setattr(building, "STORIES", [stories.due_next_business_day])
