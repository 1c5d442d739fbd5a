"""Filled portals in a folder, and the servers that run them on loopback."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from tests.servers import ROOT, Portal, Process, fetch, free_port, postgresql_programs

POSTGRESQL, SQLITE = "postgresql", "sqlite"


class Cluster:
    """A PostgreSQL with its default settings, whose data outlives the run."""

    def __init__(self, folder: Path) -> None:
        if not (programs := postgresql_programs()):
            sys.exit("PostgreSQL is not installed. Install it, or add --database sqlite.")
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __enter__(self) -> "Cluster":
        if not (self.folder / "data").exists():
            self.folder.mkdir(exist_ok=True)
            if self.user:
                shutil.chown(self.folder, self.user)
            flags = ("--username=portal", "--auth=trust", "--encoding=UTF8", "--no-locale")
            self._run("initdb", "data", *flags)
        options = f"--options=-h 127.0.0.1 -p {self.port} -k ''"
        self._run("pg_ctl", "-D", "data", "start", "--log=log", options)
        return self

    def __exit__(self, *error: object) -> None:
        self._run("pg_ctl", "-D", "data", "stop", "--mode=fast")

    def _run(self, program: str, *arguments: str) -> None:
        command = [self.programs / program, *arguments]
        subprocess.run(
            command, check=True, cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL
        )

    def url(self, name: str) -> str:
        return f"postgres://portal@127.0.0.1:{self.port}/{name}"

    def execute(self, statement: str, name: str = "postgres") -> None:
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            connection.execute(statement)


class Site(Portal):
    """One data folder, on SQLite unless it is given a cluster."""

    def __init__(self, kept: Path, cluster: Cluster | None, name: int | str) -> None:
        self.kept, self.cluster, self.database = kept, cluster, f"cases_{name}"
        variables = {"DATABASE_URL": cluster.url(self.database)} if cluster else {}
        super().__init__(kept / f"{POSTGRESQL if cluster else SQLITE}-{name}", **variables)

    @classmethod
    def filled(cls, kept: Path, cluster: Cluster | None, cases: int) -> "Site":
        """The demo and that many closed cases. Every size starts from one and the same demo."""
        site = cls(kept, cluster, cases)
        if (mark := site.folder / "filled").exists():
            subprocess.run([*site.command, "migrate", "-v0"], env=site.env, check=True)
            return site
        site.start_over(cls.filled(kept, cluster, 0) if cases else None)
        mark.unlink(missing_ok=True)
        print(f"Filling {site.folder.name}...", file=sys.stderr, flush=True)
        # The sweep prints the demo's letters, which a server would do while it was being timed.
        for command in (["demo", "--no-serve", "--cases", str(cases)], ["sweep"]):
            subprocess.run([*site.command, *command], env=site.env, stdout=sys.stderr, check=True)
        if cluster:
            cluster.execute("VACUUM ANALYZE", site.database)  # As autovacuum soon would.
        mark.touch()
        return site

    def start_over(self, like: "Site | None") -> None:
        self.discard()
        if like:
            shutil.copytree(like.folder, self.folder)
        if self.cluster:
            template = like.database if like else "template1"
            self.cluster.execute(f"CREATE DATABASE {self.database} TEMPLATE {template}")

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        if self.cluster:
            self.cluster.execute(f"DROP DATABASE IF EXISTS {self.database} WITH (FORCE)")

    @contextmanager
    def copied(self) -> Iterator["Site"]:
        """For writing in, so that the next run finds the kept one as it was."""
        copy = Site(self.kept, self.cluster, "copy")
        try:
            copy.start_over(self)
            yield copy
        finally:
            copy.discard()

    @contextmanager
    def portal(self) -> Iterator[str]:
        """The address of `serve`, which runs gunicorn."""
        port = free_port()
        with self._serving([*self.command, "serve", "--port", str(port)], port) as url:
            yield url

    @contextmanager
    def admin(self) -> Iterator[str]:
        port = free_port()
        command = [
            *(sys.executable, "-m", "gunicorn", "django.core.wsgi:get_wsgi_application()"),
            *(f"--bind=127.0.0.1:{port}", "--threads=10", "--no-control-socket"),
            "--env=DJANGO_SETTINGS_MODULE=benchmarks.speed.baseline.settings",
        ]
        with self._serving(command, port) as url:
            yield url

    @contextmanager
    def _serving(self, command: list[str], port: int) -> Iterator[str]:
        server, url = Process(command, env=self.env, cwd=ROOT), f"http://127.0.0.1:{port}"
        try:
            server.wait_for(lambda: fetch(f"{url}/healthz"), "it answered")
            yield url
        finally:
            server.stop()
            if "Traceback" in server.output:
                print(server.output[-4000:], file=sys.stderr)

    @contextmanager
    def inside(self) -> Iterator["Inside"]:
        command = [sys.executable, "-m", "benchmarks.speed.inside"]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=self.env, cwd=ROOT, **pipes) as process:
            yield Inside(process)


class Inside:
    """A process with the site's settings, which runs the functions of `inside.py` by name."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def __call__(self, name: str) -> Any:
        assert self.process.stdin
        assert self.process.stdout
        print(name, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())
