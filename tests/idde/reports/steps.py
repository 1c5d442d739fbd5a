"""Reports from the public, for the tests of everything that follows."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import ExifTags, Image

from idde.discharges import closing
from idde.reports import reporting
from idde.reports.models import Report
from tests.idde.steps import HERE

REPORTER = {"name": "Wilma Watchful", "phone": "920-555-0177", "email": "wilma@example.org"}
WORDS = {"address": "Behind my gazebo on Rinse Road", "narrative": "Lavender froth since Sunday."}
# What only staff may read.
SECRETS = ("Watchful", "555-0177", "wilma@", "gazebo", "Lavender")


def reported(photos=(), **answers):
    """A report from the web. Its case is `report.discharge`."""
    usual = REPORTER | WORDS | {"place": HERE, "sight": Report.Sight.SUDS}
    return reporting.send(reporting.Account(**usual | answers), photos)


def photo_file(color="green"):
    exif, saved = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Artist] = REPORTER["name"]
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (43.0, 46.0, 52.0)}
    Image.new("RGB", (40, 30), color).save(saved, "JPEG", exif=exif)
    return SimpleUploadedFile("Watchful's phone.jpg", saved.getvalue(), "image/jpeg")


def close(discharge, director):
    today = timezone.localdate()
    closing.close(discharge, director, outcome="unfounded", on=today, reason="Nothing was found.")
