from django.conf import settings
from django.db import models
from django.utils import timezone

from casework.cases.models import Case
from casework.documents.models import Document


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


class Message(Writing):
    """Between the parties and staff. It has no effect on any clock."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="messages")
    from_staff = models.BooleanField()
    awaits_staff = models.BooleanField(db_index=True)


class Note(Writing):
    """For staff alone. A table of its own, so that no query for messages can return one."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="notes")
