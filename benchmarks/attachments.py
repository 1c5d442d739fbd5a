"""Invented files of the kinds that make a record large, each a list of names and contents."""

import random
import zlib
from collections.abc import Iterator
from io import BytesIO

from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import Text
from pypdf.generic import DictionaryObject, NameObject, NumberObject, StreamObject

MB = 1024 * 1024
Files = Iterator[tuple[str, bytes]]


def _written(writer: PdfWriter) -> bytes:
    writer.write(out := BytesIO())
    return out.getvalue()


def _sheet(writer: PdfWriter, commands: bytes, **resources: DictionaryObject) -> None:
    page, contents = writer.add_blank_page(2592, 1728), StreamObject()
    contents.set_data(zlib.compress(commands, 1))
    contents[NameObject("/Filter")] = NameObject("/FlateDecode")
    page[NameObject("/Contents")] = writer._add_object(contents)
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject(f"/{key}"): value for key, value in resources.items()}
    )


def scan(megabytes: int, seed: int = 0) -> bytes:
    """Sheets of noise, 5 MB to each, a little under the size that is asked for."""
    chance, writer = random.Random(seed), PdfWriter()
    for _ in range(megabytes // 5):
        picture = StreamObject()
        picture.set_data(chance.randbytes(2560 * 2047))
        names = {"/Subtype": "/Image", "/ColorSpace": "/DeviceGray"}
        numbers = {"/Width": 2560, "/Height": 2047, "/BitsPerComponent": 8}
        picture.update({NameObject(key): NameObject(each) for key, each in names.items()})
        picture.update({NameObject(key): NumberObject(each) for key, each in numbers.items()})
        pictures = DictionaryObject({NameObject("/Scan"): writer._add_object(picture)})
        _sheet(writer, b"2592 0 0 1728 0 0 cm /Scan Do", XObject=pictures)
    return _written(writer)


def scans() -> Files:
    return ((f"scans-{n}.pdf", scan(100, n)) for n in range(2))


def drawings() -> Files:
    """Thirty sheets from a CAD program, with 100,000 lines and 200 comments on each."""
    chance, writer = random.Random(0), PdfWriter()
    ends = (tuple(chance.uniform(0, 1728) for _ in range(4)) for _ in range(100_000))
    lines = b"".join(b"%.2f %.2f m %.2f %.2f l S\n" % each for each in ends)
    for sheet in range(30):
        _sheet(writer, lines)
        for n in range(200):
            writer.add_annotation(sheet, Text(rect=(n, n, n + 9, n + 9), text=f"Spot {n}"))
    yield "drawings.pdf", _written(writer)


def report() -> Files:
    writer = PdfWriter()
    for n in range(2000):
        _sheet(writer, b"0 0 m %d 100 l S" % n)
    yield "model-output.pdf", _written(writer)


def photos() -> Files:
    """Twenty from a 12-megapixel phone."""
    noise = Image.frombytes("RGB", (504, 378), random.Random(0).randbytes(504 * 378 * 3))
    noise.resize((4032, 3024)).save(out := BytesIO(), "JPEG", quality=85)
    return ((f"photo-{n}.jpg", out.getvalue() + bytes(n)) for n in range(20))


def png() -> Files:
    """One sheet of 36 by 24 inches, saved as a picture at 150 dots to the inch."""
    Image.new("RGB", (5400, 3600), "ivory").save(out := BytesIO(), "PNG")
    yield "sheet.png", out.getvalue()


def nothing() -> Files:
    return iter(())


# With the number of pages that each adds to a packet.
KINDS = {nothing: 0, scans: 40, drawings: 30, report: 2000, photos: 20, png: 1}
