import hashlib
import json
import shutil
from decimal import Decimal
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.db.models import JSONField, Value

from casework.cases import index
from casework.cases.models import Case
from casework.cases.words import sought
from casework.documents.models import Upload
from casework.history import triggers
from casework.notices import outbox
from casework.notices.models import Email
from casework.parcels.models import Parcel
from casework.people.models import User
from casework.people.setup import first_director_link
from casework.timers.models import Timers
from casework.town.models import FeeRate, Town
from stormwater_portal.keeping import archive
from tests import builders
from tests.races import at_once
from tests.stormwater_portal.keeping.steps import refusal, run


def everything(*but):
    models = set(apps.get_models(include_auto_created=True)) - set(but)
    return {m._meta.label: sorted(m._base_manager.values_list(), key=str) for m in models}


def altered(path, members=(), *, rehash=True, **manifest):
    """A copy of an archive, with other members or another manifest."""
    with ZipFile(path) as original:
        contents = {name: original.read(name) for name in original.namelist()}
    said = json.loads(contents["manifest.json"]) | manifest
    for name, content in dict(members).items():
        contents[name] = content
        if rehash:
            said["members"][name] = hashlib.sha256(content).hexdigest()
    contents["manifest.json"] = json.dumps(said)
    with ZipFile(path.with_name("altered.zip"), "w") as copy:
        for name, content in contents.items():
            if content is not None:
                copy.writestr(name, content)
    return copy.filename


def test_a_backup_taken_during_a_write_is_restored_whole(
    transactional_db, permit, applicant, as_user, store, tmp_path, settings, monkeypatch
):
    as_user(applicant)
    User.objects.update(last_login="2027-03-01T10:00:00.123456Z")
    FeeRate.objects.update(per_impervious_sf=Decimal("0.0125"))
    Parcel.objects.create(number="json", outline=Value(None, JSONField()))
    Parcel.objects.create(number="sql", outline=None)
    Town.objects.update(address='Tab\t"quote" \\N \u2028 ñ 🌧\r\n')
    before, key = everything(Session, Timers, Email), settings.SECRET_KEY
    files = {path: path.read_bytes() for path in store.rglob("*") if path.is_file()}
    waiting, add = Email.objects.count(), archive.Writer.add

    def add_while_another_writes(writer, name, chunks):
        add(writer, name, chunks)
        if name == "tables/cases_case.jsonl":
            assert isinstance(*at_once(lambda: Parcel.objects.create(number="later")), Parcel)

    monkeypatch.setattr(archive.Writer, "add", add_while_another_writes)
    path = tmp_path / "portal.zip"
    run("backup", path)
    assert Parcel.objects.filter(number="later").exists()
    assert path.stat().st_mode & 0o777 == 0o600
    assert "already holds records" in refusal("restore", path)

    triggers.remove()
    call_command("flush", interactive=False, verbosity=0)
    first_director_link()
    shutil.rmtree(store)
    settings.SECRET_KEY = "a new installation's"
    said = run("restore", altered(path, missing=["uploads/lost.pdf"]))

    assert everything(Session, Timers, Email) == before
    assert {path: path.read_bytes() for path in files} == files
    assert Parcel.objects.get(outline=Value(None, JSONField())).number == "json"
    assert (tmp_path / "secret-key").read_text() == key
    assert not Session.objects.exists()
    assert Timers.checked().doubt == "restored"
    assert "as they stood on March 1, 2027, at 10:00 a.m. CST." in said
    assert "Files that were already missing when this backup was taken: 1." in said
    assert f"may have gone since: {waiting}." in said
    assert Email.objects.failed().count() == waiting > 0
    monkeypatch.setattr(outbox.pdf, "available", lambda: False)
    assert outbox.deliver() == 0
    assert Case.objects.filter(index.CASES.containing(sought("warehouse")), pk=permit.pk).exists()
    with pytest.raises(IntegrityError), transaction.atomic():
        permit.history.update(summary="")
    assert builders.filed(applicant).number == "SW-2027-0002"
    assert "Found nothing altered" in run("verify")


def test_an_archive_that_cannot_be_trusted_is_refused_and_nothing_changes(db, store, tmp_path):
    path, cut = tmp_path / "portal.zip", tmp_path / "cut.zip"
    run("backup", path)
    before, whole = everything(), path.read_bytes()
    town = "tables/town_town.jsonl"

    def refused(*members, **manifest):
        return refusal("restore", altered(path, *members, **manifest))

    assert "Cannot read" in refusal("restore", cut)
    middle = whole.index(b"profile.toml") + 200
    for content in (b"", whole[:-30], whole[:middle] + bytes(9) + whole[middle + 9 :]):
        cut.write_bytes(content)
        assert "damaged, cut short or not a backup" in refusal("restore", cut)
    assert f"{town} is not as it was written" in refused({town: b""}, rehash=False)
    assert f"{town} is missing" in refused({town: None}, rehash=False)
    assert "manifest cannot be read" in refused(migrations=7)
    assert "newer release" in refused(format=2)
    assert "newer release" in refused(migrations=[["cases", "9999_from_the_future"]])
    assert "does not fit the migrations" in refused(columns={"town_town": ["id"]})
    assert "records of the City of Elsewhere" in refused(municipality="City of Elsewhere")
    for name in ("files/../escaped", "files//escaped", "files/..\\escaped", "files/C:escaped"):
        assert "leads out of the file store" in refused({name: b"x"})
    assert not store.exists()

    assert "The database refuses town_town" in refused({"files/new": b"x", town: b"[1]\n"})
    assert list(store.iterdir()) == []
    (store / "kept").write_bytes(b"ours")
    assert "never overwrites a file" in refused({"files/kept": b"theirs"})
    assert (store / "kept").read_bytes() == b"ours"
    assert everything() == before


def test_a_backup_says_what_it_lacks_and_spoils_nothing_when_it_fails(
    applicant, store, tmp_path, monkeypatch
):
    path, notes = tmp_path / "portal.zip", tmp_path / "notes.txt"
    notes.write_text("Mine")
    assert "is not an earlier backup" in refusal("backup", notes)
    with ZipFile(workbook := tmp_path / "budget.xlsx", "w") as zipped:
        zipped.writestr("xl/workbook.xml", "")
    assert "is not an earlier backup" in refusal("backup", workbook)
    assert "is not a file" in refusal("backup", tmp_path)
    assert "No such file or directory" in refusal("backup", tmp_path / "none" / "portal.zip")

    lost, add = builders.upload(applicant).file.name, archive.Writer.add
    run("backup", path)
    (store / lost).unlink()
    assert f"such as {lost}" in refusal("backup", path)
    with archive.opened(path) as whole, archive.opened(tmp_path / "portal-incomplete.zip") as part:
        assert list(whole.files) == part.manifest.missing == [lost]

    def add_while_the_sweep_discards(writer, name, chunks):
        if name == "profile.toml":
            Upload.objects.all().delete()
        add(writer, name, chunks)

    monkeypatch.setattr(archive.Writer, "add", add_while_the_sweep_discards)
    monkeypatch.setenv("SECRET_KEY", "the operator's")
    run("backup", path)
    with ZipFile(path) as written:
        assert written.read("tables/documents_upload.jsonl") == b""
        assert "secret-key" not in written.namelist()

    def fill_the_disk(*arguments):
        raise OSError(28, "No space left on device")

    earlier = path.read_bytes()
    monkeypatch.setattr(archive.Writer, "add", fill_the_disk)
    assert "No space left on device" in refusal("backup", path)
    assert path.read_bytes() == earlier
    assert not list(tmp_path.glob(".*"))
