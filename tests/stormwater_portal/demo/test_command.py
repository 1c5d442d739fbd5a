"""The `demo` command, which must be harmless to real records."""

from unittest.mock import Mock

import pytest
from django.core.management import CommandError
from django.db import IntegrityError, transaction

from casework.cases.models import Case
from casework.history.models import HistoryEntry
from casework.ledger.models import LedgerEntry
from casework.notices.models import Email
from casework.people.models import User
from casework.town.models import Town
from stormwater_portal import server
from stormwater_portal.demo import building
from stormwater_portal.management.commands import demo as command
from tests import builders


def stored_files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("arguments", [[], ["--reset"], ["--cases", "5"]])
def test_a_database_with_real_records_is_refused_untouched(demo, applicant, arguments):
    with pytest.raises(CommandError, match="real records"):
        demo(*arguments)
    assert list(User.objects.all()) == [applicant]
    assert not Town.get().is_demo
    command.call_command.assert_not_called()


@pytest.mark.parametrize("arguments", [["--cases", "-1"], ["--port", "70000"]])
def test_a_bad_argument_is_named(demo, arguments):
    with pytest.raises(CommandError, match=arguments[0]):
        demo(*arguments)


def test_a_second_run_keeps_the_demo_and_reset_rebuilds_it(demo, one_story, tmp_path):
    demo()
    visitor, files = builders.person("visitor"), stored_files(tmp_path)
    assert "Kept the demo" in demo()
    assert User.objects.filter(email=visitor.email).exists()

    demo("--reset")
    assert not User.objects.filter(email=visitor.email).exists()
    assert Case.objects.get().number.endswith("-0001")
    assert not files & stored_files(tmp_path)
    with pytest.raises(IntegrityError), transaction.atomic():
        LedgerEntry.objects.update(amount_cents=0)


@pytest.mark.parametrize("rebuilding", [False, True])
def test_an_interrupted_fill_changes_nothing(demo, one_story, tmp_path, rebuilding):
    def interrupted(scene):
        yield scene.ago(0)
        raise KeyboardInterrupt

    def everything():
        rows = [list(model.objects.values()) for model in (User, Case, Town, HistoryEntry)]
        return rows, stored_files(tmp_path)

    if rebuilding:
        demo()
    before = everything()
    building.STORIES.append(interrupted)
    with pytest.raises(KeyboardInterrupt):
        demo("--reset")
    assert everything() == before


@pytest.mark.parametrize(("display", "browsers"), [("", 0), (":0", 1)])
def test_it_serves_the_port_in_its_links_and_opens_only_a_graphical_browser(
    demo, one_story, monkeypatch, settings, display, browsers
):
    settings.SITE_URL, settings.CSRF_TRUSTED_ORIGINS = "", []  # So that they are put back.
    for owner, name in ((server, "serve"), (server, "check_port"), (command.subprocess, "Popen")):
        monkeypatch.setattr(owner, name, Mock())
    monkeypatch.setattr(command, "sys", Mock(platform="linux"))
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

    demo("--port", "8123", "--open", serve=True)
    server.serve.assert_called_once_with(8123)
    assert "http://127.0.0.1:8123/cases/" in Email.objects.latest("pk").body
    assert command.subprocess.Popen.call_count == browsers
