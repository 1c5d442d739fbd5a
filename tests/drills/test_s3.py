"""Two web servers and a worker, each with its own data folder, share a database and a bucket."""

import base64
import json
import random
import re
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from PIL import Image
from pypdf import PdfReader

from casework.notices import pdf
from tests import buckets, builders, pages, servers
from tests.drills.browser import Browser
from tests.needs import need
from tests.servers import Portal, wait_for

SCENE = """
    import json
    from django.utils import timezone
    from tests import builders
    from tests.casework.hearings import steps as hearings
    from tests.enforcement.appeals import steps as appeals

    builders.person("director", "director"), builders.person("neighbor")
    clerk, applicant = builders.person("clerk", "clerk"), builders.person("applicant")
    case = builders.under_review(applicant, clerk)
    meeting = hearings.meeting(clerk, f"{timezone.localdate().year + 1}-06-01 18:30")
    item = hearings.docketed(appeals.variance(applicant, case), clerk, meeting)
    print(json.dumps([case.get_absolute_url(), f"/appeals/items/{item.uuid}/packet.pdf"]))
"""
# Over 8 MB, so that it goes to the bucket in parts.
MODEL = random.Random(1).randbytes(5 * 1024 * 1024).hex().encode()


@pytest.fixture(scope="module")
def s3():
    with buckets.s3() as server:
        yield server


@pytest.fixture(scope="module")
def town(s3, cluster, tmp_path_factory):
    need(pdf.available(), "Pango")
    cluster.copy("postgres", "portal")
    port = servers.free_port()
    shared = s3.new_bucket("portal") | {
        "DATABASE_URL": cluster.url,
        "REDIS_URL": servers.redis_url(port),
        "SECRET_KEY": "the same invented key for every process",
    }
    portals = [Portal(tmp_path_factory.mktemp("data"), **shared) for _ in range(3)]
    with ExitStack() as running:
        running.enter_context(servers.redis(port))
        case, packet = json.loads(portals[2].script(SCENE))
        urls = [running.enter_context(each.serving("--workers", "1")).url for each in portals[:2]]

        def start_worker():
            return running.enter_context(portals[2].celery("worker", "--pool=solo"))

        yield SimpleNamespace(
            portal=portals[2],
            case=case,
            packet=packet,
            urls=urls,
            east=Browser(urls[0]).sign_in("director"),
            west=Browser(urls[1]).sign_in("director"),
            worker=start_worker(),
            start_worker=start_worker,
        )
    assert [path for each in portals for path in each.folder.glob("files/**/*")] == []


def link(page, words):
    return re.search(rf'href="([^"]+)"[^>]*>{re.escape(words)}', page.content.decode())[1]


def picture(color, kind):
    Image.new("RGB", (60, 40), color).save(content := BytesIO(), kind)
    return content.getvalue()


def made(browser, path):
    return wait_for(lambda: (page := browser.get(path)).status != 202 and page, "the PDF")


def words_of(content):
    return " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(content)).pages).split())


def test_a_file_sent_to_one_is_served_by_the_other_and_only_to_those_who_may_see_it(town, s3):
    town.east.submit(f"{town.case}note/", text="The model", uploads=ContentFile(MODEL, "model.txt"))
    path = link(town.west.get(town.case), "model.txt")
    served = town.west.get(path)
    assert (served.path, served.content) == (path, MODEL)

    for name in ("applicant", "neighbor"):
        assert Browser(town.urls[1]).sign_in(name).get(path).status == 404
    assert Browser(town.urls[1]).get(path).path.startswith("/accounts/login/")
    stored = s3.names("portal", "uploads/")
    assert {servers.fetch(f"{s3.url}/portal/{name}")[0] for name in stored} == {403}


def test_a_photo_from_the_public_form_reaches_staff_on_the_other(town, cluster):
    photo = ContentFile(picture("green", "PNG"), "ditch.png")
    Browser(town.urls[0]).submit("/report/", address="Mill Road", narrative="Foam", photos=photo)
    path = cluster.value(
        "SELECT '/cases/' || c.uuid || '/documents/' || d.uuid || '/' FROM documents_document d "
        "JOIN cases_case c ON c.id = d.case_id WHERE d.purpose = 'photo'"
    )
    shown = Image.open(BytesIO(town.west.get(path).content))
    assert (shown.format, shown.size) == ("JPEG", (60, 40))


def test_both_serve_the_same_letter_and_the_same_logo(town, s3):
    letter = re.search(r'href="([^"]+/letters/[\w-]+)/"', town.east.get(town.case).content.decode())
    copies = {each.get(f"{letter[1]}.pdf").content for each in (town.east, town.west)}
    stored = (s3.client.get_object(Bucket="portal", Key=k) for k in s3.names("portal", "letters/"))
    assert len(copies) == 1
    assert copies <= {each["Body"].read() for each in stored}

    path, logo = "/staff/settings/letterhead/", ContentFile(picture("blue", "PNG"), "seal.png")
    town.east.submit(path, department="Stormwater", address="1 Sample Road", logo=logo)
    shown = re.search(rb'src="data:image/\w+;base64,([^"]+)"', town.west.get(path).content)[1]
    assert Image.open(BytesIO(base64.b64decode(shown))).convert("RGB").getpixel((9, 9))[2] > 250


