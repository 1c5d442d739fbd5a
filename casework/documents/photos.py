"""A photo's pixels, without the place, time, device and name that came with them."""

from io import BytesIO
from typing import IO

import pi_heif
from django.core.files.base import ContentFile, File
from PIL import Image, ImageOps

from casework.documents.inspection import PICTURES, SIGNATURES
from casework.refusals import Refused

FORMATS = ["JPEG", "PNG", "HEIF", "WEBP", "TIFF"]
LONGEST_SIDE = 3000
MOST_PIXELS = 65_000_000

pi_heif.register_heif_opener()


def is_picture(file: File) -> bool:
    """By how it begins, whatever it is called, and even if the rest is damaged."""
    head = file.read(12)
    file.seek(0)
    heic_or_webp = head[4:8] == b"ftyp" or head[8:] == b"WEBP"
    return heic_or_webp or head.startswith((*PICTURES, *SIGNATURES[".tif"]))


def stripped(file: File) -> ContentFile:
    """An upright JPEG, drawn anew so that no kind of metadata can come along."""
    name = "".join(c for c in file.name or "" if c.isprintable())[:150]
    try:
        picture = _pixels(file, name)
    except Refused:
        raise
    except Exception as error:  # Pillow meets a damaged file with errors of many types.
        raise Refused(
            f"{name} is not a photo, or it is damaged. Attach a JPEG, PNG, HEIC or WebP file."
        ) from error
    saved = BytesIO()
    picture.save(saved, "JPEG", quality=88)
    return ContentFile(saved.getvalue(), "photo.jpg")


def _pixels(file: IO[bytes], name: str) -> Image.Image:
    with Image.open(file, formats=FORMATS) as original:
        if original.format == "TIFF" and getattr(original, "is_animated", False):
            raise Refused(f"{name} has several pages. Save it as a PDF, and attach that.")
        original.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # A JPEG is then decoded smaller.
        if original.width * original.height > MOST_PIXELS:
            raise Refused(f"{name} has too many pixels. Save it at a lower resolution.")
        original.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        upright = ImageOps.exif_transpose(original).convert("RGBA")
    blank = Image.new("RGB", upright.size, "white")
    blank.paste(upright, mask=upright)
    return blank
