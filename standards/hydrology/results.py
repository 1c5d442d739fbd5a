from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class NodeResult:
    """A catchment has `runoff_in`, `cn` and `tc_min`; a pond has `peak_elev_ft`.

    The volumes cover the hours of the storm's `flow_cfs`: what flowed on and, for a pond, what
    soaked away and how much more it held at the end than at the start. A pond that is
    `overtopped` stands at the top of its table and passes on whatever it cannot hold.
    """

    peak_cfs: float
    runoff_in: float | None = None
    cn: float | None = None
    tc_min: float | None = None
    peak_elev_ft: float | None = None
    overtopped: bool = False
    volume_cf: float = 0.0
    infiltrated_cf: float = 0.0
    stored_cf: float = 0.0


@dataclass(frozen=True)
class StormResult:
    """One storm at the discharge point. `flow_cfs` has one value each `step_h`, from hour 0."""

    rain_in: float
    peak_cfs: float
    step_h: float
    flow_cfs: NDArray[np.float64]
    nodes: Mapping[str, NodeResult]

    @property
    def overtopped(self) -> list[str]:
        """Ponds that rose past their tables. Nothing at or below them can be relied on."""
        return [name for name, node in self.nodes.items() if node.overtopped]
