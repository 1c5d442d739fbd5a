"""A whole production portal on loopback, each part of which a drill can stop, kill or start."""

import json
import os
import signal
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import psycopg
import redis

from tests import servers
from tests.drills.browser import Browser
from tests.drills.clock import Clock
from tests.drills.mail import MailServer
from tests.servers import CELERY, Portal, Process, wait_for


def portal_on(clock, folder, **variables):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.drills.settings", "DRILL_CLOCK": str(clock.path)}
    return Portal(folder, **settings | variables)


class Stack(ExitStack):
    def __init__(self, folder, database):
        super().__init__()
        self.folder, self.database = folder, database
        self.clock, self.mail = Clock(folder / "clock"), MailServer()
        self.port, self.redis_port = servers.free_port(), servers.free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.broker = redis.Redis("127.0.0.1", self.redis_port)
        self.portal = portal_on(
            self.clock,
            folder / "data",
            DATABASE_URL=database.url,
            REDIS_URL=servers.redis_url(self.redis_port),
            EMAIL_URL=self.mail.url,
            STORMWATER_URL=self.url,
            STORMWATER_SWEEP_SECONDS="2",
        )
        self.sent_before = self.value("SELECT max(id) FROM notices_email")
        self.callback(self.mail.stop)

    # Starting and stopping

    def start(self, **web_options):
        """Everything, and then a first sweep."""
        self.mail.start()
        self.start_redis()
        self.start_worker()
        self.beat = self.start_beat()
        self.start_web(**web_options)
        self.wait_for_sweeps()

    def start_redis(self):
        command = [*servers.redis_command(self.redis_port), "--save", ""]
        self.redis = self._run(command, cwd=self.folder)
        self.redis.wait_to_say("Ready to accept")

    def start_worker(self):
        self.worker = self._run([*CELERY, "worker", "--concurrency=2", "--loglevel=INFO"])

    def start_beat(self):
        return self._run([*CELERY, "beat", "--loglevel=INFO"])

    def start_web(self, **options):
        self.web = self._run([*self.portal.command, "serve", "--port", str(self.port)], **options)
        self.web.wait_for(self.health, "the portal answered")

    def _run(self, command, cwd=servers.ROOT, **options):
        process = Process(command, env=self.portal.env, cwd=cwd, start_new_session=True, **options)
        self.enter_context(process)
        self.callback(self.kill, process)
        return process

    def kill(self, process):
        """With its children, and with no chance to tidy up."""
        if process.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.popen.pid, signal.SIGKILL)
        return process.popen.wait()

    # Looking at the records, without the portal's code

    def rows(self, query, *values):
        with psycopg.connect(self.database.url) as connection:
            return connection.execute(query, values or None).fetchall()

    def value(self, query, *values):
        return self.rows(query, *values)[0][0]

    @contextmanager
    def stalling(self, table, *, reads_too=False):
        """Whoever writes to the table stops there. Yields a way to wait until someone has."""
        halfway = """
            SELECT count(*) FROM pg_stat_activity
            WHERE wait_event_type = 'Lock' AND backend_xid IS NOT NULL AND query LIKE %s
        """
        writing = f'INSERT INTO "{table}"%'

        def wait_for_the_write(writers=1):
            wait_for(lambda: self.value(halfway, writing) >= writers, f"a write to {table}")

        mode = "ACCESS EXCLUSIVE" if reads_too else "SHARE"
        connection = psycopg.connect(self.database.url)
        try:
            connection.execute(f"LOCK TABLE {table} IN {mode} MODE")
            yield wait_for_the_write
        finally:
            connection.close()

    def wait_for_sweeps(self, count=1):
        """Each begins after the one before it has finished."""
        for _ in range(count):
            since = partial(self.value, "SELECT swept_at > %s FROM timers_timers", self.clock.now())
            wait_for(since, "another sweep")

    def move_on(self, when):
        """Not while a message is being sent: its claim would run out, as if its sender had died."""
        busy = "SELECT count(*) FROM notices_email WHERE try_at < %s + interval '20 seconds'"
        wait_for(lambda: not self.value(busy, self.clock.now()), "a lull in the mail")
        self.clock.set(when)

    def unsent(self):
        return self.value("SELECT count(*) FROM notices_email WHERE sent_at IS NULL")

    # Using the pages

    def health(self):
        return json.loads(servers.fetch(f"{self.url}/healthz")[1])

    def browser(self, name=None):
        return Browser(self.url).sign_in(name) if name else Browser(self.url)

    def case_page(self, title):
        uuid = self.value("SELECT uuid FROM cases_case WHERE title = %s ORDER BY id", title)
        return f"/cases/{uuid}/"
