"""GeoJSON, one feature at a time, and the plain JSON list of rows that the portal exports."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.source import MB, Broken, Cell, Row, Source, check_size

LARGEST_FEATURE = 8 * MB
FEATURE_ID = "(feature id)"
# The second character starts each record of a GeoJSON text sequence.
SPACE = re.compile(r"[\s\x1e]*")
NESTED = Broken("This is a list or an object. Give one value.")
NOT_GEOJSON = "This JSON file is not GeoJSON. Export the layer as GeoJSON or as a shapefile."


def open_geojson(path: Path, encoding: str) -> Source:
    """Goes through the file once, because any feature may bring a new property."""
    members: dict[str, Any] = {}
    names: dict[str, None] = {}
    count, has_geometry = 0, False
    for properties, geometry in _features(path, encoding, members):
        count += 1
        has_geometry |= geometry is not None
        if not properties.keys() <= names.keys():
            names |= dict.fromkeys(properties)
        check_size(count, len(names))

    def rows() -> Iterator[Row]:
        for number, (properties, geometry) in enumerate(_features(path, encoding, {}), 1):
            yield Row(number, [_cell(properties.get(name)) for name in names], geometry)

    return Source(
        rows,
        lambda: count,
        headers=list(names),
        has_geometry=has_geometry,
        system=_system(members.get("crs")) or "OGC:CRS84",
    )


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else value
    return NESTED if isinstance(value, (list, dict)) else value


def _system(crs: Any) -> str:
    """From the `crs` member, which GeoJSON had until 2016 and GIS programs still write."""
    match crs:
        case None:
            return ""
        case {"properties": {"name": str(name)}} | str(name):
            return name
        case {"properties": {"code": code}}:
            return f"EPSG:{code}"
    return json.dumps(crs)


def _features(
    path: Path, encoding: str, members: dict[str, Any]
) -> Iterator[tuple[dict[str, Any], Any]]:
    with path.open(encoding=encoding, errors="surrogateescape") as file:
        for item in _items(Scanner(file), members):
            if not isinstance(item, dict) or "attributes" in item:
                raise Unreadable(NOT_GEOJSON)
            if item.get("type") != "Feature" and "properties" not in item:
                yield item, None
                continue
            properties = item.get("properties") or {}
            if not isinstance(properties, dict):
                raise Unreadable(NOT_GEOJSON)
            if "id" in item:
                properties[FEATURE_ID] = item["id"]
            yield properties, item.get("geometry")


def _items(scanner: "Scanner", members: dict[str, Any]) -> Iterator[Any]:
    while scanner.peek():
        if scanner.peek() == "[":
            yield from (scanner.value() for _ in scanner.within("[]"))
            continue
        found: dict[str, Any] = {}
        for _ in scanner.within("{}"):
            name = scanner.value()
            scanner.take(":")
            if name == "features":
                found[name] = True
                yield from (scanner.value() for _ in scanner.within("[]"))
            elif name in ("type", "crs", "id", "properties", "geometry"):
                found[name] = scanner.value()
            else:
                scanner.value()
        members |= found
        if found.get("type") == "Feature":
            yield found
        elif "features" not in found:
            raise Unreadable(NOT_GEOJSON)


class Scanner:
    """Walks the outer brackets itself and leaves each value inside them to `json`."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.text, self.at, self.lines_passed = file, "", 0, 0
        self.decode = json.JSONDecoder(strict=False).raw_decode

    def peek(self) -> str:
        while True:
            space = SPACE.match(self.text, self.at)
            self.at = space.end() if space else self.at
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._broken(self.at)
        self.at += 1

    def within(self, brackets: str) -> Iterator[None]:
        """Stops before each item, for the caller to read it."""
        self.take(brackets[0])
        while self.peek() != brackets[1]:
            yield
            if self.peek() != brackets[1]:
                self.take(",")
        self.at += 1

    def value(self) -> Any:
        self.peek()
        # With this much in hand, no number is cut in two.
        if len(self.text) - self.at < 1000:
            self._read_more()
        while True:
            try:
                value, self.at = self.decode(self.text, self.at)
            except json.JSONDecodeError as error:
                offset = error.pos - self.at
                if len(self.text) - self.at > LARGEST_FEATURE or not self._read_more():
                    raise self._broken(self.at + offset) from error
            else:
                return value

    def _read_more(self) -> bool:
        if block := self.file.read(MB):
            self.lines_passed += self.text.count("\n", 0, self.at)
            self.text, self.at = self.text[self.at :] + block, 0
        return bool(block)

    def _broken(self, at: int) -> Unreadable:
        line = self.lines_passed + self.text.count("\n", 0, at) + 1
        return Unreadable(
            f"The JSON is broken or cut short at line {line:,}, or a feature there is larger than "
            f"{LARGEST_FEATURE // MB} MB. Export the layer again."
        )
