from pathlib import Path
from typing import Any, TextIO, cast

from django.core.management import BaseCommand, CommandError, CommandParser

from casework.formats import FORMATS, TEXT_FORMATS, write_xlsx
from casework.timers.sweep import settle_all
from standards.wording import in_a_row
from stormwater_portal.exports.tables import TABLES
from stormwater_portal.management import database


class Command(BaseCommand):
    help = "Write one kind of record as CSV, JSON or GeoJSON, in UTF-8, or as an Excel workbook."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", metavar="KIND", choices=TABLES, help=", ".join(TABLES))
        parser.add_argument("--format", choices=FORMATS, help="Default: by FILE's name, or csv.")
        parser.add_argument("--output", metavar="FILE", help="Default: standard output.")

    def handle(self, *, kind: str, output: str | None, **options: Any) -> None:
        ending = Path(output or "").suffix.lower().removeprefix(".")
        chosen = options["format"] or (ending if ending in FORMATS else "csv")
        if chosen not in TEXT_FORMATS and output is None:
            raise CommandError(f"--format {chosen} is not text, so it needs --output FILE.")
        if chosen == "geojson" and not TABLES[kind].has_points:
            mapped = in_a_row(name for name, table in TABLES.items() if table.has_points)
            raise CommandError(
                f"--format geojson is for {mapped}, which have points, not for {kind}."
            )
        database.require_migrated()
        _, unsettled = settle_all()

        if output is None:
            TEXT_FORMATS[chosen](TABLES[kind], self._standard_output())
        else:
            try:
                self._save(kind, chosen, Path(output))
            except OSError as error:
                message = f"--output: cannot write to {output} ({error.strerror})."
                raise CommandError(message) from error
        if unsettled:
            raise CommandError(f"{unsettled} of the cases, named above, may be out of date.")

    def _save(self, kind: str, chosen: str, path: Path) -> None:
        if chosen in TEXT_FORMATS:
            with path.open("w", encoding="utf-8", newline="") as text:
                TEXT_FORMATS[chosen](TABLES[kind], text)
        else:
            with path.open("wb") as workbook:
                write_xlsx(TABLES[kind], workbook, kind)

    def _standard_output(self) -> TextIO:
        if reconfigure := getattr(self.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8", newline="")
        self.stdout.ending = ""
        return cast(TextIO, self.stdout)
