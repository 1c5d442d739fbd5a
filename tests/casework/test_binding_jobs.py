"""Packets and whole records are bound in the background. Here binding only copies out the words."""

from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from casework.correspondence.actions import add_note, record_correspondence
from casework.documents.actions import seal_document
from casework.documents.stores import StoreFailed
from casework.notices import pdf
from casework.records import jobs
from casework.records.models import Binding
from tests.packets import bound, work
from tests.pages import text


def copy_out(title, subtitle, chapters):
    parts = (part for chapter in chapters for part in chapter.parts)
    return BytesIO(" ".join(f"{part.html} file:{part.upload}" for part in parts).encode())


@pytest.fixture
def url(under_review, monkeypatch):
    monkeypatch.setattr(pdf, "available", lambda: True)
    monkeypatch.setattr(jobs, "bind", copy_out)
    return reverse("public_record", args=[under_review.uuid])


def test_a_record_is_bound_once_and_never_served_after_it_has_changed(
    url, on, under_review, applicant, neighbor, director, as_user
):
    reader, staff = as_user(applicant), as_user(director)
    waiting = reader.get(url)
    assert "The PDF is being made" in text(waiting)
    assert f'<noscript><meta http-equiv="refresh" content="3; url={url}?waiting">' in waiting.text
    assert b"file:plan.pdf" in bound(reader, url)
    assert "Download the PDF" in text(reader.get(f"{url}?waiting"))
    assert as_user(neighbor).get(url).status_code == 404

    add_note(under_review, director, text="Gate code 4471")
    attorneys = reverse("attorney_record", args=[under_review.uuid])
    assert b"4471" in bound(staff, attorneys)
    assert reader.get(attorneys).status_code == 403
    assert reader.get(url).status_code == 200
    assert b"4471" not in reader.get(url).getvalue()

    former = Binding.objects.get(subject=url).file.name
    seal_document(under_review, director, document=under_review.documents.get(), reason="Misfiled")
    assert b"file:plan.pdf" not in bound(reader, url)
    assert not default_storage.exists(former)

    default_storage.delete(Binding.objects.get(subject=url).file.name)
    assert b"Misfiled" in bound(reader, url)
    names = list(Binding.objects.values_list("file", flat=True))
    on("2027-03-02 10:05")
    jobs.discard_old()
    assert not Binding.objects.exists()
    assert not any(map(default_storage.exists, names))


def test_a_record_that_changes_while_it_is_bound_is_bound_again(
    url, under_review, clerk, as_user, monkeypatch
):
    reader = as_user(clerk)

    def overtaken(*volume):
        day = under_review.filed_on
        record_correspondence(under_review, clerk, incoming=True, on=day, summary="A late call")
        reader.get(url)
        monkeypatch.setattr(jobs, "bind", copy_out)
        return copy_out(*volume)

    monkeypatch.setattr(jobs, "bind", overtaken)
    reader.get(url)
    work()
    assert b"A late call" in bound(reader, url)


def test_a_failure_is_explained_and_a_dead_worker_is_replaced_twice(
    url, on, clerk, as_user, monkeypatch
):
    reader = as_user(clerk)

    def fail_with(error):
        def bind(*volume):
            raise error

        monkeypatch.setattr(jobs, "bind", bind)

    for error, said in [(StoreFailed(full=True), "store is full"), (KeyError, "fault of its own")]:
        fail_with(error)
        assert reader.get(f"{url}?again", follow=True).status_code == 202
        work()
        page = reader.get(url)
        assert (page.status_code, said in text(page)) == (503, True)

    fail_with(SystemExit)
    reader.get(f"{url}?again", follow=True)
    for minute in (2, 4, 6):
        with pytest.raises(SystemExit):
            work()
        assert reader.get(url).status_code == 202
        work()  # A second worker leaves it alone while the first may be alive.
        on(f"2027-03-01 10:0{minute}")
        page = reader.get(url)
    assert "kept stopping partway" in text(page)

    monkeypatch.setattr(jobs, "bind", copy_out)
    reader.get(f"{url}?again")
    assert b"file:plan.pdf" in bound(reader, url)


def test_the_web_server_binds_what_no_worker_takes(
    url, on, clerk, as_user, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(jobs.background, "enqueue", lambda task, pk: True)
    monkeypatch.setattr(jobs._here, "submit", lambda function, pk: jobs.work(pk))
    reader, answers = as_user(clerk), []
    for when in ("10:00:00", "10:00:30", "10:00:31", "10:02:00", "10:02:03"):
        on(f"2027-03-01 {when}")
        with django_capture_on_commit_callbacks(execute=True):
            answers.append(reader.get(url).status_code)
    assert answers == [202, 202, 202, 202, 200]
