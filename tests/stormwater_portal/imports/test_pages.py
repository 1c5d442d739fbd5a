import csv
import io
from dataclasses import replace
from threading import Barrier, Event, Thread
from threading import enumerate as threads

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.urls import reverse
from openpyxl import Workbook

from casework.timers.sweep import sweep
from idde.outfalls.models import Outfall
from stormwater_portal.imports import jobs
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.models import Import
from stormwater_portal.imports.reading import guess, open_sheet
from stormwater_portal.imports.running import run_import
from tests.pages import carried, text
from tests.stormwater_portal.imports.loading import SHARED, press, upload


@pytest.fixture
def client(on, clerk, as_user):
    return as_user(clerk)


def codes():
    return list(Outfall.objects.values_list("code", flat=True))


def test_a_file_is_previewed_remapped_and_imported_once(client, clerk):
    preview = upload(client, "outfalls", "id,Tag,screened", "1,<b>007,6/13/2025", name="<i>.csv")
    assert "Ready to import To add1" in text(preview)
    assert "Jun 13, 2025" in text(preview)
    assert "Not used: Tag." in text(preview)

    again = press(client, preview, "import", column_id="1")
    assert "look at it once more" in text(again)
    assert "Outfall <b>007" in text(again)
    assert "Ready to import" in text(press(client, preview, "import"))  # From the stale page.
    assert codes() == []

    for _ in range(2):
        result = press(client, again, "import")
        assert "Added1" in text(result)
    assert codes() == ["<b>007"]
    assert reverse("outfalls") in result.content.decode()
    job = Import.objects.get()
    assert job.user == clerk
    assert client.get(reverse("import_file", args=[job.uuid])).getvalue().startswith(b"id,Tag")
    assert "<i>.csv Outfalls Mar 1, 2027" in text(client.get(reverse("imports")))


def test_a_second_click_on_upload_makes_no_second_import(client):
    url = reverse("import_upload", args=["outfalls"])
    assert "Choose a file." in text(client.post(url, {}))
    key = carried(client.get(url))
    sent = [client.post(url, key | {"file": SimpleUploadedFile("a.csv", b"id\n1")}) for _ in "12"]
    assert {response.url for response in sent} == {Import.objects.get().get_absolute_url()}


def test_problems_are_capped_on_the_page_and_whole_in_the_download(client):
    preview = upload(client, "outfalls", "id,diameter", *(f"A{n},900" for n in range(60)), "B,12")
    assert "60 problems, so nothing is stored" in text(preview)
    assert "Row 51," in text(preview)
    assert "Row 52," not in text(preview)
    press(client, preview, "import")
    assert codes() == []
    download = client.get(reverse("import_problems", args=[preview.context["job"].uuid]))
    rows = list(csv.reader(io.StringIO(download.getvalue().decode("utf-8-sig"))))
    assert [row[:3] for row in rows[1:]] == [
        ["problem", str(row), "diameter (diameter_in)"] for row in range(2, 62)
    ] + [["warning", "62", ""]]


def test_another_sheet_has_its_columns_guessed_afresh(client):
    book, file = Workbook(), io.BytesIO()
    for row in (["id", "location"], ["A", "Mill"]):
        book.active.append(row)
    later = book.create_sheet("Later")
    for row in (["location", "id"], ["Dam", "B"]):
        later.append(row)
    book.save(file)
    url, sent = (
        reverse("import_upload", args=["outfalls"]),
        SimpleUploadedFile("a.xlsx", file.getvalue()),
    )
    preview = client.post(url, {"file": sent}, follow=True)
    press(client, press(client, preview, "check", table="Later"), "import")
    assert list(Outfall.objects.values_list("code", "location")) == [("B", "Dam")]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_each_template_is_read_back_column_for_column(client, tmp_path, ending):
    for name, kind in KINDS.items():
        assert kind.columns[0].title in text(client.get(reverse("import_upload", args=[name])))
        path = tmp_path / f"{name}.{ending}"
        path.write_bytes(client.get(reverse("import_template", args=[name, ending])).getvalue())
        with open_sheet(path, path.name, kind.columns) as sheet:
            assert guess(sheet, kind.columns) == {c.name: at for at, c in enumerate(kind.columns)}


def test_the_sweep_starts_a_lost_import_and_fails_a_dead_one(client, on, monkeypatch):
    lost, dead = (upload(client, "outfalls", "id,location", f"{code},Mill") for code in "AB")
    with monkeypatch.context() as no_worker:
        no_worker.setattr(jobs, "_dispatch", lambda job: None)
        assert "Waiting to start" in text(press(client, lost, "import"))
        press(client, dead, "import")
    job = dead.context["job"]
    Import.objects.filter(pk=job.pk).update(started_at=job.asked_at)
    sweep()
    assert codes() == []

    on("2027-03-01 10:11")
    sweep()
    assert codes() == ["A"]
    failed = client.get(job.get_absolute_url())
    assert "Nothing was stored" in text(failed)
    press(client, failed, "import")
    assert codes() == ["A", "B"]

    upload(client, "outfalls", "id,location", "C,Mill")
    on("2027-03-09")
    sweep()
    assert [job.state for job in Import.objects.all()] == ["done", "done"]


def test_a_fault_or_being_given_up_for_lost_stores_nothing(client, monkeypatch):
    def give_up(run):
        Import.objects.update(state=Import.State.FAILED)

    def fault(run):
        raise RuntimeError

    kind = KINDS["outfalls"]
    page = upload(client, "outfalls", "id,location", "A,Mill")
    for finish, cause in ((give_up, "given up for lost"), (fault, "a fault of its own")):
        monkeypatch.setitem(KINDS, "outfalls", replace(kind, finish=finish))
        page = press(client, page, "import")
        assert cause in text(page)
        assert codes() == []


def test_progress_shows_while_a_long_file_is_being_stored(transactional_db, client, monkeypatch):
    storing, go_on = Event(), Event()

    def pause(run):
        storing.set()
        go_on.wait(30)

    preview = upload(client, "outfalls", "id,location", *(f"A{n},Mill" for n in range(600)))
    job = preview.context["job"]
    monkeypatch.setattr(jobs, "SHORT", 0)
    monkeypatch.setitem(KINDS, "outfalls", replace(KINDS["outfalls"], finish=pause))
    try:
        press(client, preview, "import")
        assert storing.wait(30)
        assert "Storing: 500 of 600 rows" in text(client.get(job.get_absolute_url()))
        assert client.get(reverse("import_progress", args=[job.uuid])).json()["done"] == 500
        assert codes() == []
    finally:
        go_on.set()
        for thread in threads():
            if thread.name == "import":
                thread.join()
    assert "Added600" in text(client.get(job.get_absolute_url()))


def test_two_imports_at_once_take_turns(transactional_db, on):
    both_have_read, reports = Barrier(2), []

    def progress(stage, done, total):
        if stage == "Waiting its turn":
            both_have_read.wait(30)

    def load():
        try:
            reports.append(
                run_import(KINDS["outfalls"], SHARED / "outfalls.csv", progress=progress)
            )
        finally:
            connections.close_all()

    pair = [Thread(target=load) for _ in range(2)]
    for thread in pair:
        thread.start()
    for thread in pair:
        thread.join()
    assert sorted((report.added, report.unchanged) for report in reports) == [(0, 4), (4, 0)]
