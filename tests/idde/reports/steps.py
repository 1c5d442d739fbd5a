"""Reports from the public, for the tests of everything that follows."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from casework.acts import acting_on
from idde.discharges import hooks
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
    with acting_on(discharge, director) as act:
        for hook in hooks.BEFORE_CLOSING:
            hook(act.case, act, "unfounded")
        act.case.close("unfounded", act.today, "Nothing was found.")
