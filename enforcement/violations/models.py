from __future__ import annotations

from typing import Self

from django.db import models

from casework.cases.models import Case


class Violation(Case):
    """Work or runoff that does not comply (§ 266-14), from the day that staff suspect it."""

    NUMBER_PREFIX = "SWV"

    class State(models.TextChoices):
        SUSPECTED = "suspected", "Under investigation"
        CITED = "cited", "Notice issued"
        CORRECTED = "corrected"
        RESOLVED = "resolved", "Closed"
        DISMISSED = "dismissed"

    OPEN = (State.SUSPECTED, State.CITED, State.CORRECTED)

    against = models.ForeignKey(
        Case,
        models.PROTECT,
        null=True,
        related_name="violations",
        help_text="A permit or a practice. Null for land that has neither.",
    )
    nature = models.TextField()
    began_on = models.DateField(help_text="The first day on which it is known to have existed.")
    ended_on = models.DateField(null=True, blank=True, help_text="The last.")
    cited_on = models.DateField(null=True, blank=True, help_text="Its notice was first mailed.")

    def locked(self) -> Self:
        """What it concerns is locked first, since an order here takes effect there."""
        if self.against:
            self.against.locked()
        return super().locked()

    @property
    def state_label(self) -> str:
        return self.State(self.state).label

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def shares_kept_on(self) -> Case:
        return self.against.reread().shares_kept_on if self.against else self
