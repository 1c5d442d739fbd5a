"""Finding and changing one row of a plan's discharge points, which are plain JSON."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from casework.refusals import Refused

Row = dict[str, Any]
SIDES = {"pre": "Before development", "post": "After development"}


class Gone(Exception):
    """The row that an address names is not in the plan."""

    def __init__(self, noun: str) -> None:
        super().__init__(f"That {noun} is not in the plan. It may have been renamed or removed.")


@dataclass(frozen=True)
class Address:
    """Rows go by name, because a position would shift when another tab removes a row."""

    point: str = ""
    side: str = ""
    name: str = ""

    @property
    def query(self) -> str:
        return urlencode({key: value for key, value in vars(self).items() if value})


def fingerprint(row: Row | None) -> str:
    """Changes when the row does. A point's models have pages of their own, and are left out."""
    own = {key: value for key, value in (row or {}).items() if key not in SIDES}
    return sha256(json.dumps(own, sort_keys=True).encode()).hexdigest()[:16]


def find(rows: list[Row], name: str, noun: str) -> Row:
    for row in rows:
        if row["name"].strip() == name.strip():
            return row
    raise Gone(noun)


def find_point(points: list[Row], address: Address) -> Row:
    return find(points, address.point, "discharge point")


def nodes(point: Row, side: str, kind: str) -> list[Row]:
    """The catchments or the ponds on one side."""
    if side not in SIDES:
        raise Gone("drainage model")
    return (point.get(side) or {}).get(f"{kind}s", [])


def draining_to(point: Row, side: str, name: str | None) -> list[Row]:
    """With no name, what drains straight to the discharge point."""
    return [node for node in _all_nodes(point, side) if node.get("to") == name]


def save_point(points: list[Row], old: Row | None, new: Row) -> None:
    _check_name(points, old, new, "Another discharge point")
    _put(points, old, new | {side: old[side] for side in SIDES if old and side in old})


def check_room_for_pond(point: Row, side: str) -> None:
    if not nodes(point, side, "catchment"):
        raise Refused("Add a catchment first. A pond needs land that can drain to it.")


def save_node(point: Row, side: str, kind: str, old: Row | None, new: Row) -> None:
    """What drained to a pond still does after it is renamed."""
    if kind == "pond":
        check_room_for_pond(point, side)
    _check_name(_all_nodes(point, side), old, new, "Another catchment or pond in this model")
    point[side] = point.get(side) or {}
    _put(point[side].setdefault(f"{kind}s", []), old, new)
    if old:
        for node in draining_to(point, side, old["name"]):
            node["to"] = new["name"]


def divert(point: Row, side: str, names: list[str], pond: Row) -> None:
    """Send to a new pond some of what drained straight to the discharge point."""
    for node in draining_to(point, side, None):
        if node["name"] in names:
            node["to"] = pond["name"]


def check_removable(point: Row, side: str, kind: str) -> None:
    last = kind == "catchment" and len(nodes(point, side, kind)) == 1
    if last and nodes(point, side, "pond"):
        raise Refused("This is the model's last catchment. Remove its ponds first.")


def remove_node(point: Row, side: str, kind: str, old: Row) -> None:
    """What drained to a pond goes on to where the pond drained."""
    check_removable(point, side, kind)
    nodes(point, side, kind).remove(old)
    for node in draining_to(point, side, old["name"]):
        del node["to"]
        if old.get("to"):
            node["to"] = old["to"]
    if not nodes(point, side, "catchment"):
        del point[side]


def _all_nodes(point: Row, side: str) -> list[Row]:
    return nodes(point, side, "catchment") + nodes(point, side, "pond")


def _check_name(rows: list[Row], old: Row | None, new: Row, other: str) -> None:
    if old and old["name"] == new["name"]:
        return
    if any(row is not old and row["name"].casefold() == new["name"].casefold() for row in rows):
        raise Refused(f"{other} is named “{new['name']}.” Choose another name.", "name")


def _put(rows: list[Row], old: Row | None, new: Row) -> None:
    if old is None:
        rows.append(new)
    else:
        rows[rows.index(old)] = new
