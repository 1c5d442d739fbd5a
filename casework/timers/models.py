from __future__ import annotations

from datetime import timedelta

from django.db import models
from django.utils import timezone

LONGEST_GAP = timedelta(days=7)
# Servers set their clocks by a little all the time.
CLOCK_DRIFT = timedelta(hours=1)
STALE_AFTER = timedelta(hours=1)


class Timers(models.Model):
    """The one row that says when the sweep last ran, and whether the record can be trusted."""

    class Doubt(models.TextChoices):
        GAP = "gap", "The timers did not run for a week or more."
        BACKWARD = "backward", "The server's clock ran backward."
        RESTORED = "restored", "The records were restored from a backup."

    swept_at = models.DateTimeField(null=True)
    doubt = models.CharField(max_length=20, choices=Doubt, blank=True)

    class Meta:
        verbose_name_plural = "timers"

    def __str__(self) -> str:
        return f"Last sweep: {self.swept_at}"

    @classmethod
    def checked(cls) -> Timers:
        """The row, with any break in time since the last sweep noted until the Director clears it.

        While there is a doubt, automatic letters are made but not sent.
        """
        timers, _ = cls.objects.get_or_create(pk=1)
        if timers.swept_at and not timers.doubt:
            since = timezone.now() - timers.swept_at
            if since >= LONGEST_GAP or since < -CLOCK_DRIFT:
                timers.doubt = cls.Doubt.GAP if since > timedelta() else cls.Doubt.BACKWARD
                timers.save(update_fields=["doubt"])
        return timers

    @property
    def is_stale(self) -> bool:
        return self.swept_at is None or abs(timezone.now() - self.swept_at) > STALE_AFTER
