import json
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from casework.town.law import current_law
from standards import reading
from standards.hydrology import engine
from standards.hydrology.model import Model
from standards.hydrology.results import NodeResult, StormResult
from stormwater_portal.management.terminal import shown

HEADINGS = ("Node", "Drains to", "CN", "Tc (min)", "Runoff (in)", "Peak elev (ft)", "Peak (cfs)")
NAME_COLUMNS = 2


class Command(BaseCommand):
    help = "Compute the peak flows and pond levels of a drainage model."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="MODEL.json", help="Or - for standard input.")
        parser.add_argument("--json", action="store_true", help="Print JSON instead of tables.")

    def handle(self, *, path: str, **options: Any) -> None:
        rainfall = current_law().rainfall
        try:
            model = reading.validate(Model, reading.read_file(path))
            distribution = model.distribution or rainfall.distribution
            storms = engine.run(
                model,
                distribution=distribution,
                rain_in=model.rain_in or rainfall.depths_in,
                sheet_flow_rain_in=rainfall.sheet_flow_depth_in,
            )
        except reading.InputError as error:
            raise CommandError(shown(str(error))) from error
        if options["json"]:
            self.stdout.write(json.dumps({"storms": [_storm_json(s) for s in storms]}, indent=2))
        else:
            reports = ("\n".join(_report(model, distribution, storm)) for storm in storms)
            self.stdout.write(shown("\n\n".join(reports)))


def _storm_json(storm: StormResult) -> dict[str, Any]:
    return {
        "rain_in": storm.rain_in,
        "peak_cfs": round(storm.peak_cfs, 4),
        "nodes": {name: _node_json(node) for name, node in storm.nodes.items()},
    }


def _node_json(node: NodeResult) -> dict[str, Any]:
    figures = {
        "peak_cfs": node.peak_cfs,
        "runoff_in": node.runoff_in,
        "peak_elev_ft": node.peak_elev_ft,
    }
    given = {name: round(value, 4) for name, value in figures.items() if value is not None}
    return given | {"overtopped": True} if node.overtopped else given


def _report(model: Model, distribution: str, storm: StormResult) -> Iterator[str]:
    yield f"{storm.rain_in:g} in of rain in 24 hours, {distribution}"
    rows = [_row(node.name, node.to, storm.nodes[node.name]) for node in model.nodes]
    total = _row("Discharge point", "", NodeResult(peak_cfs=storm.peak_cfs))
    yield from _aligned([HEADINGS, *rows, total])
    for name in storm.overtopped:
        yield (
            f'Pond "{name}" overtops its table at {storm.nodes[name].peak_elev_ft:.2f} ft, so its'
            " figures and those downstream cannot be relied on. Extend the table or enlarge it."
        )


def _row(name: str, to: str | None, node: NodeResult) -> Sequence[str]:
    return (
        name,
        "Discharge point" if to is None else to,
        _figure(node.cn, 1),
        _figure(node.tc_min, 1),
        _figure(node.runoff_in, 2),
        "overtops" if node.overtopped else _figure(node.peak_elev_ft, 2),
        _figure(node.peak_cfs, 2),
    )


def _figure(value: float | None, places: int) -> str:
    return "" if value is None else f"{value:.{places}f}"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            cell.ljust(width) if column < NAME_COLUMNS else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
