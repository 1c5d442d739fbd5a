"""Keeping uploaded files, and letting go of those that were never used."""

import hashlib
from datetime import timedelta
from pathlib import PurePath

from django.conf import settings
from django.core.files import File
from django.utils import timezone

from casework.documents.inspection import DOWNLOAD_ONLY, Inspected, inspect
from casework.documents.models import Upload
from casework.documents.stores import StoreFailed
from casework.people.models import User
from casework.refusals import Refused

MEGABYTE = 1024 * 1024
KEEP_UNUSED = timedelta(days=7)


def too_large(what: str, size: int) -> str:
    return (
        f"{what} is {size / MEGABYTE:,.1f} MB, and the limit is {settings.MAX_UPLOAD_MB} MB. "
        "Split it, or save it at a lower resolution."
    )


def not_saved(file: File, failed: StoreFailed) -> str:
    return (
        f"{plain_name(file.name)} was not saved. {failed.problem} What you typed is still here. "
        "Attach the file again later, and tell the office if this goes on."
    )


def plain_name(given: str | None) -> str:
    path = PurePath("".join(c for c in given or "" if c.isprintable()) or "file")
    return path.stem[:150] + path.suffix[:20]


def keep(file: File, user: User | None) -> Upload:
    """Check a file and store it, a chunk at a time."""
    name = plain_name(file.name)
    if file.size > settings.MAX_UPLOAD_MB * MEGABYTE:
        raise Refused(too_large(name, file.size))
    return _store(file, inspect(file, name), user)


def keep_for_download(file: File, user: User | None) -> Upload:
    """For a file that its own reader checks. No browser is ever asked to open it."""
    return _store(file, Inspected(plain_name(file.name), DOWNLOAD_ONLY), user)


def _store(file: File, found: Inspected, user: User | None) -> Upload:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    upload = Upload(
        name=found.name,
        size=file.size,
        sha256=digest.hexdigest(),
        media_type=found.media_type,
        uploaded_by=user,
    )
    upload.file.save(found.name, file)
    return upload


def discard_unused() -> None:
    """Remove files from forms that were never finished, and from deleted drafts."""
    old = Upload.objects.filter(uploaded_at__lt=timezone.now() - KEEP_UNUSED)
    uses = (relation.name for relation in Upload._meta.related_objects)
    for upload in old.filter(**dict.fromkeys(uses)):
        try:
            upload.file.storage.exists(upload.file.name or "")  # Keep the row if the store is down.
            upload.delete()
            upload.file.delete(save=False)
        except StoreFailed:
            return
