from typing import Self

from django.db import models
from django.utils import timezone

from casework.people.models import User
from standards.wording import short_date


class Filings(models.QuerySet["Filing"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)


class Filing(models.Model):
    """The annual report as it went to the state. A later one for that year is an amendment."""

    year = models.PositiveSmallIntegerField()
    filed_on = models.DateField()
    figures = models.JSONField(help_text="By the key of each line.")
    recorded_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = Filings.as_manager()

    class Meta:
        ordering = ["filed_on", "pk"]

    def __str__(self) -> str:
        return f"Annual report for {self.year}, filed {short_date(self.filed_on)}"
