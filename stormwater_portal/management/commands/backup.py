from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from casework.refusals import Refused
from stormwater_portal.keeping.backup import back_up
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Write the records and their files to one archive. The portal can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="Such as portal.zip.")

    def handle(self, *, file: Path, **options: Any) -> None:
        database.require_reachable()
        try:
            written = back_up(file)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            in_store = error.filename and not str(error.filename).endswith(".part")
            cause = f"{error.filename}: {error.strerror}" if in_store else error.strerror or error
            raise CommandError(f"Could not write {file} ({cause}).") from error
        counts = f"Cases: {written.cases:,}; files: {written.files:,}."
        self.stdout.write(f"Wrote {written.path}. {counts}")
        if written.orphaned:
            raise CommandError(
                f"{written.path} cannot be restored. Rows were removed from the database by hand, "
                f"and these still point to them: {', '.join(written.orphaned)}. "
                "Run `stormwater-portal verify --against` an earlier backup to learn which."
            )
        if written.missing:
            raise CommandError(
                f"{written.path} lacks files that are missing from the file store: "
                f"{len(written.missing):,}, such as {written.missing[0]}. "
                "Run `stormwater-portal verify` for their cases."
            )
