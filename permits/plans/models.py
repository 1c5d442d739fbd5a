from django.conf import settings
from django.db import models

from casework.cases.models import Case
from casework.decisions.models import Decision
from permits.applications.models import Application, Submittal


class Judgment(models.Model):
    """An officer's word on one finding. It holds for as long as that finding stays the same."""

    application = models.ForeignKey(Application, models.PROTECT, related_name="judgments")
    standard = models.CharField(max_length=40)
    fingerprint = models.CharField(max_length=64, help_text="Of the finding that was judged.")
    status = models.CharField(max_length=20)
    reason = models.TextField()
    officer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_on = models.DateField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.standard}: {self.status}"


class FrozenSheet(models.Model):
    """The compliance sheet as it stood when the Town answered. No later change touches it."""

    decision = models.OneToOneField(Decision, models.PROTECT, related_name="sheet")
    submittal = models.ForeignKey(Submittal, models.PROTECT, related_name="frozen_sheets")
    findings = models.JSONField()
    html = models.TextField()

    def __str__(self) -> str:
        return f"Findings behind: {self.decision}"


class Variance(models.Model):
    """The board's excuse from one section (§ 266-15A). It runs with the parcels of its appeal."""

    appeal = models.OneToOneField(Case, models.PROTECT, related_name="+")
    section = models.CharField(max_length=60)
    standard = models.CharField(max_length=40, blank=True, help_text="If the sheet checks it.")
    conditions = models.TextField(blank=True)
    granted_on = models.DateField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Variance {self.appeal.number} from {self.section}"
