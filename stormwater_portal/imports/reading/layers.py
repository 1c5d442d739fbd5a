"""Zipped shapefiles.

pyshp reads the shapes. The .dbf table is read here, because pyshp turns a number that it cannot
parse into a blank, and drops the fraction of one in a whole-number field.
"""

import codecs
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from typing import Any
from zipfile import ZipFile

import shapefile

from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.encoding import encoding_of_words
from stormwater_portal.imports.reading.source import (
    MB,
    Cell,
    Row,
    Source,
    check_size,
    printable,
    quoted,
)

LARGEST_SHAPE = 8 * MB
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?")
# Or it logs a line for each polygon that winds the other way.
shapefile.VERBOSE = False


def open_layers(archive: ZipFile, scratch: Path) -> list[Source]:
    layers: dict[str, dict[str, str]] = {}
    for member in archive.namelist():
        path = PurePosixPath(member.replace("\\", "/"))
        if path.suffix and "__MACOSX" not in path.parts and not path.name.startswith("._"):
            layers.setdefault(str(path.with_suffix("")).lower(), {})[path.suffix.lower()] = member
    sources = [
        Layer(archive, parts, scratch / str(number)).source()
        for number, parts in enumerate(layers.values())
        if ".shp" in parts
    ]
    if not sources:
        raise Unreadable(
            "The archive holds no shapefile. Zip the .shp, .shx, .dbf and .prj files together. "
            "If it holds a CSV, XLSX or GeoJSON file, unzip it and import that. "
            "Export a geodatabase or a KMZ file as a shapefile first."
        )
    return sources


@dataclass
class Layer:
    archive: ZipFile
    parts: dict[str, str]
    scratch: Path

    def source(self) -> Source:
        name = self.parts[".shp"][:-4]
        if ".dbf" not in self.parts:
            raise Unreadable(
                f"The shapefile {quoted(name)} has no .dbf file, which holds its columns. "
                "Zip the .shp, .shx, .dbf and .prj files together."
            )
        self.notes: list[str] = []
        with self.archive.open(self.parts[".dbf"]) as file:
            self.total, self.start, self.width = struct.unpack("<4xIHH20x", file.read(32))
            described = file.read(max(0, self.start - 32))
        self.fields = []
        for at in range(0, len(described) - 31, 32):
            if described[at] == 0x0D:
                break
            self.fields.append(struct.unpack_from("<11sc4xB", described, at))
        check_size(self.total, len(self.fields))
        return Source(
            self.rows,
            lambda: sum(record[:1] != b"*" for record in self._records()),
            name,
            [printable(f[0].partition(b"\0")[0].decode(errors="replace")) for f in self.fields],
            has_geometry=True,
            system=self._text(".prj"),
            notes=self.notes,
        )

    def rows(self) -> Iterator[Row]:
        layout = struct.Struct("x" + "".join(f"{size}s" for _, _, size in self.fields))
        kinds, encoding = [kind for _, kind, _ in self.fields], self._encoding
        for number, (record, geometry) in enumerate(
            zip_longest(self._records(), self._shapes(), fillvalue=b""), 1
        ):
            if b"" in (record, geometry):
                raise Unreadable(
                    "The .shp and .dbf files have different numbers of records. "
                    "Export the layer again."
                )
            if record[:1] != b"*":  # The mark of a deleted record.
                texts = (
                    raw.strip(b" \0").decode(encoding, "surrogateescape")
                    for raw in layout.unpack_from(record)
                )
                cells = [
                    text if kind == b"C" else _cell(kind, text)
                    for kind, text in zip(kinds, texts, strict=True)
                ]
                yield Row(number, cells, geometry)

    def _records(self) -> Iterator[bytes]:
        with self.archive.open(self.parts[".dbf"]) as file:
            file.read(self.start)
            for _ in range(self.total):
                if len(record := file.read(self.width)) < max(1, self.width):
                    raise EOFError
                yield record

    def _shapes(self) -> Iterator[Any]:
        with self._unpacked.open("rb") as file:
            try:
                for shape in shapefile.Reader(shp=file).iterShapes():
                    yield _geometry(shape)
            except (shapefile.ShapefileException, shapefile.RingSamplingError) as error:
                raise ValueError from error

    @cached_property
    def _unpacked(self) -> Path:
        """pyshp seeks, which is slow inside an archive, and believes the length of any shape."""
        with self.archive.open(self.parts[".shp"]) as packed, self.scratch.open("w+b") as file:
            copyfileobj(packed, file)
            file.seek(100)
            for _ in range(self.total + 1):
                if not (header := file.read(8)):
                    break
                size = 2 * struct.unpack(">4xI", header)[0]
                if size > LARGEST_SHAPE:
                    raise Unreadable(
                        f"A shape is damaged or larger than {LARGEST_SHAPE // MB} MB. "
                        "Simplify the layer and export it again."
                    )
                file.seek(size, 1)
        return self.scratch

    @cached_property
    def _encoding(self) -> str:
        declared = self._text(".cpg").upper().removeprefix("ANSI").removeprefix("OEM").strip()
        declared = re.sub(r"^8859-?", "iso8859-", declared)
        with suppress(LookupError, ValueError):
            name = codecs.lookup(f"cp{declared}" if declared.isdigit() else declared).name
            if b"a1".decode(name) == "a1":
                # Windows writes its own quotation marks into files that it calls Latin-1.
                return "cp1252" if name == "iso8859-1" else name
        words = (word for row in self._records() if not row.isascii() for word in row.split())
        return encoding_of_words((word for word in words if not word.isascii()), self.notes)

    def _text(self, ending: str) -> str:
        if ending not in self.parts:
            return ""
        with self.archive.open(self.parts[ending]) as file:
            return file.read(20_000).decode("utf-8-sig", "replace").strip()


def _geometry(shape: Any) -> Any:
    if shape.shapeType == shapefile.NULL or not shape.points:
        return None
    if shape.shapeType == shapefile.MULTIPATCH:
        return {"type": "MultiPatch"}
    return shape.__geo_interface__


def _cell(kind: bytes, text: str) -> Cell:
    """Whatever does not parse stays text, to be refused with its row and column."""
    if kind in b"NF":
        return Decimal(text) if NUMBER.fullmatch(text) else text.strip("*")
    if kind == b"D":
        with suppress(ValueError):
            return date.fromisoformat(text)
        return text if text.strip("0") else None
    return None if kind == b"L" and text == "?" else text
