"""The real command in its own process, and real servers on free loopback ports."""

import email
import email.policy
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
import urllib.request
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.error import HTTPError

import psycopg
from aiosmtpd.controller import Controller
from django.conf import settings

from tests import migrated
from tests.needs import need

ROOT = Path(__file__).resolve().parent.parent
# Long enough for a crowded machine. It only ends a wait that would never end.
PATIENCE_SECONDS = 180
PORTAL_VARIABLES = ("STORMWATER_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
CELERY = [sys.executable, "-m", "celery", "-A", "stormwater_portal.celery"]

# Filed and paid 90 days ago, so the Town's 30 business days ran out with no timer running.
LAPSED_APPLICATION = """
    import datetime, time_machine
    from tests import builders

    with time_machine.travel(datetime.timedelta(days=-90)):
        builders.person("director", "director")
        builders.under_review(builders.person("applicant"), builders.person("clerk", "clerk"))
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.1)
    return result


def fetch(url, **headers):
    """The status and the text, whatever the status."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, None, headers), None, PATIENCE_SECONDS)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()


class Process:
    """A program in the background. What it printed is shown if the test fails."""

    def __init__(self, command, **options):
        self.log = tempfile.NamedTemporaryFile(suffix=".log")  # noqa: SIM115
        self.popen = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log, **options
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()
        print(self.popen.args, self.output, sep="\n")
        self.log.close()

    @property
    def output(self):
        return Path(self.log.name).read_text(errors="replace")

    def wait_for(self, condition, what):
        def met():
            assert self.popen.poll() is None, f"It exited before {what}:\n{self.output}"
            with suppress(OSError):
                return condition()

        return wait_for(met, what)

    def wait_to_say(self, words):
        self.wait_for(lambda: words in self.output, f"it said {words!r}")

    def stop(self):
        self.popen.terminate()
        try:
            return self.popen.wait(30)
        except subprocess.TimeoutExpired:
            self.popen.kill()
            return self.popen.wait()


class Portal:
    """One data folder and one set of variables, as an operator would have them."""

    def __init__(self, folder, *, command=None, cwd=ROOT, **variables):
        self.folder, self.cwd = folder, cwd
        self.command = command or [sys.executable, str(ROOT / "manage.py")]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(PORTAL_VARIABLES)}
        self.env = inherited | {"STORMWATER_DATA_DIR": str(folder)} | variables

    @classmethod
    def migrated(cls, folder, script="", **options):
        """A copy of a portal that was migrated, and filled by the script, once for all tests."""
        shutil.copytree(_template(script), folder)
        return cls(folder, **options)

    def run(self, *arguments, stdout=subprocess.PIPE, **variables):
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env | variables,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    def output(self, *arguments, **variables):
        result = self.run(*arguments, **variables)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def refusal(self, *arguments, **variables):
        """What a command that must fail says, having checked that it says it properly."""
        result = self.run(*arguments, **variables)
        assert result.returncode != 0
        assert result.stdout == ""
        assert "Traceback" not in result.stderr, result.stderr
        return result.stderr

    def script(self, code, **variables):
        return self.output("shell", "--no-imports", "-c", textwrap.dedent(code), **variables)

    def export(self, kind):
        return json.loads(self.output("export_records", kind, "--format", "json"))

    def celery(self, *arguments):
        return Process([*CELERY, *arguments], env=self.env, cwd=self.cwd)

    @contextmanager
    def serving(self, *arguments):
        """`serve`, once it answers. /healthz settles nothing, so asking it changes nothing."""
        port = free_port()
        command = [*self.command, "serve", "--port", str(port), *arguments]
        with Process(command, env=self.env, cwd=self.cwd) as server:
            server.port, server.url = port, f"http://127.0.0.1:{port}"
            server.wait_for(lambda: fetch(f"{server.url}/healthz"), "the portal answered")
            yield server


@cache
def _template(script):
    folder = Path(tempfile.mkdtemp(dir=settings.DATA_DIR)) / "data"
    if script:
        Portal.migrated(folder).script(script)
    else:
        folder.mkdir(mode=0o700)
        shutil.copy(migrated.database(), folder / "portal.sqlite3")
    return folder


def postgresql_programs():
    """Their folder, if they are installed. Debian keeps the server's programs off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    return initdb and Path(initdb).resolve().parent


class PostgreSQL:
    """A cluster of its own, which a test may stop and start."""

    def __init__(self, folder):
        self.programs = need(postgresql_programs(), "PostgreSQL")
        self.options = {"cwd": folder}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(folder, "nobody")
            self.options["user"] = "nobody"
        self.port = free_port()
        self.url = f"postgres://portal@127.0.0.1:{self.port}/portal"
        self.template_url = f"postgres://portal@127.0.0.1:{self.port}/postgres"
        flags = ["--username=portal", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self.programs / "initdb", "data", *flags], check=True, **self.options)

    def start(self):
        flags = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._control("start", "--log=log", f"--options={flags}").check_returncode()

    def stop(self, mode="fast"):
        """An "immediate" stop is a crash: the next start recovers from the write-ahead log."""
        self._control("stop", f"--mode={mode}")

    def is_running(self):
        return self._control("status").returncode == 0

    def renew(self):
        """Make `url` a fresh copy of `template_url`."""
        self.copy("postgres", "portal")

    def copy(self, source, name):
        """Even if a test left the server stopped."""
        if not self.is_running():
            self.start()
        with psycopg.connect(self.template_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {source}")

    def _control(self, *arguments):
        return subprocess.run([self.programs / "pg_ctl", "-D", "data", *arguments], **self.options)

    def value(self, query):
        with psycopg.connect(self.url) as connection:
            return connection.execute(query).fetchone()[0]


@contextmanager
def postgresql():
    # Not under pytest's own folder, which only its owner can enter.
    with tempfile.TemporaryDirectory() as folder:
        server = PostgreSQL(folder)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def redis_command(port):
    program = need(shutil.which("redis-server"), "Redis")
    return [program, "--bind", "127.0.0.1", "--port", str(port)]


def redis_url(port):
    return f"redis://127.0.0.1:{port}/0"


@contextmanager
def redis(port):
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(redis_command(port), cwd=folder) as server,
    ):
        server.wait_to_say("Ready to accept")
        yield server


class Mailbox:
    def __init__(self, port):
        self.url = f"smtp://127.0.0.1:{port}"
        self.messages = []

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def find(self, to, subject):
        return [m for m in self.messages if m["To"] == to and subject in m["Subject"]]


@contextmanager
def smtp():
    port = free_port()
    mailbox = Mailbox(port)
    controller = Controller(
        mailbox, "127.0.0.1", port, server_hostname="localhost", ready_timeout=60
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
