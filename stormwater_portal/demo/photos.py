"""Stand-ins for photographs from the field."""

import random
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

WIDE, HIGH, HORIZON = 640, 480, 170


def _field(chance: random.Random) -> Image.Image:
    image = Image.new("RGB", (WIDE, HIGH), "#cfe3f3")
    pen = ImageDraw.Draw(image)
    for x in range(0, WIDE, 45):
        reach = chance.randint(25, 55)
        pen.ellipse((x - reach, HORIZON - reach, x + reach, HORIZON + reach), "#4d7350")
    pen.rectangle((0, HORIZON, WIDE, HIGH), "#8db26b")
    return image


def grading(caption: str) -> bytes:
    """Bare soil, with two stockpiles."""
    image = _field(random.Random(caption))
    pen = ImageDraw.Draw(image)
    pen.polygon([(90, 200), (560, 195), (WIDE, 400), (10, 390)], "#a07c55")
    for x, y in ((210, 290), (430, 260)):
        pen.polygon([(x - 90, y), (x - 15, y - 75), (x + 15, y - 70), (x + 90, y)], "#7a5a3a")
    return _captioned(image, caption)


def pond(caption: str, *, washed_out: bool = False) -> bytes:
    """A pond and its outlet. The caption seeds the trees, so that no two are alike."""
    chance = random.Random(caption)
    image = _field(chance)
    pen = ImageDraw.Draw(image)
    shore = chance.randint(40, 110)
    pen.ellipse((shore - 14, 205, 574, 372), "#75965a")
    pen.ellipse((shore, 214, 560, 360), "#6a9cc0")
    pen.rectangle((455, 255, 505, 305), "#b9b9b4", "#55554f", 2)
    for x in range(463, 505, 8):
        pen.line((x, 255, x, 280), "#55554f", 2)
    if washed_out:
        pen.polygon([(250, 345), (330, 350), (305, 385), (340, 430), (265, 430)], "#7a5a3a")
    return _captioned(image, caption)


def outfall(caption: str, water: str = "#6a9cc0", *, suds: bool = False) -> bytes:
    """A pipe in its headwall, running into a ditch."""
    chance = random.Random(caption)
    image = _field(chance)
    pen = ImageDraw.Draw(image)
    pen.rectangle((220, 185, 420, 300), "#b9b9b4", "#55554f", 2)
    pen.ellipse((275, 203, 365, 293), "#2b2b2b", "#8a8a84", 6)
    pen.polygon([(298, 278), (342, 278), (440, 420), (190, 420)], water)
    for _ in range(45 if suds else 0):
        x, y, reach = chance.randint(270, 370), chance.randint(320, 415), chance.randint(4, 13)
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), "white", "#d5dde3")
    return _captioned(image, caption)


def _captioned(image: Image.Image, caption: str) -> bytes:
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 420, WIDE, HIGH), "#222222")
    pen.text((14, 426), caption, "white", ImageFont.load_default(20))
    pen.text((14, 454), "Drawn for a demo. Not a photograph.", "white", ImageFont.load_default(15))
    output = BytesIO()
    image.save(output, "JPEG", quality=80)
    return output.getvalue()
