import json
import os
import sqlite3
import sys
from contextlib import closing
from datetime import date
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from casework import registry
from casework.documents.models import Upload
from casework.timers.sweep import sweep
from casework.town.models import Closure
from stormwater_portal import cli, data_folder, environment
from tests import builders
from tests.servers import LAPSED_APPLICATION, Portal, free_port


@pytest.fixture
def new(tmp_path):
    return Portal(tmp_path / "data")


@pytest.fixture
def lapsed(tmp_path):
    return Portal.migrated(tmp_path / "data", LAPSED_APPLICATION)


def printed(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_a_test_email_says_when_it_only_went_to_a_file(settings, tmp_path):
    assert "The e-mail was sent." in printed("sendtestemail", "you@example.org")
    for name, value in environment.email("", tmp_path).items():
        setattr(settings, name, value)
    said = printed("sendtestemail", "you@example.org")
    assert f"Nothing was sent. The e-mail was saved as a file in {tmp_path / 'mail'}." in said
    [saved] = (tmp_path / "mail").iterdir()
    assert "To: you@example.org" in saved.read_text()


def test_a_test_email_names_the_setting_when_no_server_answers(settings, tmp_path):
    for name, value in environment.email(f"smtp://127.0.0.1:{free_port()}", tmp_path).items():
        setattr(settings, name, value)
    with pytest.raises(CommandError, match=r"EMAIL_URL: nothing was sent\. .* not be reached"):
        printed("sendtestemail", "you@example.org")


def test_only_the_first_sweep_of_a_day_discards_unused_files(on, applicant):
    def abandoned():
        upload = builders.upload(applicant)
        Upload.objects.filter(pk=upload.pk).update(uploaded_at="2027-01-04T12:00Z")
        return upload

    abandoned()
    sweep()
    assert not Upload.objects.exists()
    later = abandoned()
    on("2027-03-01 23:30")  # Already the next day in UTC.
    sweep()
    assert Upload.objects.get() == later
    on("2027-03-02 00:05")
    sweep()
    assert not Upload.objects.exists()


def test_deadline_uses_the_profile_before_the_first_migration(new):
    assert new.output("deadline", "2027-04-12", "-30") == "2027-03-01\n"


@pytest.mark.parametrize("start", ["2027-03-01", "3/1/27", "03/01/2027", "March 1, 2027"])
def test_deadline_reads_iso_and_us_dates(db, start):
    assert printed("deadline", start, "30") == "2027-04-12\n"


def test_deadline_counts_on_the_calendar_as_the_town_edited_it(db):
    Closure.objects.create(day=date(2027, 3, 10), name="Staff training")
    assert printed("deadline", "2027-03-01", "30") == "2027-04-13\n"


def test_deadline_does_not_ignore_the_calendar_of_an_outdated_database(lapsed):
    with closing(
        sqlite3.connect(lapsed.folder / "portal.sqlite3", isolation_level=None)
    ) as records:
        records.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "stormwater-portal migrate" in lapsed.refusal("deadline", "2027-03-01", "30")


@pytest.mark.parametrize(
    ("start", "days", "named"),
    [
        ("2027-02-30", "30", "START"),
        ("", "30", "START"),
        ("9999-12-31", "30", "START"),
        ("2027-03-01", "thirty", "DAYS"),
        ("2027-03-01", "1.5", "DAYS"),
        ("2027-03-01", "999999999999", "DAYS"),
        ("2027-03-01", "-999999999999", "DAYS"),
    ],
)
def test_deadline_names_the_argument_that_it_refuses(start, days, named):
    with pytest.raises(CommandError, match=named):
        printed("deadline", start, days)


def test_a_second_sweep_finds_nothing_left_to_do(lapsed):
    assert "Deadlines settled: 0." not in lapsed.output("sweep")
    assert "Deadlines settled: 0. Reminders: 0. E-mails sent: 0." in lapsed.output("sweep")
    assert [n["status"] for n in lapsed.export("notices") if n["kind"] == "deemed_approval"] == [
        "sent"
    ]


@pytest.mark.parametrize("command", [["sweep"], ["export_records", "cases"]], ids=" ".join)
def test_a_case_that_cannot_be_settled_fails_the_command(under_review, on, monkeypatch, command):
    monkeypatch.setitem(registry.ON_LAPSE, "review", lambda *arguments: 1 / 0)
    on("2027-04-13")
    with pytest.raises(CommandError, match="1 of the cases"):
        printed(*command)


def test_json_is_alone_on_standard_output_and_utf_8_in_any_locale(lapsed):
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    rows = json.loads(lapsed.output("export_records", "deadlines", "--format=json", **ascii_only))
    assert rows[0]["section"].startswith("§ 266-9C")


def test_an_export_into_a_closed_pipe_is_quiet(lapsed):
    reader, writer = os.pipe()
    os.close(reader)
    result = lapsed.run("export_records", "cases", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


def test_an_unknown_export_lists_the_known_ones(new):
    assert "ledger" in new.refusal("export_records", "ponds")


@pytest.mark.parametrize("command", [["sweep"], ["export_records", "cases"]], ids=" ".join)
def test_an_unmigrated_database_says_to_migrate(new, command):
    assert "stormwater-portal migrate" in new.refusal(*command)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STORMWATER_PROFILE", "town-of-nowhere"),
        ("STORMWATER_MAX_UPLOAD_MB", "lots"),
        ("STORMWATER_SWEEP_SECONDS", "0"),
        ("STORMWATER_PROXY_COUNT", "-1"),
        ("STORMWATER_DEBUG", "maybe"),
        ("STORMWATER_URL", "stormwater.example.org"),
        ("STORMWATER_URL", "https://example.org/stormwater"),
        ("STORMWATER_FROM_EMAIL", "the clerk"),
        ("DATABASE_URL", "mysql://portal:hunter2@127.0.0.1/portal"),
        ("DATABASE_URL", "postgres://portal:hunter2@127.0.0.1:port/portal"),
        ("DATABASE_URL", "portal:hunter2"),
        ("DATABASE_URL", "sqlite://"),
        ("EMAIL_URL", "mail://portal:hunter2@127.0.0.1"),
        ("EMAIL_URL", "smtp://portal:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "127.0.0.1:6379"),
    ],
)
def test_a_wrong_variable_is_named_in_one_line_without_its_password(new, name, value):
    (line,) = new.refusal("deadline", "2027-03-01", "30", **{name: value}).splitlines()
    assert line.startswith(name)
    assert "hunter2" not in line


def test_an_empty_variable_means_its_default(monkeypatch):
    monkeypatch.setenv("STORMWATER_MAX_UPLOAD_MB", "")
    assert environment.whole_number("STORMWATER_MAX_UPLOAD_MB", 200, least=1) == 200


def test_an_unreachable_database_gives_the_cause(new):
    url = f"postgres://portal@127.0.0.1:{free_port()}/portal"
    message = new.refusal("sweep", DATABASE_URL=url)
    assert "DATABASE_URL" in message
    assert "refused" in message


def test_a_damaged_database_file_gives_the_cause(new):
    new.folder.mkdir()
    (new.folder / "portal.sqlite3").write_text("These are not the records.")
    assert "not a database" in new.refusal("sweep")


def test_a_data_folder_that_cannot_be_made_is_named(new):
    new.folder.write_text("A file is in the way.")
    assert f"STORMWATER_DATA_DIR: cannot write to {new.folder}" in new.refusal("sweep")


def test_other_settings_keep_a_command_out_of_the_data_folder(tmp_path):
    folder = tmp_path / "records"
    Portal(folder).output("deadline", "2027-03-01", "30", "--settings", "tests.settings")
    assert not folder.exists()


def test_an_emptied_secret_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="secret-key is empty"):
        data_folder.secret_key(tmp_path)


@pytest.mark.parametrize(
    ("command", "chosen", "used"),
    [
        ("demo", "", str(data_folder.default(demo=True))),
        ("demo", "elsewhere", "elsewhere"),
        ("serve", "", ""),
    ],
    ids=["demo", "demo in a chosen folder", "serve"],
)
def test_only_the_demo_defaults_to_a_folder_of_its_own(monkeypatch, command, chosen, used):
    monkeypatch.setenv("STORMWATER_DATA_DIR", chosen)
    monkeypatch.setattr(sys, "argv", ["stormwater-portal", command])
    monkeypatch.setattr(cli, "execute_from_command_line", lambda argv: None)
    cli.main()
    assert os.environ["STORMWATER_DATA_DIR"] == used
