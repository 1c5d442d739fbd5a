"""The logo is copied into every letter, so it is redrawn small and nothing else of it is kept."""

from base64 import b64encode
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from casework.refusals import Refused

PREFIX = "data:image/png;base64,"
MOST_MB = 10
MOST_PIXELS = 40_000_000
# The letterhead's box for it, at 300 pixels to the inch.
BOX = (480, 216)
FULL_COLOR_UP_TO_BYTES = 40_000


def as_data_uri(file: IO[bytes]) -> str:
    content = file.read(MOST_MB * 2**20 + 1)
    if len(content) > MOST_MB * 2**20:
        raise Refused(f"Choose a picture of at most {MOST_MB} MB.", "logo")
    too_large = Refused("That picture has too many pixels. Save a smaller copy.", "logo")
    try:
        with Image.open(BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP"]) as original:
            if original.width * original.height > MOST_PIXELS:
                raise too_large
            picture = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        message = "That file cannot be read as a picture. Choose a PNG, JPEG, GIF or WebP file."
        raise Refused(message, "logo") from error

    picture.thumbnail(BOX, Image.Resampling.LANCZOS)
    picture.info.clear()
    png = _png(picture)
    if len(png) > FULL_COLOR_UP_TO_BYTES:
        png = _png(picture.quantize())
    return PREFIX + b64encode(png).decode()


def _png(picture: Image.Image) -> bytes:
    content = BytesIO()
    picture.save(content, "PNG", optimize=True)
    return content.getvalue()
