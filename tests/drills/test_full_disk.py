"""The disk fills while a file is on its way in."""

import hashlib
import random
import resource
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import builders
from tests.drills.office import Office
from tests.servers import wait_for

MEGABYTE = 1024 * 1024
PLANS = builders.pdf_bytes(random.Random(266).randbytes(MEGABYTE).hex())
NO_ROOM = "file store is full"


class Upload:
    def __init__(self, stack):
        self.stack, self.applicant = stack, stack.browser("applicant")
        self.path = f"{stack.case_page('Third depot')}tasks/documents/"

    def send(self):
        file = SimpleUploadedFile("big-plans.pdf", PLANS, "application/pdf")
        return self.applicant.submit(self.path, uploads=file)

    def stored(self):
        return self.stack.rows("SELECT file FROM documents_upload WHERE name = 'big-plans.pdf'")

    def check_refused(self):
        folders = [self.stack.portal.folder / name for name in ("files/uploads", "incoming")]

        def files():
            return {path for each in folders for path in each.rglob("*") if path.is_file()}

        before = files()
        assert NO_ROOM in self.send().text
        assert self.stored() == []
        wait_for(lambda: files() == before, "the part that arrived to be removed")

    def check_taken(self):
        assert "big-plans.pdf" in self.send().text
        ((name,),) = self.stored()
        kept = (self.stack.portal.folder / "files" / name).read_bytes()
        assert hashlib.sha256(kept).digest() == hashlib.sha256(PLANS).digest()


@contextmanager
def small_disk(folder):
    """Move the folder onto a filesystem of its own."""
    aside = shutil.copytree(folder, folder.with_name(f"{folder.name}-aside"))
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m,mode=700", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    try:
        shutil.copytree(aside, folder, dirs_exist_ok=True)
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(folder, leaving):
    ballast = folder / "ballast"
    ballast.write_bytes(bytes(shutil.disk_usage(folder).free - leaving))
    yield
    ballast.unlink()


def test_a_full_disk_refuses_the_upload_and_loses_nothing(stack):
    office, data = Office(stack), stack.portal.folder
    stack.enter_context(small_disk(data))
    stack.enter_context(small_disk(data / "files"))
    stack.start()
    upload = Upload(stack)

    # It fills as the file arrives, and then as the file is moved into the store.
    for folder in (data, data / "files"):
        with filled(folder, leaving=MEGABYTE):
            upload.check_refused()

    # With not a byte left, people still file. Letters wait for room for their PDFs.
    with filled(data, leaving=0), filled(data / "files", leaving=0):
        stack.clock.set("2027-04-13 09:00")
        office.file("2027-04-13")
        wait_for(lambda: stack.health()["failed_emails"] == 3, "three letters to fail")
        assert NO_ROOM in office.dashboard()
        stack.wait_for_sweeps(2)

    upload.check_taken()
    stack.move_on("2027-04-13 11:00")
    office.check("2027-04-13")
    letters = {str(path.relative_to(data / "files")) for path in data.glob("files/letters/*/*")}
    assert letters == {name for (name,) in stack.rows("SELECT pdf FROM notices_notice")}


def test_a_limit_on_file_size_does_the_same_where_nothing_can_be_mounted(stack):
    office = Office(stack)
    stack.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (MEGABYTE, MEGABYTE)))
    upload = Upload(stack)
    upload.check_refused()
    stack.clock.set("2027-04-13 09:00")
    office.file("2027-04-13")

    stack.kill(stack.web)
    stack.start_web()
    upload.check_taken()
    office.check("2027-04-13")
