from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from casework.cases.models import Case
from casework.documents.stores import StoreFailed
from casework.refusals import Refused
from stormwater_portal.keeping import archive
from stormwater_portal.keeping.verify import verify
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Look for a history entry, ledger entry, letter or file that was altered or removed."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--against", metavar="FILE", type=Path, help="Also compare with an earlier backup."
        )

    def handle(self, *, against: Path | None, **options: Any) -> None:
        database.require_migrated()
        try:
            with archive.opened(Path(against)) if against else nullcontext() as earlier:
                faults = verify(earlier)
        except StoreFailed as failed:
            raise CommandError(f"The files could not be checked. {failed.problem}") from failed
        except Refused as refusal:
            raise CommandError(f"--against: {refusal}") from refusal
        if faults:
            heading = f"The records are not as they were made. Faults: {len(faults):,}."
            raise CommandError("\n".join([heading, *faults]))
        self.stdout.write(
            f"Found nothing altered or missing. Cases checked: {Case.objects.count():,}."
        )
