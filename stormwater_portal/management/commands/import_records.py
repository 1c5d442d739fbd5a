from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from casework.cases.models import Case
from casework.documents import storage
from casework.refusals import Refused
from standards.wording import in_a_row
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.kinds.base import Kind
from stormwater_portal.imports.models import Import
from stormwater_portal.imports.report import Report
from stormwater_portal.imports.running import Choices, run_import
from stormwater_portal.management import database
from stormwater_portal.management.terminal import shown

DATE_ORDERS = {"month-first": False, "day-first": True}
DECIMAL_MARKS = {"point": False, "comma": True}
# How many changes are listed without `--verbosity 2`.
LISTED = 20


class Command(BaseCommand):
    help = "Load a CSV, TSV, XLSX or GeoJSON file, or a zipped shapefile: all of it, or none."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("kind", metavar="KIND", choices=KINDS, help=", ".join(KINDS))
        add("file", metavar="FILE", type=Path)
        add("--dry-run", action="store_true", help="Say what would happen, and store nothing.")
        add(
            "--column",
            action="append",
            default=[],
            metavar="NAME=HEADING",
            help="Read a column from under this heading. With no heading, leave it out.",
        )
        add("--sheet", default="", help="A workbook's sheet, or an archive's layer.")
        add("--epsg", type=int, help="The coordinate system, if the file does not declare one.")
        add("--dates", choices=DATE_ORDERS, help="The order in a date like 03/04/2025.")
        add("--decimal", choices=DECIMAL_MARKS, help="The decimal mark in a number like 1,250.")

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        kind = KINDS[options["kind"]]
        choices = Choices(
            columns=dict(_column(kind, pair) for pair in options["column"]),
            table=options["sheet"],
            epsg=options["epsg"],
            day_first=DATE_ORDERS.get(options["dates"]),
            decimal_comma=DECIMAL_MARKS.get(options["decimal"]),
        )
        if not file.is_file():
            raise CommandError(f"{file} is not a file. Check its name and its folder.")
        database.require_migrated()
        name = storage.plain_name(file.name)
        job = Import(kind=kind.name, file_name=name, choices=asdict(choices))

        def mark_done(report: Report) -> None:
            vars(job).update(report.to_keep(), state=Import.State.DONE)
            job.save()

        try:
            report = run_import(
                kind, file, name=name, choices=choices, dry=dry_run, before_commit=mark_done
            )
        except Refused as refusal:
            raise CommandError(shown(f"Nothing was stored. {refusal}")) from refusal
        if count := len(report.problems):
            for problem in report.problems:
                self.stderr.write(shown(str(problem)))
            raise CommandError(f"Nothing was stored: {name} has {count} problem{pluralize(count)}.")
        if not dry_run:
            self._keep(file, job)
        self._tell_how_it_was_read(report)
        self._tell_changes(report, None if options["verbosity"] > 1 else LISTED)
        self._tell_new_owners(report)
        self._tell_counts(kind, report, dry_run)

    def _say(self, line: str) -> None:
        """Any line may quote the file: a cell, a heading or a sheet's name."""
        self.stdout.write(shown(line))

    def _keep(self, file: Path, job: Import) -> None:
        try:
            with file.open("rb") as content:
                job.upload = storage.keep_for_download(File(content, job.file_name), None)
        except (OSError, Refused) as error:
            self.stderr.write(f"The records are stored, but no copy of the file is kept: {error}")
        else:
            job.save(update_fields=["upload"])

    def _tell_how_it_was_read(self, report: Report) -> None:
        pairs = (f"{name}={report.headers[at]}" for name, at in report.mapping.items())
        self._say(f"Columns: {', '.join(pairs)}.")
        if report.unused:
            self._say(f"Not used: {', '.join(report.unused)}.")
        for note in report.notes:
            self._say(note)
        for warning in report.warnings:
            self._say(f"Warning. {warning}")

    def _tell_changes(self, report: Report, most: int | None) -> None:
        listed = report.changes[:most]
        for change in listed:
            said = (
                f"{t}: {was} -> {now or 'blank'}" if was else f"{t}: {now}"
                for t, was, now in change["differences"]
            )
            self._say(f"Row {change['row']}, {change['name']}. {'; '.join(said)}")
        if report.changed > len(listed):
            self._say(f"Changes not listed: {report.changed - len(listed):,}.")

    def _tell_new_owners(self, report: Report) -> None:
        if not report.new_owners:
            return
        self._say("These owners have changed. Staff record each sale from the dashboard:")
        cases = Case.objects.in_bulk({pk for owner in report.new_owners for pk in owner.cases})
        for owner in report.new_owners:
            on_it = in_a_row(f"{cases[pk].kind} {cases[pk]}" for pk in owner.cases)
            sale = f"{owner.former} -> {owner.name}"
            self._say(f"  Parcel {owner.parcel}: {sale} ({on_it})")

    def _tell_counts(self, kind: Kind, report: Report, dry: bool) -> None:
        for why, count in report.skipped.items():
            self._say(f"Skipped {count:,} row{pluralize(count)}: {why}.")
        self._say(
            f"{kind.title}: {report.added:,} added, {report.changed:,} changed, "
            f"{report.unchanged:,} unchanged, {sum(report.skipped.values()):,} skipped."
            + (" This was a dry run, so nothing was stored." if dry else "")
        )


def _column(kind: Kind, pair: str) -> tuple[str, str | None]:
    name, equals, heading = pair.partition("=")
    names = [column.name for column in kind.columns]
    if not equals or name not in names:
        raise CommandError(
            f"--column {pair}: write NAME=HEADING, where NAME is {in_a_row(names, 'or')}."
        )
    return name, heading or None
