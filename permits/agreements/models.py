from __future__ import annotations

from django.db import models

from casework.cases.models import Case
from permits.construction.models import Permit


class Agreement(Case):
    """A maintenance agreement (§ 266-11), which binds the land once it is recorded."""

    NUMBER_PREFIX = "SWM"

    class State(models.TextChoices):
        DRAFTED = "drafted", "Draft"
        APPROVED = "approved"
        SIGNED = "signed"
        RECORDED = "recorded"
        CANCELED = "canceled"

    under_permit = models.ForeignKey(Permit, models.PROTECT, null=True, related_name="agreements")
    recorded_on = models.DateField(null=True, blank=True)
    document_number = models.CharField(max_length=40, blank=True)
