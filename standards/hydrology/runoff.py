"""Curve-number runoff, spread over time by the NRCS unit hydrograph."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

import numpy as np

from standards.hydrology import tables
from standards.hydrology.model import Catchment
from standards.hydrology.tables import Series
from standards.hydrology.travel_time import time_of_concentration_min
from standards.reading import InputError

STORM_H = 24
# A fixed increment of 0.1 hour reads up to 35% low on a small catchment.
STEPS_TO_PEAK = 10
UNIT_HYDROGRAPH = np.interp(
    np.arange(tables.T_OVER_TP[-1] * STEPS_TO_PEAK + 1) / STEPS_TO_PEAK,
    tables.T_OVER_TP,
    tables.Q_OVER_QP,
)


def runoff_in(rain_in: Series, cn: float) -> Series:
    """TR-55 equations 2-3 and 2-4."""
    retention_in = 1000 / cn - 10
    if retention_in == 0:
        return rain_in
    excess_in = np.maximum(rain_in - 0.2 * retention_in, 0)
    return excess_in**2 / (excess_in + retention_in)


@dataclass(frozen=True)
class Watershed:
    """A catchment reduced to its numbers. `shares` pairs curve numbers with shares of the area."""

    area_ac: float
    cn: float
    tc_min: float
    shares: tuple[tuple[float, float], ...]

    @classmethod
    def of(cls, catchment: Catchment, sheet_flow_rain_in: float) -> Watershed:
        area_ac = sum(cover.area_ac for cover in catchment.covers)
        try:
            tc_min = time_of_concentration_min(catchment, sheet_flow_rain_in)
            shares = tuple((tables.curve_number(c), c.area_ac / area_ac) for c in catchment.covers)
        except InputError as error:
            raise InputError(f'catchments "{catchment.name}": {error}') from error
        cn = round(sum(cn * share for cn, share in shares), 9)  # Never a hair over 100.
        return cls(area_ac, cn, tc_min, shares if catchment.separate_covers else ((cn, 1.0),))

    @property
    def time_to_peak_h(self) -> float:
        return 0.6316 * self.tc_min / 60

    @property
    def dry_by_h(self) -> float:
        return STORM_H + (tables.T_OVER_TP[-1] + 1) * self.time_to_peak_h

    def hydrograph(self, distribution: str, rain_in: float, hours: Series) -> tuple[float, Series]:
        """The storm's runoff in inches, and the flow in cfs at each of `hours`."""
        step_h = self.time_to_peak_h / STEPS_TO_PEAK
        rain_hours = np.arange(ceil(STORM_H / step_h) + 1) * step_h
        shares_fallen = np.interp(rain_hours, tables.RAIN_HOURS, tables.RAIN_SHARES[distribution])
        run_off_in = np.zeros_like(rain_hours)
        for cn, share in self.shares:
            run_off_in += share * runoff_in(rain_in * shares_fallen, cn)
        peak_cfs_per_in = 484 * (self.area_ac / 640) / self.time_to_peak_h
        flow_cfs = np.convolve(np.diff(run_off_in), peak_cfs_per_in * UNIT_HYDROGRAPH)
        flow_hours = np.arange(len(flow_cfs)) * step_h
        return float(run_off_in[-1]), np.interp(hours, flow_hours, flow_cfs, right=0)
