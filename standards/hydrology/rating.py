"""What a pond stores and lets out at each elevation."""

from __future__ import annotations

from dataclasses import dataclass
from math import pi, radians, tan

import numpy as np

from standards.hydrology.model import Outlet, Pond
from standards.hydrology.tables import Series

GRAVITY_FPS2 = 32.174
# Flow bends most just above an outlet, so rows there are spaced by ratio rather than evenly.
DEPTH_SHARES = np.linspace(0, 1, 200)
HEAD_SHARES = np.geomspace(0.0005, 1, 200)


@dataclass(frozen=True)
class Rating:
    """Rows from the bottom up, close enough together to be joined by straight lines."""

    elev_ft: Series
    storage_cf: Series
    discharge_cfs: Series
    infiltration_cfs: Series

    @classmethod
    def of(cls, pond: Pond) -> Rating:
        if pond.rating:
            return cls(*np.array([[*row, 0.0][:4] for row in pond.rating]).T)
        stage_ft, area_sf = np.array(pond.stage_area).T
        elev_ft = _elevations_ft(pond)
        area_sf = np.interp(elev_ft, stage_ft, area_sf)
        layers_cf = np.diff(elev_ft) * (area_sf[:-1] + area_sf[1:]) / 2
        return cls(
            elev_ft=elev_ft,
            storage_cf=np.append(0, np.cumsum(layers_cf)),
            discharge_cfs=np.sum([discharge_cfs(o, elev_ft) for o in pond.outlets], axis=0),
            infiltration_cfs=np.zeros_like(elev_ft),
        )

    @property
    def pool_elev_ft(self) -> float:
        """The level that the pond drains down to. What lies below is not free to hold a storm."""
        still = int(np.count_nonzero(self.discharge_cfs + self.infiltration_cfs == 0))
        return float(self.elev_ft[max(still - 1, 0)])


def discharge_cfs(outlet: Outlet, elev_ft: Series) -> Series:
    """Free discharge, with no tailwater."""
    head_ft = np.maximum(elev_ft - outlet.invert_ft, 0)
    if outlet.type == "weir":
        return outlet.coefficient * outlet.length_ft * head_ft**1.5
    if outlet.type == "v_notch":
        return outlet.coefficient * tan(radians(outlet.angle_deg) / 2) * head_ft**2.5
    diameter_ft = outlet.diameter_in / 12
    opening_sf = outlet.coefficient * pi * diameter_ft**2 / 4
    velocity_fps = np.sqrt(2 * GRAVITY_FPS2 * (np.maximum(head_ft, diameter_ft) - diameter_ft / 2))
    # Until it is submerged, an orifice acts as a weir.
    return opening_sf * velocity_fps * np.minimum(head_ft / diameter_ft, 1) ** 1.5


def _elevations_ft(pond: Pond) -> Series:
    bottom_ft, *_, top_ft = pond.elevations_ft
    rows = [np.array(pond.elevations_ft), bottom_ft + (top_ft - bottom_ft) * DEPTH_SHARES]
    for outlet in pond.outlets:
        rows.append(outlet.invert_ft + (top_ft - outlet.invert_ft) * np.append(0, HEAD_SHARES))
        if outlet.type == "orifice":
            rows.append(np.array([outlet.invert_ft + outlet.diameter_in / 12]))
    return np.unique(np.minimum(np.concatenate(rows), top_ft))
