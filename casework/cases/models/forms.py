"""What is kept of a form: its spent key, or its unfinished text."""

from django.db import models
from django.utils import timezone

from casework.cases.models.case import Case
from casework.people.models import User


class UsedKey(models.Model):
    """The one-time key of a form that has done its work, so that a repeat does nothing."""

    key = models.UUIDField(primary_key=True)
    used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.key)


class SavedForm(models.Model):
    """A decision that staff are still writing: the form as last typed. No party ever sees it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="saved_forms")
    page = models.CharField(max_length=50)
    typed = models.TextField(help_text="URL-encoded, as the browser posted it.")
    saved_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "page"], name="one_saved_form")]

    def __str__(self) -> str:
        return f"{self.page} on {self.case_id}"