def test_the_worker_imports_what_one_took_and_the_other_shows_how_far_it_is(town, s3, cluster):
    rows = "".join(f"\nOF-{n},Mill Road" for n in range(20_000))
    file = ContentFile(f"id,location{rows}".encode(), "outfalls.csv")
    path = town.east.submit("/staff/imports/new/outfalls/", file=file).path
    seen = set()

    def is_finished():
        standing = json.loads(town.west.get(f"{path}progress/").content)
        seen.add(standing["stage"])
        return not standing["at_work"]

    wait_for(is_finished, "the check")
    preview = town.west.get(path)
    lists = re.findall(r'<select name="(\w+)"(.*?)</select>', preview.content.decode(), re.DOTALL)
    chosen = {name: re.findall(r'value="([^"]*)" selected', each) or "" for name, each in lists}
    town.west.post(path, pages.carried(preview) | chosen | {"step": "import"})
    wait_for(is_finished, "the import")
    assert cluster.value("SELECT count(*) FROM outfalls_outfall") == 20_000
    assert seen & {"Reading", "Comparing", "Storing"}
    wait_for(lambda: not s3.names("portal", "progress/"), "its progress to be cleared")


def test_a_packet_outlives_its_worker_and_is_served_by_both(town, s3, cluster):
    assert town.east.get(town.packet).status == 202
    wait_for(lambda: cluster.value("SELECT state FROM records_binding") == "at_work", "binding")
    town.worker.popen.kill()
    town.worker.popen.wait()
    town.worker = town.start_worker()
    assert "being made" in town.west.get(town.packet).text

    cluster.value("UPDATE records_binding SET heard_at = heard_at - interval '61 s' RETURNING id")
    packet = made(town.west, town.packet).content
    assert "Submittal: plan.pdf" in words_of(packet)
    assert town.east.get(town.packet).content == packet
    assert cluster.value("SELECT turn FROM records_binding") == 2
    assert len(s3.names("portal", "packets/")) == 1


def test_while_the_store_is_down_people_are_told_and_nothing_is_lost(town, s3, tmp_path):
    note, record = f"{town.case}note/", f"{town.case}record.pdf"
    plan = link(town.west.get(town.case), "plan.pdf")
    before = town.west.get(plan).content
    s3.stop()
    try:
        page = town.east.submit(note, text="Kept words", uploads=builders.pdf_file("late.pdf"))
        assert "late.pdf was not saved. The portal's file store is not working." in page.text
        assert "Kept words" in page.text
        assert "The note was added" in town.east.submit(note, text="No file").text
        for page in (town.west.get(plan), made(town.west, record)):
            assert (page.status, "file store is not working" in page.text) == (503, True)
        for command in (["verify"], ["backup", tmp_path / "portal.zip"]):
            assert "file store is not working" in town.portal.refusal(*command)
        assert list(tmp_path.iterdir()) == []
        with town.portal.serving("--workers", "1") as third:
            assert "The portal starts all the same" in third.output
    finally:
        s3.start()

    assert wait_for(lambda: town.west.get(plan).content == before, "the store to be back")
    page = town.east.submit(note, text="Kept words", uploads=builders.pdf_file("late.pdf"))
    assert "The note was added" in page.text
    town.west.get(f"{record}?again")
    assert "could not be read" not in words_of(made(town.west, record).content)


class NoRoom(BaseHTTPRequestHandler):
    """Answers as a server with a full disk does."""

    def do_HEAD(self):
        self.send_error(404)

    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(507)


def test_a_full_store_is_called_full(town, cluster):
    count = cluster.value("SELECT count(*) FROM documents_upload")
    with ThreadingHTTPServer(("127.0.0.1", 0), NoRoom) as store:
        Thread(target=store.serve_forever, daemon=True).start()
        address = {"STORMWATER_S3_URL": f"http://127.0.0.1:{store.server_port}/portal"}
        with Portal(town.portal.folder, **town.portal.env | address).serving() as server:
            director = Browser(server.url).sign_in("director")
            page = director.submit(f"{town.case}note/", text="Hi", uploads=builders.pdf_file())
        store.shutdown()
    assert "plan.pdf was not saved. The portal's file store is full." in page.text
    assert cluster.value("SELECT count(*) FROM documents_upload") == count


def test_a_backup_moves_between_buckets_and_folders_and_verify_reads_the_bucket(town, s3, tmp_path):
    archive = tmp_path / "portal.zip"
    town.portal.output("sweep")
    town.portal.output("backup", archive)
    with ZipFile(archive) as zipped:
        files = {name[6:] for name in zipped.namelist() if name.startswith("files/")}
    assert files == s3.names("portal", "uploads/") | s3.names("portal", "letters/")

    variables = s3.new_bucket("second") | {"STORMWATER_S3_URL": f"{s3.url}/second/town"}
    in_bucket = Portal.migrated(tmp_path / "bucket", **variables)
    for portal in (Portal.migrated(tmp_path / "folder"), in_bucket):
        portal.output("restore", archive)
        assert "Found nothing" in portal.output("verify", "--against", archive)
    assert s3.names("second") == {f"town/{name}" for name in files}

    s3.client.put_object(Bucket="second", Key=f"town/{max(files)}", Body=b"Another file")
    s3.client.delete_object(Bucket="second", Key=f"town/{min(files)}")
    said = in_bucket.refusal("verify")
    assert f"({max(files)}) was altered" in said
    assert f"({min(files)}) is missing" in said


def test_a_wrong_key_or_a_public_bucket_stops_the_server_with_the_variables_name(s3, tmp_path):
    portal = Portal(tmp_path, **s3.new_bucket("third"))
    for name, value, said in [
        ("STORMWATER_S3_ACCESS_KEY", "another", "does not know this key"),
        ("STORMWATER_S3_SECRET_KEY", "another", "does not go with"),
        ("STORMWATER_S3_URL", f"{s3.url}/{buckets.PUBLIC}", "anyone can read this bucket"),
    ]:
        refusal = portal.refusal("serve", "--port", servers.free_port(), **{name: value})
        assert name in refusal
        assert said in refusal
