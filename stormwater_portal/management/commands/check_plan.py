import json
from collections.abc import Iterator
from textwrap import fill
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from casework.town.law import current_law
from standards.findings import PointPeaks, Report
from standards.hydrology.results import StormResult
from standards.performance import check
from standards.plan import Plan
from standards.reading import InputError, read_file, validate
from stormwater_portal.findings_json import report_json
from stormwater_portal.management.terminal import shown

WIDTH = 100


class Command(BaseCommand):
    help = "Check a stormwater management plan against every performance standard."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("plan", metavar="PLAN.json", help="Or - for standard input.")
        parser.add_argument("--json", action="store_true", dest="as_json", help="Print JSON.")

    def handle(self, *, plan: str, as_json: bool, **options: Any) -> None:
        try:
            given = validate(Plan, read_file(plan))
        except InputError as error:
            raise CommandError(shown(str(error))) from error
        report = check(given, current_law())
        text = json.dumps(report_json(report), indent=2) if as_json else "\n".join(_lines(report))
        self.stdout.write(shown(text))


def _lines(report: Report) -> Iterator[str]:
    determination = report.determination
    yield f"Coverage: {determination.coverage.replace('_', ' ')} ({determination.section})"
    yield _wrapped(determination.reason)
    yield ""
    rows = [(finding.title, finding.section, finding.status.label) for finding in report.findings]
    yield from _table([("Standard", "Section", "Status"), *rows])
    for finding in report.findings:
        yield f"\n{finding.title}: {finding.status.label}"
        yield _wrapped(finding.reason)
        yield from (_wrapped(f"Note: {note}") for note in finding.notes)
    for point in report.points:
        yield f"\nPeaks at {point.name}, in cfs ({point.distribution})"
        yield from _table(_peak_rows(point))


def _peak_rows(point: PointPeaks) -> list[tuple[str, ...]]:
    def ours(result: StormResult | None) -> str:
        if result is None:
            return "-"
        return "overtopped" if result.overtopped else f"{result.peak_cfs:,.3f}"

    return [
        ("Storm", "Rain (in)", "Before", "After", "Stated before", "Stated after", "Status"),
        *(
            (
                f"{storm.years}-year",
                f"{storm.rain_in:g}",
                ours(storm.pre),
                ours(storm.post),
                "-" if storm.stated_pre_cfs is None else f"{storm.stated_pre_cfs:,f}",
                "-" if storm.stated_post_cfs is None else f"{storm.stated_post_cfs:,f}",
                storm.status.label,
            )
            for storm in point.storms
        ),
    ]


def _table(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(n) for cell, n in zip(row, widths, strict=True)).rstrip()


def _wrapped(words: str) -> str:
    return fill(words, WIDTH, initial_indent="  ", subsequent_indent="  ")
