from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class NodeResult:
    """A catchment has `runoff_in`, `cn` and `tc_min`; a pond has `peak_elev_ft`."""

    peak_cfs: float
    runoff_in: float | None = None
    cn: float | None = None
    tc_min: float | None = None
    peak_elev_ft: float | None = None
    overtopped: bool = False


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
