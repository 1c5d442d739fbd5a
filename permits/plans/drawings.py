"""The geometry of the compliance sheet's charts. The templates turn it into SVG and tables."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from standards.hydrology.model import Catchment, Model, Pond
from standards.hydrology.results import StormResult
from standards.wording import number

# The plot's edges inside a 320 by 200 picture.
LEFT, RIGHT, TOP, BOTTOM = 46, 310, 24, 160
POINTS = 130
BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW = 150, 40, 190, 52
LONGEST_LABEL = 19


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Hydrograph:
    pre_line: str
    post_line: str
    hours: list[Tick]
    flows: list[Tick]
    rows: list[tuple[str, float, float]]


def hydrograph(pre: StormResult, post: StormResult) -> Hydrograph:
    """Both flows on one scale, over the hours around their peaks."""
    storms = (pre, post)
    peak_hours = [float(s.flow_cfs.argmax()) * s.step_h for s in storms if s.peak_cfs > 0] or [12.0]
    first, last = max(0, math.floor(min(peak_hours)) - 2), math.ceil(max(peak_hours)) + 5
    step_cfs = _round_step(max(pre.peak_cfs, post.peak_cfs, 0.01) / 4)
    steps = math.ceil(max(pre.peak_cfs, post.peak_cfs, 0.01) / step_cfs)

    def x(hour: float) -> str:
        return f"{LEFT + (hour - first) / (last - first) * (RIGHT - LEFT):.1f}"

    def y(flow_cfs: float) -> str:
        return f"{BOTTOM - flow_cfs / (steps * step_cfs) * (BOTTOM - TOP):.1f}"

    # The peaks themselves are among the points, so that thinning cannot clip them.
    hours = sorted({*np.linspace(first, last, POINTS).tolist(), *peak_hours})
    lines = [
        " ".join(f"{x(h)},{y(q)}" for h, q in zip(hours, _at(s, hours), strict=True))
        for s in storms
    ]
    hour_step = max(1, int(_round_step((last - first) / 8)))
    marked = range(first, last + 1, hour_step)
    listed = sorted({*marked, *(round(hour, 2) for hour in peak_hours)})
    return Hydrograph(
        pre_line=lines[0],
        post_line=lines[1],
        hours=[Tick(x(hour), str(hour)) for hour in marked],
        flows=[Tick(y(n * step_cfs), number(n * step_cfs)) for n in range(steps + 1)],
        rows=list(
            zip((number(h, 2) for h in listed), _at(pre, listed), _at(post, listed), strict=True)
        ),
    )


def _at(storm: StormResult, hours: list[float]) -> list[float]:
    times = np.arange(len(storm.flow_cfs)) * storm.step_h
    return np.interp(hours, times, storm.flow_cfs, right=0).tolist()


def _round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= at_least)


@dataclass(frozen=True)
class Box:
    kind: str
    label: str
    detail: str
    x: int
    y: int


@dataclass(frozen=True)
class Network:
    width: int
    height: int
    boxes: list[Box]
    arrows: list[str]


def network(model: Model, outlet: str) -> Network:
    """The tree from left to right, with each node level with the middle of what drains to it."""
    upstream: dict[str | None, list[Catchment | Pond]] = defaultdict(list)
    nodes: list[Catchment | Pond] = [*model.ponds, *model.catchments]
    for node in nodes:
        upstream[node.to].append(node)
    depths: dict[str | None, int] = {None: 0}
    order: list[str | None] = []
    waiting: list[str | None] = [None]
    while waiting:  # Not by recursion: a chain of ponds may be hundreds long.
        order.append(name := waiting.pop())
        for node in upstream[name]:
            depths[node.name] = depths[name] + 1
            waiting.append(node.name)

    rows: dict[str | None, float] = {}
    leaves = 0
    for name in reversed(order):
        if above := [rows[node.name] for node in upstream[name]]:
            rows[name] = (min(above) + max(above)) / 2
        else:
            rows[name], leaves = leaves, leaves + 1
    deepest = max(depths.values())
    place = {n: (2 + (deepest - depths[n]) * COLUMN, 2 + round(rows[n] * ROW)) for n in order}

    boxes = [Box("outlet", _short(outlet), "Discharge point", *place[None])]
    boxes += [Box("pond", _short(pond.name), "Pond", *place[pond.name]) for pond in model.ponds]
    for catchment in model.catchments:
        acres = f"{number(sum(cover.area_ac for cover in catchment.covers), 2)} ac catchment"
        boxes.append(Box("catchment", _short(catchment.name), acres, *place[catchment.name]))
    arrows = [_arrow(place[node.name], place[node.to]) for node in nodes]
    return Network(
        deepest * COLUMN + BOX_WIDTH + 4, (leaves - 1) * ROW + BOX_HEIGHT + 4, boxes, arrows
    )


def _arrow(source: tuple[int, int], target: tuple[int, int]) -> str:
    x1, y1 = source[0] + BOX_WIDTH, source[1] + BOX_HEIGHT // 2
    x2, y2 = target[0] - 1, target[1] + BOX_HEIGHT // 2
    return f"M{x1} {y1} H{x1 + 16} V{y2} H{x2} m-7 -5 l7 5 l-7 5"


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
