"""A store that fails. The drills meet a real full disk and a real bucket."""

import errno
import re
from io import BytesIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files import uploadedfile
from django.core.files.storage import FileSystemStorage

from casework.documents import inspection
from casework.documents.models import Upload
from casework.documents.stores import FolderStore, StoreFailed
from casework.records import binding
from casework.refusals import Refused
from stormwater_portal import environment
from tests import builders
from tests.pages import post_act, text

BUCKET = {"URL": "http://127.0.0.1:9/files/town", "ACCESS_KEY": "a", "SECRET_KEY": "b"}


def raising(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_full_disk_refuses_the_file_and_keeps_what_was_typed(
    under_review, clerk, as_user, monkeypatch
):
    client, count = as_user(clerk), Upload.objects.count()
    for step in [(uploadedfile.tempfile, "NamedTemporaryFile"), (FileSystemStorage, "_save")]:
        with monkeypatch.context() as patch:
            patch.setattr(*step, raising(OSError(errno.ENOSPC, "No space left on device")))
            typed = {"text": "Kept words", "uploads": builders.pdf_file()}
            page = text(post_act(client, under_review, "note", typed))
        assert "plan.pdf was not saved. The portal's file store is full." in page
        assert "Kept words" in page
        assert Upload.objects.count() == count

    monkeypatch.setattr(FolderStore, "_open", raising(StoreFailed()))
    document = under_review.documents.get()
    page = client.get(document.get_absolute_url())
    assert (page.status_code, "file store is not working" in text(page)) == (503, True)

    monkeypatch.setattr(binding, "require_pango", lambda: None)
    with pytest.raises(StoreFailed):  # And no page that calls the file damaged.
        binding.bind("", "", [binding.Chapter("", [binding.Part("", upload=document.upload)])])


def test_a_large_pdf_is_never_read_whole_to_be_checked(monkeypatch):
    lengths = []

    class Watched(BytesIO):
        def read(self, size=-1):
            lengths.append(len(content := super().read(size)))
            return content

    monkeypatch.setattr(inspection, "LARGEST_READ", 20_000)
    whole = builders.pdf_bytes("y" * 30_000)
    unindexed = re.sub(rb"startxref\n\d+", b"startxref\n1234", whole)
    for content in (whole, unindexed):
        assert inspection.inspect(Watched(content), "a.pdf").media_type == "application/pdf"
    with pytest.raises(Refused, match="damaged or unfinished"):
        inspection.inspect(Watched(whole[:25_000]), "a.pdf")
    assert max(lengths) <= 20_000


def file_store(monkeypatch, **variables):
    for name, value in (BUCKET | variables).items():
        monkeypatch.setenv(f"STORMWATER_S3_{name}", value)
    return environment.file_store()


def test_a_buckets_address_gives_its_server_name_and_folder(monkeypatch):
    assert file_store(monkeypatch)["OPTIONS"] == {
        "endpoint_url": "http://127.0.0.1:9",
        "bucket_name": "files",
        "location": "town",
        "region_name": "us-east-1",
        "access_key": "a",
        "secret_key": "b",
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", ""),
        ("URL", "s3://files"),
        ("URL", "http://127.0.0.1:9"),
        ("URL", "http://127.0.0.1:9/files/../other"),
        ("URL", "http://key:hunter2@127.0.0.1:9/files"),
        ("ACCESS_KEY", ""),
        ("SECRET_KEY", " "),
        ("REGION", "us east"),
    ],
)
def test_a_wrong_variable_for_the_bucket_is_refused_by_name(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^STORMWATER_S3_{name} ") as refusal:
        file_store(monkeypatch, **{name: value})
    assert "hunter2" not in str(refusal.value)
