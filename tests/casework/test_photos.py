from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from PIL import ExifTags, Image, PngImagePlugin

from casework.documents.photos import is_picture, stripped
from casework.refusals import Refused


def taken(kind):
    """Wider than it is tall, marked as lying on its side, and signed in every way it can be."""
    exif, words, saved = Image.Exif(), PngImagePlugin.PngInfo(), BytesIO()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Nosy Neighbor"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (43.0, 46.0, 52.0)
    words.add_text("Author", "Nosy Neighbor")
    signed = {"comment": b"Nosy Neighbor", "xmp": b"<a>Nosy Neighbor</a>", "pnginfo": words}
    Image.new("RGB", (40, 20), "green").save(saved, kind, exif=exif, **signed)
    assert b"Nosy" in saved.getvalue()
    return ContentFile(saved.getvalue() + b"Nosy trailer", f"Nosy Neighbor.{kind.lower()}")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_keeps_only_its_pixels_and_stands_upright(kind):
    assert is_picture(taken(kind))
    photo = stripped(taken(kind))
    assert b"Nosy" not in photo.read() + photo.name.encode()
    picture = Image.open(photo)
    assert (picture.size, dict(picture.getexif())) == ((20, 40), {})


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", taken("JPEG").read()[:400]])
def test_what_is_not_a_whole_photo_is_refused_by_name(content):
    with pytest.raises(Refused, match=r"ditch\.jpg is not a photo"):
        stripped(ContentFile(content, "ditch.jpg"))


def test_a_heic_loses_its_position_whatever_it_is_called():
    """The file is a green square, since the portal's own library cannot write HEIC."""
    heic = ContentFile(Path(__file__).with_name("located.heic").read_bytes(), "results.dat")
    assert Image.open(heic).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    heic.seek(0)
    assert is_picture(heic)
    assert not Image.open(stripped(heic)).getexif()


def test_a_scan_of_several_pages_is_refused_rather_than_cut_to_one():
    page, saved = Image.new("1", (8, 8)), BytesIO()
    page.save(saved, "TIFF", save_all=True, append_images=[page])
    scan = ContentFile(saved.getvalue(), "scan.tif")
    assert is_picture(scan)
    with pytest.raises(Refused, match="has several pages"):
        stripped(scan)
