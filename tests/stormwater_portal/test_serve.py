import hashlib
import json
import re
import shutil
import signal
import socket
from http.client import HTTPConnection

import pytest
from django.core.management import CommandError, call_command

from stormwater_portal import server
from tests.servers import LAPSED_APPLICATION, PATIENCE_SECONDS, Portal, fetch, free_port

SIGN_IN = """
    from django.test import Client
    from django.urls import reverse
    from casework.cases.models import Case
    from casework.people.models import User

    client = Client()
    client.force_login(User.objects.get(email="applicant@example.org"))
    print(client.cookies["sessionid"].value)
    print(reverse("message", args=[Case.objects.get(kind="application").uuid]))
"""
LAST_UPLOAD = """
    from casework.documents.models import Upload
    print(Upload.objects.latest("pk").sha256)
"""


@pytest.fixture
def lapsed(tmp_path):
    return Portal.migrated(tmp_path / "data", LAPSED_APPLICATION)


@pytest.mark.drill
def test_the_first_run_migrates_and_prints_the_first_directors_link(tmp_path):
    with Portal(tmp_path / "data").serving() as running:
        link = re.search(rf"^{running.url}/\S+$", running.output, re.MULTILINE)[0]
        status, page = fetch(link)
        assert (status, 'type="password"' in page) == (200, True)
        assert f"Serving at {running.url}/" in running.output

        running.popen.send_signal(signal.SIGINT)
        assert running.popen.wait(PATIENCE_SECONDS) == 0
        assert "Traceback" not in running.output


def test_with_no_broker_the_server_itself_deems_approval_and_writes_the_mail(lapsed):
    def letters():
        mail = (file.read_text() for file in lapsed.folder.glob("mail/*"))
        return [text for text in mail if "Application deemed approved" in text]

    with lapsed.serving() as running:
        assert "To: applicant@example.org" in running.wait_for(letters, "the letter")[0]
        assert json.loads(fetch(f"{running.url}/healthz")[1])["timers"] == "ok"
        assert "one-time link" not in running.output


def test_pages_are_served_while_a_plan_set_of_200_mb_is_stalled_halfway(lapsed):
    session, path = lapsed.script(SIGN_IN).split()
    megabyte = b"AC1032".ljust(1024 * 1024, b"\0")
    with lapsed.serving() as running:
        _, page = fetch(running.url + path, Cookie=f"sessionid={session}")
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
        part = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
        head = "".join(
            f"{part.format(k, '')}{v}\r\n" for k, v in (fields | {"text": "Plans"}).items()
        )
        head += part.format("uploads", '; filename="site.dwg"')
        tail = "\r\n--edge--\r\n"

        def body():
            yield head.encode()
            yield from [megabyte] * 100
            assert fetch(running.url)[0] == 200
            yield from [megabyte] * 100
            yield tail.encode()

        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": len(head) + 200 * len(megabyte) + len(tail),
            "Cookie": f"sessionid={session}; csrftoken={fields['csrfmiddlewaretoken']}",
        }
        connection = HTTPConnection("127.0.0.1", running.port, timeout=PATIENCE_SECONDS)
        connection.request("POST", path, body(), headers)
        assert connection.getresponse().status == 302
        connection.close()

    assert lapsed.script(LAST_UPLOAD).strip() == hashlib.sha256(megabyte * 200).hexdigest()
    shutil.rmtree(lapsed.folder)  # pytest would keep it.


def test_a_port_in_use_is_refused_before_anything_is_migrated(tmp_path):
    portal = Portal(tmp_path / "data")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in portal.refusal("serve", "--port", port)
    assert not (portal.folder / "portal.sqlite3").exists()


def test_a_demo_is_served_to_this_computer_only(lapsed):
    lapsed.script("from casework.town.models import Town; Town.objects.update(is_demo=True)")
    assert "is a demo" in lapsed.refusal("serve", "--host", "0.0.0.0", "--port", free_port())


@pytest.mark.parametrize("option", ["--port=0", "--port=70000", "--workers=0", "--workers=2"])
def test_serve_names_the_option_that_it_refuses(option):
    with pytest.raises(CommandError, match=option.partition("=")[0]):
        call_command("serve", option)


@pytest.mark.parametrize(
    ("address", "used"),
    [("", "http://127.0.0.1:8123"), ("https://example.org", "https://example.org")],
)
def test_links_follow_the_port_unless_the_portal_has_an_address(
    settings, monkeypatch, address, used
):
    monkeypatch.setenv("STORMWATER_URL", address)
    settings.SITE_URL, settings.CSRF_TRUSTED_ORIGINS = address, [address]
    server.use_port(8123)
    assert (used, [used]) == (settings.SITE_URL, settings.CSRF_TRUSTED_ORIGINS)
