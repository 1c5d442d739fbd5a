"""Running a drainage model: every catchment, then every pond in the order that water reaches it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from standards.hydrology.model import MOST_RAIN_IN, MOST_STORMS, Model
from standards.hydrology.rating import Rating
from standards.hydrology.results import NodeResult, StormResult
from standards.hydrology.routing import LevelPool, Routed
from standards.hydrology.runoff import Watershed
from standards.hydrology.tables import RAIN_SHARES, Series
from standards.reading import InputError

STEP_H = 0.01
LEAST_HOURS = 48
STEPS_PER_REPORT = 5
# A pond below a slow one can go on filling for days after the runoff ends.
DRAWDOWN_STEP_H = 0.25
DRAWDOWN_HOURS = 30 * 24

# What flows into each pond, by name, and into the discharge point, under None.
Inflows = defaultdict[str | None, Series]


def run(
    model: Model, *, distribution: str, rain_in: Sequence[float], sheet_flow_rain_in: float
) -> list[StormResult]:
    """One result for each 24-hour depth. The model's own storms are not consulted."""
    if distribution not in RAIN_SHARES:
        raise InputError(f"The distribution must be one of {', '.join(RAIN_SHARES)}.")
    if len(rain_in) > MOST_STORMS:
        raise InputError(f"A model can be run for {MOST_STORMS} storms at most.")
    if not all(0 < depth_in <= MOST_RAIN_IN for depth_in in [*rain_in, sheet_flow_rain_in]):
        raise InputError(f"A storm's rain must be above 0 and at most {MOST_RAIN_IN} inches.")
    network = _Network(model, float(sheet_flow_rain_in))
    return [network.storm(distribution, float(depth_in)) for depth_in in rain_in]


class _Network:
    """All that the storms have in common, worked out once."""

    def __init__(self, model: Model, sheet_flow_rain_in: float) -> None:
        self.model = model
        self.watersheds = [Watershed.of(c, sheet_flow_rain_in) for c in model.catchments]
        self.ponds = model.ponds_in_flow_order()
        self.ratings = {pond.name: Rating.of(pond) for pond in self.ponds}
        self.start_elev_ft = {
            pond.name: self.ratings[pond.name].pool_elev_ft
            if pond.start_elev_ft is None
            else pond.start_elev_ft
            for pond in self.ponds
        }
        last_hour = ceil(max(LEAST_HOURS, *(shed.dry_by_h for shed in self.watersheds)))
        self.hours: Series = np.linspace(0, last_hour, round(last_hour / STEP_H) + 1)

    def storm(self, distribution: str, rain_in: float) -> StormResult:
        inflows = _no_inflows(len(self.hours))
        nodes: dict[str, NodeResult] = {}
        for catchment, shed in zip(self.model.catchments, self.watersheds, strict=True):
            runoff_in, flow_cfs = shed.hydrograph(distribution, rain_in, self.hours)
            inflows[catchment.to] += flow_cfs
            nodes[catchment.name] = NodeResult(
                peak_cfs=float(flow_cfs.max()),
                volume_cf=_volume_cf(flow_cfs),
                runoff_in=runoff_in,
                cn=shed.cn,
                tc_min=shed.tc_min,
            )
        routed = self._route(STEP_H, inflows, self.start_elev_ft)
        nodes |= {pond.name: _pond_result(routed[pond.name]) for pond in self.model.ponds}
        peak_cfs = float(inflows[None].max())
        # Once no pond is rising and the runoff is over, none can rise again.
        if any(pond.still_rising for pond in routed.values()):
            later = _no_inflows(round(DRAWDOWN_HOURS / DRAWDOWN_STEP_H) + 1)
            levels = {name: pond.end_elev_ft for name, pond in routed.items()}
            for name, drawdown in self._route(DRAWDOWN_STEP_H, later, levels).items():
                nodes[name] = _with_later_peaks(nodes[name], drawdown)
            peak_cfs = max(peak_cfs, float(later[None].max()))
        return StormResult(
            rain_in=rain_in,
            peak_cfs=peak_cfs,
            step_h=STEP_H * STEPS_PER_REPORT,
            flow_cfs=_thinned(inflows[None]),
            nodes=nodes,
        )

    def _route(
        self, step_h: float, inflows: Inflows, start_elev_ft: Mapping[str, float]
    ) -> dict[str, Routed]:
        """Adds each pond's discharge to `inflows` as it goes."""
        routed = {}
        for pond in self.ponds:
            pool = LevelPool(self.ratings[pond.name], step_h)
            routed[pond.name] = pool.route(inflows[pond.name], start_elev_ft[pond.name])
            inflows[pond.to] += routed[pond.name].discharge_cfs
        return routed


def _no_inflows(steps: int) -> Inflows:
    return defaultdict(lambda: np.zeros(steps))


def _volume_cf(flow_cfs: Series) -> float:
    return float(np.trapezoid(flow_cfs, dx=STEP_H * 3600))


def _pond_result(routed: Routed) -> NodeResult:
    return NodeResult(
        peak_cfs=float(routed.discharge_cfs.max()),
        volume_cf=_volume_cf(routed.discharge_cfs),
        peak_elev_ft=routed.peak_elev_ft,
        infiltrated_cf=routed.infiltrated_cf,
        stored_cf=routed.stored_cf,
        overtopped=routed.overtopped,
    )


def _with_later_peaks(pond: NodeResult, drawdown: Routed) -> NodeResult:
    assert pond.peak_elev_ft is not None
    return replace(
        pond,
        peak_cfs=max(pond.peak_cfs, float(drawdown.discharge_cfs.max())),
        peak_elev_ft=max(pond.peak_elev_ft, drawdown.peak_elev_ft),
        overtopped=pond.overtopped or drawdown.overtopped,
    )


def _thinned(flow_cfs: Series) -> Series:
    """Few enough values to cache and to draw. The one nearest the peak is the peak."""
    thinned = flow_cfs[::STEPS_PER_REPORT].copy()
    thinned[round(int(flow_cfs.argmax()) / STEPS_PER_REPORT)] = flow_cfs.max()
    thinned.flags.writeable = False
    return thinned
