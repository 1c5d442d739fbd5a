"""Writes a page's number on it, without reading what is already drawn there.

A sheet of plans is megabytes of drawing commands, which take a hundred times that to parse.
"""

from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
)

FONT = "/PortalPageNumber"


def stamp(writer: PdfWriter, page: PageObject, text: str) -> None:
    """The page's own commands go between `q` and `Q`, so that they cannot move the number."""
    contents = page.raw_get("/Contents") if "/Contents" in page else ArrayObject()
    drawn = found if isinstance(found := contents.get_object(), ArrayObject) else [contents]
    page[NameObject("/Contents")] = ArrayObject(
        [_stream(writer, "q\n"), *drawn, _stream(writer, f"\nQ\n{_commands(page, text)}")]
    )
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica-Bold"}
    fonts = _entry(_entry(page, "/Resources"), "/Font")
    fonts[NameObject(FONT)] = DictionaryObject(
        {NameObject(key): NameObject(value) for key, value in font.items()}
    )


def _entry(within: DictionaryObject, key: str) -> DictionaryObject:
    found = within[key] if key in within else None  # noqa: SIM401 (`get` leaves a reference as it is.)
    if not isinstance(found, DictionaryObject):
        found = within[NameObject(key)] = DictionaryObject()
    return found


def _stream(writer: PdfWriter, commands: str) -> IndirectObject:
    stream = DecodedStreamObject()
    stream.set_data(commands.encode())
    return writer._add_object(stream)  # pypdf has no public way to add one.


def _commands(page: PageObject, text: str) -> str:
    """At the foot of the page as it is seen, however the sheet is turned and however large."""
    turn = page.rotation % 360
    left, bottom, right, top = (float(edge) for edge in page.cropbox)
    size = max(9, min(right - left, top - bottom) / 68)
    middle_x, middle_y, back = (left + right) / 2, (bottom + top) / 2, len(text) * size / 4
    matrix = {
        90: (0, 1, -1, 0, right - 2 * size, middle_y - back),
        180: (-1, 0, 0, -1, middle_x + back, top - 2 * size),
        270: (0, -1, 1, 0, left + 2 * size, middle_y + back),
    }.get(turn, (1, 0, 0, 1, middle_x - back, bottom + 2 * size))
    at = " ".join(f"{number:.2f}" for number in matrix)
    return f"BT {FONT} {size:.1f} Tf {at} Tm ({text}) Tj ET"
