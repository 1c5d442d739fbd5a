"""Routing a model's ponds in EPA SWMM, to compare its answers and its speed with ours.

SWMM is given our catchments' hydrographs. It works out storage and outlet flow for itself.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import radians, tan
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
from swmm.toolkit import shared_enum, solver  # type: ignore[import-untyped]

from standards.hydrology.model import Model, Outlet, Pond
from standards.hydrology.runoff import Watershed

INFLOW_HOURS = np.arange(4801) / 100
OPENING_FT = 50  # So tall that no weir runs full.
OPTIONS = """FLOW_UNITS CFS
FLOW_ROUTING DYNWAVE
START_DATE 01/01/2027
END_DATE 01/03/2027
END_TIME 00:00:00
REPORT_STEP 01:00:00
VARIABLE_STEP 0
THREADS 1"""

Lines = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class SwmmRun:
    """`cpu_s` covers the simulation alone, and not the reading of its input."""

    peak_cfs: dict[str, float]
    peak_elev_ft: dict[str, float]
    cpu_s: float


def route(model: Model, distribution: str, rain_in: float, step_s: float) -> SwmmRun:
    """48 hours of dynamic wave. Ponds need stage-area tables and names without spaces."""
    sections = defaultdict(list, OPTIONS=[OPTIONS, f"ROUTING_STEP {step_s}"])
    for pond in model.ponds:
        for section, line in [*_pond(pond), *_inflow(model, pond, distribution, rain_in)]:
            sections[section].append(line)
    # SWMM must meet the nodes before the links that join them.
    order = sorted(sections, key=lambda name: name in ("ORIFICES", "WEIRS", "XSECTIONS"))
    order.sort(key=lambda name: name == "XSECTIONS")
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"ponds.{suffix}") for suffix in ("inp", "rpt", "out")]
        paths[0].write_text("".join("\n".join([f"[{n}]", *sections[n], ""]) for n in order))
        solver.swmm_open(*map(str, paths))
        try:
            return _simulate(model)
        finally:
            solver.swmm_close()


def _simulate(model: Model) -> SwmmRun:
    started = process_time()
    solver.swmm_start(False)
    while solver.swmm_stride(24 * 3600):
        pass
    cpu_s = process_time() - started
    peak_cfs, peak_elev_ft = {}, {}
    for pond in model.ponds:
        index = solver.project_get_index(shared_enum.ObjectType.NODE, pond.name)
        peak_cfs[pond.name] = solver.storage_get_stats(index).maxFlow
        peak_elev_ft[pond.name] = pond.elevations_ft[0] + solver.node_get_stats(index).maxDepth
    solver.swmm_end()
    return SwmmRun(peak_cfs, peak_elev_ft, cpu_s)


def _pond(pond: Pond) -> Lines:
    name = pond.name
    bottom_ft, *_, top_ft = pond.elevations_ft
    pool_ft = min(outlet.invert_ft for outlet in pond.outlets) - bottom_ft
    yield "STORAGE", f"{name} {bottom_ft} {top_ft - bottom_ft} {pool_ft} TABULAR {name} 0 0"
    for row, (elev_ft, area_sf) in enumerate(pond.stage_area):
        yield "CURVES", f"{name} {'' if row else 'STORAGE'} {elev_ft - bottom_ft} {area_sf}"
    for number, outlet in enumerate(pond.outlets):
        link = f"{name}-{number}"
        if pond.to is None:
            yield "OUTFALLS", f"{link} {bottom_ft - 10} FREE"
        yield from _outlet(outlet, link, f"{name} {pond.to or link}", outlet.invert_ft - bottom_ft)


def _outlet(outlet: Outlet, link: str, ends: str, offset_ft: float) -> Lines:
    setting = f"{offset_ft} {outlet.coefficient}"
    if outlet.type == "orifice":
        yield "ORIFICES", f"{link} {ends} SIDE {setting}"
        yield "XSECTIONS", f"{link} CIRCULAR {outlet.diameter_in / 12} 0 0 0"
    elif outlet.type == "weir":
        yield "WEIRS", f"{link} {ends} TRANSVERSE {setting}"
        yield "XSECTIONS", f"{link} RECT_OPEN {OPENING_FT} {outlet.length_ft} 0 0"
    else:
        width_ft = 2 * OPENING_FT * tan(radians(outlet.angle_deg) / 2)
        yield "WEIRS", f"{link} {ends} V-NOTCH {setting}"
        yield "XSECTIONS", f"{link} TRIANGULAR {OPENING_FT} {width_ft} 0 0"


def _inflow(model: Model, pond: Pond, distribution: str, rain_in: float) -> Lines:
    flow_cfs = np.zeros_like(INFLOW_HOURS)
    for catchment in model.catchments:
        if catchment.to == pond.name:
            shed = Watershed.of(catchment, sheet_flow_rain_in=rain_in)
            flow_cfs += shed.hydrograph(distribution, rain_in, INFLOW_HOURS)[1]
    yield "INFLOWS", f"{pond.name} FLOW {pond.name}"
    for hour, flow in zip(INFLOW_HOURS, flow_cfs, strict=True):
        yield "TIMESERIES", f"{pond.name} {hour:.2f} {flow:.6f}"
