from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from casework.people.setup import first_director_link
from casework.town.law import current_law
from casework.town.models import Town
from stormwater_portal import environment, server, startup
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Bring the database up to date and serve the portal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument("--host", default="127.0.0.1", help="Default: this computer only.")
        parser.add_argument("--workers", type=int, help="Web processes. Needs REDIS_URL.")

    def handle(self, *, port: int, host: str, workers: int | None, **options: Any) -> None:
        if workers is not None and workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers and workers > 1 and not settings.CELERY_BROKER_URL:
            raise CommandError("--workers: without REDIS_URL one process runs pages and timers.")
        startup.require_safe_settings()
        startup.require_private_store()
        server.check_port(port, host)  # Never migrate under a portal that is already running.
        database.require_reachable()
        call_command("migrate", interactive=False, verbosity=0)
        database.require_same_municipality()
        startup.require_no_demo()

        director = current_law().town.director_title
        if not startup.is_loopback(host):
            if Town.get().is_demo:
                raise CommandError(
                    f"--host: this database is a demo, where anyone can sign in as the {director}. "
                    "It is served to this computer only."
                )
            if not environment.text("STORMWATER_URL"):
                self.stderr.write("Other computers will be refused until STORMWATER_URL is set.")
        if settings.SITE_URL.startswith("https://") and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            self.stderr.write("Everyone shares one rate limit until STORMWATER_PROXY_COUNT is set.")
        server.use_port(port)
        if link := first_director_link():
            self.stdout.write(f"Create the first {director} with this one-time link:\n{link}")
        self.stdout.flush()
        server.serve(port, host, workers=workers)
