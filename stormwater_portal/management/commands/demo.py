import os
import subprocess
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from casework.refusals import Refused
from stormwater_portal import server
from stormwater_portal.demo import building, closed_cases
from stormwater_portal.management import database


class Command(BaseCommand):
    help = (
        "Fill the portal with invented cases, dated from today, and serve it to this computer only."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument("--no-serve", action="store_true", help="Only fill the database.")
        parser.add_argument("--cases", type=int, default=0, help="Add this many closed cases.")
        parser.add_argument("--reset", action="store_true", help="Discard an earlier demo.")
        parser.add_argument("--open", action="store_true", help="Open it in a browser.")

    def handle(self, *, port: int, no_serve: bool, cases: int, reset: bool, **options: Any) -> None:
        if cases < 0:
            raise CommandError("--cases must be 0 or more.")
        if not 1 <= port <= 65535:
            raise CommandError(f"--port: {port} is not between 1 and 65535.")
        database.require_reachable()
        try:
            building.check_holds_nothing_real()
            if not no_serve:
                server.check_port(port)
            call_command("migrate", interactive=False, verbosity=0)
            server.use_port(port)
            self.fill(reset=reset)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        if cases:
            closed_cases.add(cases)
            self.say(f"Added {cases:,} closed case{'s' if cases > 1 else ''}.")
        if no_serve:
            return
        self.say("The sign-in page offers each demo account with one click.")
        if options["open"]:
            _open_browser(f"http://127.0.0.1:{port}/")
        server.serve(port)

    def fill(self, *, reset: bool) -> None:
        if building.is_demo() and not reset:
            database.require_same_municipality()
            self.say(
                f"Kept the demo that is already in {settings.DATA_DIR}. "
                "Add --reset for a fresh one, dated from today."
            )
            return
        self.say("Filling the portal with invented cases...")
        building.build()
        self.say(f"The demo is in {settings.DATA_DIR}.")

    def say(self, words: str) -> None:
        self.stdout.write(words)
        self.stdout.flush()


def _open_browser(url: str) -> None:
    """In a process of its own, and with no terminal, which a text browser would take over."""
    has_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_screen or sys.platform in {"darwin", "win32"}:
        subprocess.Popen(
            [sys.executable, "-m", "webbrowser", "-t", url],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
