"""Level-pool routing by storage indication.

The indication is 2S/dt + O, in cfs. Over one step it gains the inflow at both ends of the step and
loses twice the outflow at the start.
"""

from bisect import bisect_right
from dataclasses import dataclass
from math import inf

import numpy as np

from standards.hydrology.rating import Rating
from standards.hydrology.tables import Series

# Keeps rows apart where a table neither stores nor passes any more water.
LEAST_RISE_CFS = 1e-12
# Less than this is rounding error, which must not make a still pond seem to flow or to rise.
LEAST_FLOW_CFS = 1e-9


@dataclass(frozen=True)
class Routed:
    """`stored_cf` is the gain in storage from the first step to the last."""

    discharge_cfs: Series
    peak_elev_ft: float
    end_elev_ft: float
    infiltrated_cf: float
    stored_cf: float
    overtopped: bool
    still_rising: bool


class LevelPool:
    """A pond's storage-indication table for one time step."""

    def __init__(self, rating: Rating, step_h: float) -> None:
        self.rating = rating
        self.step_s = step_h * 3600
        # A row of no flow goes under the table, so that an empty pond loses nothing.
        self.elev_ft = np.append(rating.elev_ft[0], rating.elev_ft)
        self.discharge_cfs = np.append(0, rating.discharge_cfs)
        self.infiltration_cfs = np.append(0, rating.infiltration_cfs)
        outflow_cfs = self.discharge_cfs + self.infiltration_cfs
        more_outflow = np.diff(outflow_cfs)
        more_storage = 2 * np.diff(rating.storage_cf, prepend=rating.storage_cf[0]) / self.step_s
        # Where the outlets could empty a layer in under half a step, the method would oscillate.
        # Such a layer holds its water for half a step, which loses none and cannot overshoot.
        rises = np.maximum(more_storage, more_outflow) + more_outflow + LEAST_RISE_CFS
        self.indication = np.append(0, np.cumsum(rises))
        # Above the table nothing is known to hold water back, so it passes on as it comes.
        slopes = np.append(more_outflow / rises, 0.5)
        self.floors: list[float] = [-inf, *self.indication[1:].tolist(), inf]
        self.kept: list[float] = (1 - 2 * slopes).tolist()
        self.offsets: list[float] = (2 * (slopes * self.indication - outflow_cfs)).tolist()

    def route(self, inflow_cfs: Series, start_elev_ft: float) -> Routed:
        start = 0.0
        if start_elev_ft > self.elev_ft[0]:
            start = float(np.interp(start_elev_ft, self.elev_ft[1:], self.indication[1:]))
        levels = np.array(self._step_through(start, (inflow_cfs[:-1] + inflow_cfs[1:]).tolist()))
        spill_cfs = np.maximum(levels - self.indication[-1], 0) / 2
        discharge_cfs = np.interp(levels, self.indication, self.discharge_cfs) + spill_cfs
        infiltration_cfs = np.interp(levels, self.indication, self.infiltration_cfs)
        peak_ft, end_ft = np.interp([levels.max(), levels[-1]], self.indication, self.elev_ft)
        start_cf, end_cf = np.interp(
            [start_elev_ft, end_ft], self.rating.elev_ft, self.rating.storage_cf
        )
        return Routed(
            discharge_cfs=np.where(discharge_cfs > LEAST_FLOW_CFS, discharge_cfs, 0),
            peak_elev_ft=float(peak_ft),
            end_elev_ft=float(end_ft),
            infiltrated_cf=float(np.trapezoid(infiltration_cfs, dx=self.step_s)),
            stored_cf=float(end_cf - start_cf),
            overtopped=bool(spill_cfs.max() > LEAST_FLOW_CFS),
            still_rising=bool(levels[-1] - levels[-2] > LEAST_FLOW_CFS),
        )

    def _step_through(self, level: float, gains: list[float]) -> list[float]:
        """The engine's one scalar loop. Within a layer, each step is a straight line."""
        floors = self.floors
        levels = [level]
        low = high = kept = offset = 0.0
        for gain in gains:
            if not low <= level < high:
                layer = bisect_right(floors, level) - 1
                low, high = floors[layer], floors[layer + 1]
                kept, offset = self.kept[layer], self.offsets[layer]
            level = kept * level + offset + gain
            levels.append(level)
        return levels
