from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from django.utils.formats import date_format

from casework.refusals import Refused
from stormwater_portal.keeping import archive
from stormwater_portal.keeping.restore import restore
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Bring a backup into a database that holds no records. Stop the portal first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="What `backup` wrote.")

    def handle(self, *, file: Path, **options: Any) -> None:
        database.require_reachable()
        if self.stderr.isatty():
            self.stderr.write("Restoring. It takes a minute or more, and is slow to stop.", str)
        try:
            with archive.opened(file) as source:
                notes = restore(source)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        made_at = timezone.localtime(source.manifest.made_at)
        self.stdout.write(
            f"Restored the records of the {source.manifest.municipality} "
            f"as they stood on {date_format(made_at, 'DATETIME_FORMAT')} {made_at:%Z}."
        )
        for note in notes:
            self.stdout.write(note)
