"""Stand-ins for an engineer's PDFs, drawn in plain PDF operators so that they need no Pango."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Protocol

from django.utils import timezone
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from stormwater_portal.demo.cast import ENGINEER
from stormwater_portal.demo.projects import Project

Point = tuple[float, float]

BLACK, WHITE, RED = "0 0 0", "1 1 1", "0.8 0 0"
CONTOUR, WATER, PIPE = "0.65 0.55 0.4", "0.78 0.88 0.97", "0 0.3 0.65"
PAVEMENT, ROOF = "0.9 0.9 0.9", "0.72 0.72 0.72"
INVENTED = "Invented for a demo. Not for construction."


class Sheet:
    """One page. Measures are points from its lower left corner."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.operators: list[str] = []

    def line(
        self,
        points: Iterable[Point],
        color: str = BLACK,
        width: float = 1,
        *,
        fill: str = "",
        dash: str = "",
    ) -> None:
        path = " ".join(f"{x:.1f} {y:.1f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))
        paint = f"{fill or WHITE} rg {path} {'b' if fill else 'S'}"
        self.operators.append(f"{color} RG {width} w [{dash}] 0 d {paint}")

    def box(self, x: float, y: float, wide: float, high: float, fill: str = WHITE) -> None:
        self.line([(x, y), (x + wide, y), (x + wide, y + high), (x, y + high)], fill=fill)

    def write(
        self, x: float, y: float, words: str, size: int = 9, color: str = BLACK, wrap: int = 90
    ) -> None:
        for row, line in enumerate(textwrap.wrap(words, wrap)):
            place = f"{x:.1f} {y - row * size * 1.25:.1f} Td"
            encoded = line.encode("cp1252", "replace").hex()
            self.operators.append(f"BT {color} rg /F1 {size} Tf {place} <{encoded}> Tj ET")

    def pdf(self, title: str) -> bytes:
        writer, output, content = PdfWriter(), BytesIO(), ContentStream(None, None)
        page = writer.add_blank_page(*self.size)
        font = {
            "/Type": "/Font",
            "/Subtype": "/Type1",
            "/BaseFont": "/Helvetica",
            "/Encoding": "/WinAnsiEncoding",
        }
        fonts = {NameObject("/F1"): DictionaryObject(_names(font))}
        page[NameObject("/Resources")] = DictionaryObject(
            {NameObject("/Font"): DictionaryObject(fonts)}
        )
        content.set_data("\n".join(self.operators).encode())
        page.replace_contents(content)
        writer.add_metadata({"/Title": title})
        writer.write(output)
        return output.getvalue()


def _names(entries: dict[str, str]) -> dict[NameObject, NameObject]:
    return {NameObject(key): NameObject(name) for key, name in entries.items()}


def plan(project: Project, mark_up: str = "", *, as_built: bool = False) -> bytes:
    """A grading and drainage sheet, with a reviewer's comment in red if there is one."""
    sheet = Sheet(1224, 792)
    sheet.box(30, 30, 1164, 732)
    _draw_land(sheet, project)
    _draw_works(sheet, project)
    _draw_title_block(sheet, project)
    if as_built:
        sheet.box(640, 590, 270, 90)
        sheet.write(660, 645, "RECORD DRAWING", 24, RED)
        sheet.write(660, 615, f"As built. Certified by {ENGINEER.name}.", 12, RED)
    if mark_up:
        sheet.line(_ring(855, 215, 60, 45, lobes=14, depth=0.07), RED, 2)
        sheet.line([(850, 262), (790, 470)], RED, 1.5)
        sheet.box(680, 470, 250, 110)
        sheet.write(690, 560, mark_up, 12, RED, wrap=40)
    return sheet.pdf(f"{project.title}: grading and drainage plan")


def _ring(x: float, y: float, wide: float, high: float, lobes: int, depth: float) -> list[Point]:
    angles = (step * math.tau / 140 for step in range(141))
    spokes = ((angle, 1 + depth * math.sin(lobes * angle)) for angle in angles)
    return [(x + wide * r * math.cos(a), y + high * r * math.sin(a)) for a, r in spokes]


def _draw_land(sheet: Sheet, project: Project) -> None:
    for step in range(9):
        level = 190 + 62 * step
        contour = [
            (x, level + x / 16 + 14 * math.sin(x / 110 + project.lot + step / 3))
            for x in range(60, 961, 15)
        ]
        sheet.line(contour, CONTOUR, 0.6, dash="5 3")
        sheet.write(38, contour[0][1] - 2, str(701 + step), 8, CONTOUR)
    sheet.line([(90, 125), (930, 125), (930, 715), (90, 715), (90, 125)], width=2, dash="18 4 3 4")
    sheet.box(30, 55, 960, 50, PAVEMENT)
    sheet.write(450, 75, project.street.upper(), 13)
    sheet.line([(955, 670), (962, 705), (969, 670), (962, 678)], fill=BLACK)
    sheet.write(958, 712, "N", 12)


def _draw_works(sheet: Sheet, project: Project) -> None:
    if project.is_house:
        sheet.box(290, 105, 26, 345, PAVEMENT)
        sheet.box(270, 450, 170, 100, ROOF)
        sheet.write(285, 495, "PROPOSED HOUSE, FLOOR 707.5")
        sheet.line([(450, 480), (620, 400), (925, 160)], PIPE, 1.5, dash="10 4")
        sheet.write(630, 405, "GRASS SWALE AT 2%", color=PIPE)
        return
    wide = 300 + 20 * (project.lot % 5)
    sheet.box(230, 105, 50, 165, PAVEMENT)
    sheet.box(150, 270, 420, 180, PAVEMENT)
    for x in range(300, 570, 18):
        sheet.line([(x, 270), (x, 305)], width=0.5)
        sheet.line([(x, 415), (x, 450)], width=0.5)
    sheet.write(175, 355, "ASPHALT PARKING")
    sheet.box(150, 470, wide, 180, ROOF)
    sheet.write(200, 555, "PROPOSED BUILDING, FLOOR 708.0", 11)
    sheet.line(_ring(750, 250, 115, 75, lobes=3, depth=0.08), PIPE, fill=WHITE)
    sheet.line(_ring(750, 250, 95, 57, lobes=3, depth=0.08), PIPE, fill=WATER)
    sheet.write(695, 247, project.practice_name.upper(), 10, PIPE)
    sheet.line([(340, 360), (530, 360), (665, 275)], PIPE, 2.5)
    sheet.line([(835, 225), (925, 160)], PIPE, 2.5)
    for x, y in ((340, 360), (530, 360), (835, 225)):
        sheet.box(x - 5, y - 5, 10, 10)
    sheet.write(375, 368, "15-INCH STORM SEWER", color=PIPE)
    sheet.write(865, 150, "OUTLET", color=PIPE)


def _draw_title_block(sheet: Sheet, project: Project) -> None:
    sheet.box(990, 30, 204, 732)
    rows = (
        ("ENGINEER", f"{ENGINEER.organization}, {ENGINEER.street}"),
        ("PROJECT", project.title),
        ("SITE", project.address),
        ("PREPARED FOR", project.applicant.organization or project.applicant.name),
        ("DISTURBED AREA", f"{project.disturbed_ac} acres"),
        ("DATE", f"{timezone.localdate():%m/%d/%Y}"),
        ("NOTE", INVENTED),
        ("SHEET", "C-1: Grading and drainage plan"),
    )
    for place, (label, words) in enumerate(rows):
        top = 762 - 91.5 * place
        sheet.line([(990, top), (1194, top)])
        sheet.write(1002, top - 18, label, 8)
        sheet.write(1002, top - 40, words, 13, wrap=27)


class Site(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def address(self) -> str: ...


def cover(
    project: Site, title: str, contents: Sequence[str] = (), author: str = ENGINEER.organization
) -> bytes:
    """The first page of a report, an agreement or a guarantee."""
    sheet = Sheet(612, 792)
    sheet.write(72, 660, title, 26)
    sheet.line([(72, 645), (540, 645)], width=2)
    sheet.write(72, 615, project.title, 16)
    sheet.write(72, 592, f"{project.address} · {timezone.localdate():%m/%d/%Y}", 11)
    sheet.write(72, 574, f"Prepared by {author}", 11)
    for place, entry in enumerate(contents):
        sheet.write(72, 500 - 22 * place, f"{place + 1}. {entry}", 12)
    sheet.write(72, 90, INVENTED, 11, RED)
    return sheet.pdf(f"{project.title}: {title.lower()}")
