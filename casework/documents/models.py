from __future__ import annotations

from collections.abc import Set
from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from casework.cases.models import Case
from casework.people.models import Role, User


def _storage_path(upload: Upload, name: str) -> str:
    return f"uploads/{upload.uuid.hex[:2]}/{upload.uuid.hex}"


class Upload(models.Model):
    """A checked file. It is kept from the moment it arrives, so a form error cannot lose it."""

    uuid = models.UUIDField(default=uuid4, unique=True)
    file = models.FileField(upload_to=_storage_path)
    name = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    media_type = models.CharField(max_length=100)
    uploaded_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Null from a signed link."
    )
    uploaded_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_picture(self) -> bool:
        return self.media_type.startswith("image/")

    @property
    def opens_in_browser(self) -> bool:
        return self.media_type != "application/octet-stream"


class Documents(models.QuerySet["Document"]):
    def visible_to(self, roles: Set[Role]) -> Self:
        own = Document.Audience.PARTIES if Role.APPLICANT in roles else Document.Audience.STAFF
        return self.filter(audience__in=[Document.Audience.EVERYONE, own]) if roles else self.none()

    def unsealed(self) -> Self:
        return self.filter(sealed_on=None)


class Document(models.Model):
    """One version of a file on a case. Versions of the same document share a `series`."""

    class Audience(models.TextChoices):
        EVERYONE = "everyone", "Parties and staff"
        PARTIES = "parties", "Parties only, until it is sent"
        STAFF = "staff", "Staff only"

    class Purpose(models.TextChoices):
        SUBMITTAL = "submittal"
        UNREQUESTED = "unrequested", "Not requested"
        MARKUP = "markup", "Mark-up"
        CORRESPONDENCE = "correspondence"
        EVIDENCE = "evidence"
        AS_BUILT = "as_built", "As-built drawing"
        PHOTO = "photo"
        DECISION = "decision", "Signed decision"
        INSTRUMENT = "instrument", "Guarantee instrument"
        AGREEMENT = "agreement", "Maintenance agreement"

    uuid = models.UUIDField(default=uuid4, unique=True)
    case = models.ForeignKey(Case, models.CASCADE, related_name="documents")
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="documents")
    series = models.UUIDField(default=uuid4)
    version = models.PositiveSmallIntegerField(default=1)
    purpose = models.CharField(max_length=20, choices=Purpose)
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.EVERYONE)
    dated = models.DateField(null=True, help_text="When it was received or sent. Null in a draft.")
    sealed_on = models.DateField(null=True, blank=True)

    objects = Documents.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        name = "Sealed document" if self.sealed_on else self.upload.name
        return f"{name} (version {self.version})" if self.version > 1 else name

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.case.uuid, self.uuid])

    def next_version(self) -> dict[str, object]:
        """The fields that make a new document this one's successor."""
        versions = self.case.documents.filter(series=self.series)
        latest = versions.aggregate(latest=models.Max("version"))["latest"]
        return {"series": self.series, "version": latest + 1}

    def fingerprint(self) -> dict[str, object]:
        """How history names this version."""
        return {"id": self.uuid, "version": self.version, "sha256": self.upload.sha256}
