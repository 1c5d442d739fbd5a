"""The runoff engine against its three speed targets: `python -m benchmarks.hydrology`.

Times are CPU seconds, the least of several runs, so that other work on the machine matters less.
Ours include validating the model. Exits 1 if a target is missed.
"""

import platform
import sys
from collections.abc import Sequence
from time import process_time
from typing import Any

from benchmarks import epa_swmm
from standards import reading
from standards.hydrology import engine
from standards.hydrology.model import Model

DISTRIBUTION = "MSE4"
STORMS_IN = (2.23, 2.57, 3.81, 4.75, 6.48)
RUNS = 7


def site(catchments: int, ponds: int) -> dict[str, Any]:
    """Catchments of varied size and cover, shared among ponds that stand in pairs."""
    return {
        "catchments": [
            {
                "name": f"C{n}",
                "covers": [{"area_ac": 1 + n % 3 / 2, "cn": 70 + n % 20}, {"area_ac": 1, "cn": 98}],
                "tc_min": 6 + n % 10 * 3,
                "to": f"P{n % ponds}" if ponds else None,
            }
            for n in range(catchments)
        ],
        "ponds": [
            _pond(f"P{n}", 700, None) if n % 2 else _pond(f"P{n}", 720, f"P{n + 1}")
            for n in range(ponds)
        ],
    }


def _pond(name: str, bottom_ft: float, to: str | None) -> dict[str, Any]:
    return {
        "name": name,
        "stage_area": [[bottom_ft + 2 * row, 18_000 + 5500 * row] for row in range(5)],
        "outlets": [
            {"type": "orifice", "invert_ft": bottom_ft, "diameter_in": 6},
            {"type": "weir", "crest_ft": bottom_ft + 2, "length_ft": 2},
            {"type": "weir", "crest_ft": bottom_ft + 4.5, "length_ft": 15},
        ],
        "to": to,
    }


def cpu_s(models: Sequence[dict[str, Any]], rain_in: Sequence[float] = STORMS_IN) -> float:
    started = process_time()
    for data in models:
        model = reading.validate(Model, data)
        engine.run(model, distribution=DISTRIBUTION, rain_in=rain_in, sheet_flow_rain_in=2.57)
    return process_time() - started


def against_swmm() -> tuple[bool, str]:
    data, step_s = site(10, 10), engine.STEP_H * 3600
    model = reading.validate(Model, data)
    ours = min(cpu_s([data], STORMS_IN[-1:]) for _ in range(RUNS))
    swmm = min(
        epa_swmm.route(model, DISTRIBUTION, STORMS_IN[-1], step_s).cpu_s for _ in range(RUNS)
    )
    return ours <= swmm, f"Ten ponds, 48 h at {step_s:g} s: {ours:.3f} s; SWMM {swmm:.3f} s"


def whole_site() -> tuple[bool, str]:
    took = min(cpu_s([site(50, 0), site(50, 10)]) for _ in range(RUNS))
    return took < 0.5, f"50 catchments and 10 ponds, five storms, before and after: {took:.3f} s"


def ten_times_the_nodes() -> tuple[bool, str]:
    # Taking turns exposes both sizes to the same load.
    pairs = [(cpu_s([site(40, 10)]), cpu_s([site(400, 100)])) for _ in range(RUNS)]
    small, large = map(min, zip(*pairs, strict=True))
    ratio = large / small
    return ratio <= 12, f"50 nodes {small:.3f} s; 500 nodes {large:.3f} s; {ratio:.1f} times"


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    results = [against_swmm(), whole_site(), ten_times_the_nodes()]
    for met, figures in results:
        print(f"{'met' if met else 'MISSED':8}{figures}")
    sys.exit(0 if all(met for met, _ in results) else 1)


if __name__ == "__main__":
    main()
