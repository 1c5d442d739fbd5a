from datetime import date

from django.conf import settings
from django.db import models

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.documents.models import Document


class Decision(models.Model):
    """An order, decision or determination of the Town, any of which can be appealed (§ 266-15)."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="decisions")
    code = models.CharField(max_length=60)
    title = models.CharField(max_length=200)
    section = models.CharField(max_length=60)
    decided_on = models.DateField()
    officer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    reasons = models.JSONField(default=list, help_text="Each has a `section` and a `text`.")
    documents = models.ManyToManyField(Document, related_name="decisions")
    appeal_body = models.CharField(max_length=100)
    appeal_deadline = models.OneToOneField(Deadline, models.PROTECT, related_name="decision")
    voided_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, {self.decided_on}"

    def void(self, on: date) -> None:
        """It was recorded in error, so there is nothing to appeal."""
        self.voided_on = on
        self.save(update_fields=["voided_on"])
        self.appeal_deadline.close(Deadline.Status.VOID, on)
