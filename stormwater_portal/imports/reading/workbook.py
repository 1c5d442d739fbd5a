"""XLSX.

The sheets are read with expat. openpyxl takes several times as long over a county's parcels, and
cannot tell a formula that was never calculated from an empty cell.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property, partial
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.source import (
    MB,
    MOST_COLUMNS,
    Broken,
    Cell,
    Row,
    Source,
    check_size,
)

LAST_ROW, LAST_COLUMN = 2**20, 2**14
MOST_SHEETS = 50
LARGEST_STRINGS, LARGEST_INDEX = 100 * MB, 20 * MB
ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
PADDED = re.compile(r"0[0 -]*0")
ROW_END = re.compile(rb"</(?:\w+:)?row>")
VALUE_END = re.compile(rb"</(?:\w+:)?[vt]>")
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
UNCALCULATED = Broken(
    "This formula was never calculated. Open the workbook in a spreadsheet and save it again."
)
Attributes = dict[str, str]


def is_workbook(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def open_workbook(archive: ZipFile) -> list[Source]:
    """The sheets that are not hidden."""
    index = _elements(archive, "xl/workbook.xml")
    links = _elements(archive, "xl/_rels/workbook.xml.rels")["Relationship"]
    parts = {link["Id"]: posixpath.join("/xl", link["Target"])[1:] for link in links}
    by_type = {posixpath.basename(link["Type"]): parts[link["Id"]] for link in links}
    from_1904 = any(found.get("date1904") in {"1", "true"} for found in index["workbookPr"])
    book = Book(
        archive,
        _strings(archive, by_type["sharedStrings"]) if "sharedStrings" in by_type else [],
        _formats(archive, by_type["styles"]) if "styles" in by_type else {},
        MAC_EPOCH if from_1904 else WINDOWS_EPOCH,
    )
    if len(index["sheet"]) > MOST_SHEETS:
        raise Unreadable(
            f"The workbook has more than {MOST_SHEETS} sheets. Copy the one to import to a new one."
        )
    sources = []
    for found in index["sheet"]:
        if found.get("state", "visible") == "visible":
            link = next(value for name, value in found.items() if name.endswith(":id"))
            sheet = Worksheet(book, parts[link])
            sources.append(
                Source(sheet.rows, sheet.count, found["name"], dates_from_1904=from_1904)
            )
    return sources


@dataclass
class Book:
    archive: ZipFile
    strings: list[str]
    formats: dict[str, str]  # By style: "date", or a pattern of zeros such as "00000-0000".
    epoch: datetime

    def cell(self, attributes: Attributes, text: str) -> Cell:
        match attributes.get("t", "n"):
            case "s":
                return self.strings[int(text)]
            case "n":
                return self._number(text, self.formats.get(attributes.get("s", "0")))
            case "b":
                return text in {"1", "true"}
        return _unescaped(text)

    def _number(self, text: str, pattern: str | None) -> Cell:
        number = float(text)
        if pattern == "date" and 1 <= number < 2_900_000:
            moment = from_excel(int(number), self.epoch)
            assert isinstance(moment, datetime), "Only a number under 1 is a time of day."
            return moment.date()
        if pattern and pattern != "date" and number.is_integer() and 0 <= number < 1e15:
            digits = f"{number:.0f}".zfill(pattern.count("0"))
            extra = len(digits) - pattern.count("0")
            return digits[:extra] + pattern.replace("0", "{}").format(*digits[extra:])
        return number


@dataclass
class Worksheet:
    book: Book
    part: str

    def count(self) -> int:
        return self._survey[0]

    @cached_property
    def _survey(self) -> tuple[int, dict[tuple[int, int], int]]:
        """How many rows hold something, and the last row of each cell that is merged downward."""
        count, merged, rest = 0, {}, b""
        with self.book.archive.open(self.part) as file:
            while block := file.read(MB):
                *rows, rest = ROW_END.split(rest[-MB:] + block)
                count += sum(1 for row in rows if VALUE_END.search(row))
                check_size(rows=count - 100)
                for span in MERGED.findall(rest):
                    left, top, _, bottom = map(int, filter(None, range_boundaries(span.decode())))
                    if bottom > top:
                        merged[top, left - 1] = bottom
        return count, merged

    def rows(self) -> Iterator[Row]:
        """A cell that is merged over several rows belongs to each of them."""
        merged = self._survey[1]
        carried: dict[int, tuple[int, Cell]] = {}
        for number, cells in self._parsed():
            if merged:
                carried = {at: held for at, held in carried.items() if held[0] >= number}
                for at, (_, cell) in carried.items():
                    cells += [None] * (at + 1 - len(cells))
                    cells[at] = cell
                for at, cell in enumerate(cells):
                    if (number, at) in merged:
                        carried[at] = merged[number, at], cell
            yield Row(number, cells)

    def _parsed(self) -> Iterator[tuple[int, list[Cell]]]:
        done: list[tuple[int, list[Cell]]] = []
        cells: list[Cell] = []
        pieces: list[str] = []
        current: Attributes = {}
        number = column = seen = 0
        formula = phonetic = False
        parser, read, local = _parser(), self.book.cell, cache(_local)
        column_of = cache(column_index_from_string)

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal current, column, number, seen, formula, phonetic
            tag = local(tag)
            if tag == "c":
                current, formula, phonetic = attributes, False, False
                place = attributes.get("r")
                column = column_of(place.rstrip("0123456789")) if place else column + 1
                if column > LAST_COLUMN:
                    check_size(columns=column)
            elif tag == "v" or (tag == "t" and not phonetic):
                parser.CharacterDataHandler = pieces.append
            elif tag == "row":
                number, column, seen = int(attributes.get("r", number + 1)), 0, seen + 1
                if seen > LAST_ROW:
                    check_size(rows=seen)
            elif tag == "f":
                formula = True
            elif tag == "rPh":
                phonetic = True

        def end(tag: str) -> None:
            nonlocal cells
            tag = local(tag)
            if tag == "v" or tag == "t":
                parser.CharacterDataHandler = None
            elif tag == "c" and (pieces or (formula and current.get("t") != "str")):
                if column > MOST_COLUMNS:
                    check_size(columns=column)
                if column > len(cells):
                    cells += [None] * (column - len(cells))
                cells[column - 1] = read(current, "".join(pieces)) if pieces else UNCALCULATED
                pieces.clear()
            elif tag == "row":
                if any(
                    cell.strip() if isinstance(cell, str) else cell is not None for cell in cells
                ):
                    done.append((number, cells))
                cells = []

        parser.StartElementHandler, parser.EndElementHandler = start, end
        with self.book.archive.open(self.part) as file:
            for block in iter(partial(file.read, 2**16), b""):
                parser.Parse(block)
                if sum(map(len, pieces)) > MB:
                    raise Unreadable(f"A cell in row {number} is longer than 1 MB. Shorten it.")
                yield from done
                done.clear()
        parser.Parse(b"", True)
        yield from done


def _parser() -> Any:
    def refuse(*declaration: Any) -> None:
        raise ValueError("No workbook declares entities, and they can expand without end.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    return parser


def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


def _parse(
    archive: ZipFile,
    part: str,
    largest: int,
    start: Callable[[str, Attributes], None],
    parser: Any = None,
) -> None:
    if archive.getinfo(part).file_size > largest:
        raise Unreadable(
            f"The workbook holds more than {largest // MB} MB of text or styles. Save it as CSV."
        )
    parser = parser or _parser()
    parser.StartElementHandler = lambda tag, attributes: start(_local(tag), attributes)
    with archive.open(part) as file:
        parser.ParseFile(file)


def _elements(archive: ZipFile, part: str) -> dict[str, list[Attributes]]:
    """The attributes of each element, by tag. Styles of cells are kept apart from named ones."""
    found: dict[str, list[Attributes]] = defaultdict(list)

    def start(tag: str, attributes: Attributes) -> None:
        if tag == "cellXfs":
            found["xf"].clear()
        if tag != "numFmt" or "dxfs" not in found:
            found[tag].append(attributes)

    _parse(archive, part, LARGEST_INDEX, start)
    return found


def _formats(archive: ZipFile, part: str) -> dict[str, str]:
    styles = _elements(archive, part)
    codes = BUILTIN_FORMATS | {int(f["numFmtId"]): f["formatCode"] for f in styles["numFmt"]}
    formats = {}
    for style, found in enumerate(styles["xf"]):
        code = codes.get(int(found.get("numFmtId", 0)), "")[:255]
        bare = code.replace("\\", "").replace('"', "")
        if is_date_format(code):
            formats[str(style)] = "date"
        elif PADDED.fullmatch(bare):
            formats[str(style)] = bare
    return formats


def _strings(archive: ZipFile, part: str) -> list[str]:
    strings: list[str] = []
    pieces: list[str] = []
    parser, phonetic = _parser(), False

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal phonetic
        phonetic = tag == "rPh" or (phonetic and tag != "si")
        if tag == "t" and not phonetic:
            parser.CharacterDataHandler = pieces.append

    def end(tag: str) -> None:
        parser.CharacterDataHandler = None
        if _local(tag) == "si":
            strings.append(_unescaped("".join(pieces)))
            pieces.clear()

    parser.EndElementHandler = end
    _parse(archive, part, LARGEST_STRINGS, start, parser)
    return strings


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text
