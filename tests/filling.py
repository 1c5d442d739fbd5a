"""Filling in any form, from what its fields say of themselves."""

from datetime import timedelta
from io import BytesIO

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from casework.documents.fields import PhotosField, UploadsField
from casework.fields import PlaceField
from standards.places import Place
from tests import builders

# By a part of the field's name, what a text field with a pattern of its own will take.
PATTERNED = {"phone": "920-555-0100", "parcel": "59024000001", "license": "12345-6"}


def is_free_text(field):
    is_special = isinstance(field, PlaceField | forms.EmailField | forms.URLField | forms.UUIDField)
    return isinstance(field, forms.CharField) and not (is_special or field.widget.is_hidden)


def filled(form, *, choice=0, days_ahead=0):
    """What the form starts with, and a likely answer wherever it needs one."""
    data = {}
    for bound in form:
        value = bound.value()
        if value in (None, "", [], False) and bound.field.required:
            value = _likely(bound.name, bound.field, choice, days_ahead)
        if value is not None and value is not False:
            data[bound.html_name] = str(value) if isinstance(value, Place) else value
    return data


def _likely(name, field, choice, days_ahead):
    match field:
        case PhotosField():
            Image.new("RGB", (4, 4)).save(content := BytesIO(), "JPEG")
            return SimpleUploadedFile("photo.jpg", content.getvalue())
        case UploadsField() | forms.FileField():
            return builders.pdf_file()
        case forms.ChoiceField():
            offered = [str(value) for value in _values(field.choices) if value != ""]
            return offered[choice % len(offered)] if offered else None
        case forms.BooleanField():
            return "on"
        case forms.DateField():
            return timezone.localdate() + timedelta(days_ahead)
        case forms.TimeField():
            return "9:00"
        case forms.IntegerField():
            return max(field.min_value or 1, 1)
        case forms.EmailField():
            return "someone@example.org"
        case PlaceField():
            return "43.7812, -87.7705"
    return next((text for part, text in PATTERNED.items() if part in name), "Some words")


def _values(choices):
    for value, label in choices:
        yield from _values(label) if isinstance(label, list | tuple) else [value]
