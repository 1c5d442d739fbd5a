from collections.abc import Sequence

from django.conf import settings
from django.db import models
from django.utils import timezone

from casework.cases.models import Case
from casework.documents.models import Document, Upload
from casework.people.models import User


class Writing(models.Model):
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    documents = models.ManyToManyField(Document, related_name="+")

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.author}, {self.written_at}"

    def repeats(self, author: User, *, text: str, uploads: Sequence[Upload]) -> bool:
        """Whether this already says all that a new entry would, files included."""
        filed = set(self.documents.values_list("upload__sha256", flat=True))
        has_files = all(upload.sha256 in filed for upload in uploads)
        return self.author_id == author.pk and self.text == text and has_files


class Message(Writing):
    """Between the parties and staff. It has no effect on any clock."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="messages")
    from_staff = models.BooleanField()
    awaits_staff = models.BooleanField()

    class Meta(Writing.Meta):
        indexes = [
            models.Index(
                fields=["case"], condition=models.Q(awaits_staff=True), name="message_awaiting"
            )
        ]


class Note(Writing):
    """For staff alone. A table of its own, so that no query for messages can return one."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="notes")
