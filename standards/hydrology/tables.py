"""The NRCS tables in `data/`, which are a work of the US government.

Curve numbers are from TR-55 table 2-2, the unit hydrograph is NEH 630 table 16-1, and the
rainfall distributions are the cumulative shares of a 24-hour storm.
"""

from __future__ import annotations

import csv
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from standards.reading import InputError

if TYPE_CHECKING:
    from standards.hydrology.model import Cover

Series = NDArray[np.float64]


def _rows(name: str) -> list[dict[str, str]]:
    text = (files("standards.hydrology") / "data" / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def _columns(name: str) -> dict[str, Series]:
    rows = _rows(name)
    return {heading: np.array([float(row[heading]) for row in rows]) for heading in rows[0]}


COVERS: Mapping[str, Mapping[str, int]] = MappingProxyType(
    {
        row["cover"]: MappingProxyType({soil: int(row[soil]) for soil in "ABCD"})
        for row in _rows("curve-numbers.csv")
    }
)
RAIN_SHARES = _columns("rainfall-distributions.csv")
RAIN_HOURS = RAIN_SHARES.pop("hour")
T_OVER_TP, Q_OVER_QP = _columns("unit-hydrograph.csv").values()


def curve_number(cover: Cover) -> float:
    """The cover's own `cn`, or else the table's for its `cover` on its `soil`."""
    if cover.cn is not None:
        return cover.cn
    if cover.cover is None or cover.soil is None:
        raise InputError("A cover needs a curve number: give cn, or both cover and soil.")
    if cover.cover not in COVERS:
        nearest = " or ".join(f'"{name}"' for name in get_close_matches(cover.cover, COVERS))
        advice = f"Did you mean {nearest}?" if nearest else "Give its cn."
        raise InputError(f'The curve-number table has no cover "{cover.cover}". {advice}')
    return float(COVERS[cover.cover][cover.soil])
