"""A picture on a letter-size page of its own, without the camera's metadata."""

import struct
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
)

# A photo fills the page, less its margins, at this many dots to the inch.
DPI = 150
PAGE, PHOTO = (int(8.5 * DPI), 11 * DPI), (int(7.5 * DPI), int(9.5 * DPI))
# Decoding takes four bytes for each pixel, and unlike a JPEG, a PNG cannot be decoded smaller.
MOST_PIXELS_TO_DECODE = 4_000_000
GRAY, RGB, PALETTE = 0, 2, 3


def as_pdf(file: IO[bytes]) -> IO[bytes]:
    out = BytesIO()
    with Image.open(file, formats=["PNG", "JPEG"]) as picture:
        is_plain = picture.mode in {"L", "P", "RGB"} and picture.info.keys().isdisjoint(
            {"exif", "interlace", "transparency"}
        )
        is_large = picture.width * picture.height > MOST_PIXELS_TO_DECODE
        if picture.format == "PNG" and is_plain and is_large:
            _page_with(_undecoded(file), *picture.size).write(out)
        else:
            _redrawn(picture).save(out, "PDF", resolution=DPI)
    return out


def _redrawn(original: Image.Image) -> Image.Image:
    original.draft(None, (min(PHOTO), min(PHOTO)))
    if original.mode in {"RGB", "RGBA", "L"}:
        original.thumbnail((max(PHOTO), max(PHOTO)))
    photo = ImageOps.contain(ImageOps.exif_transpose(original).convert("RGBA"), PHOTO)
    page = Image.new("RGB", PAGE, "white")
    page.paste(photo, ((PAGE[0] - photo.width) // 2, DPI // 2), photo)
    return page


def _undecoded(png: IO[bytes]) -> StreamObject:
    """A PDF reads a PNG's compressed rows as they are."""
    chunks = {name: bytearray() for name in (b"IHDR", b"PLTE", b"IDAT")}
    png.seek(8)
    while (head := struct.unpack(">I4s", png.read(8)))[1] != b"IEND":
        chunks.get(head[1], bytearray()).extend(png.read(head[0] + 4)[:-4])
    width, height, bits, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    colors: PdfObject = NameObject("/DeviceGray" if kind == GRAY else "/DeviceRGB")
    if kind == PALETTE:
        table = ByteStringObject(chunks[b"PLTE"])
        colors = ArrayObject(
            [NameObject("/Indexed"), colors, NumberObject(len(table) // 3 - 1), table]
        )
    rows = _entries(
        Predictor=15, Columns=width, BitsPerComponent=bits, Colors=3 if kind == RGB else 1
    )
    image = StreamObject()
    image.set_data(bytes(chunks[b"IDAT"]))
    image.update(_entries(Width=width, Height=height, BitsPerComponent=bits, ColorSpace=colors))
    image.update(
        _entries(Subtype=NameObject("/Image"), Filter=NameObject("/FlateDecode"), DecodeParms=rows)
    )
    return image


def _page_with(image: StreamObject, width: int, height: int) -> PdfWriter:
    writer, points = PdfWriter(), 72 / DPI
    page = writer.add_blank_page(PAGE[0] * points, PAGE[1] * points)
    page[NameObject("/Resources")] = _entries(XObject=_entries(Picture=writer._add_object(image)))
    scale = min(PHOTO[0] / width, PHOTO[1] / height)
    wide, high = width * scale, height * scale
    place = (wide, 0, 0, high, (PAGE[0] - wide) / 2, PAGE[1] - DPI / 2 - high)
    commands = ContentStream(None, None)
    commands.set_data(f"{' '.join(f'{n * points:.2f}' for n in place)} cm /Picture Do".encode())
    page.replace_contents(commands)
    return writer


def _entries(**entries: PdfObject | int) -> DictionaryObject:
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NumberObject(value) if isinstance(value, int) else value
            for key, value in entries.items()
        }
    )
