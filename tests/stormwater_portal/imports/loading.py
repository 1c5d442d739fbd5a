"""Importing as a user does: by the command, and through the pages."""

import io
import json
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.pages import carried

SHARED = Path(__file__).parents[2] / "data" / "imports"


def load(kind, path, *flags):
    call_command("import_records", kind, str(path), *flags, stdout=(said := io.StringIO()))
    return said.getvalue()


def refused(kind, path, *flags):
    """What the command says on standard error."""
    try:
        call_command("import_records", kind, str(path), *flags, stderr=(said := io.StringIO()))
    except CommandError as error:
        return f"{said.getvalue()}{error}"
    raise AssertionError("The file was accepted.")


def exported(kind):
    call_command("export_records", kind, format="json", stdout=(said := io.StringIO()))
    return json.loads(said.getvalue())


def saved(folder, *lines, name="file.csv"):
    (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / name


def upload(client, kind, *lines, name="file.csv"):
    url = reverse("import_upload", args=[kind])
    file = SimpleUploadedFile(name, "\n".join(lines).encode())
    return client.post(url, carried(client.get(url)) | {"file": file}, follow=True)


def as_shown(preview):
    """What the preview's form would post, untouched."""
    lists = re.findall(r'<select name="(\w+)"(.*?)</select>', preview.content.decode(), re.DOTALL)
    chosen = {name: re.search(r'value="([^"]*)" selected', options) for name, options in lists}
    return carried(preview) | {name: found[1] if found else "" for name, found in chosen.items()}


def press(client, preview, step, **changes):
    url = preview.context["job"].get_absolute_url()
    return client.post(url, as_shown(preview) | changes | {"step": step}, follow=True)
