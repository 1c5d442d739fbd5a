"""Warnings, which neither article requires and which often end the matter."""

from typing import Any

from django.db import models

from casework.acts import Act, official_act
from casework.notices import service
from casework.notices.models import Notice
from casework.people.models import Role
from casework.refusals import Refused
from standards.wording import short_date


class BaseWarning(models.Model):
    """A warning short of the notice. It orders nothing, so there is nothing to appeal.

    A subclass adds the key to its own kind of case, with the related name `warnings`.
    """

    class Kind(models.TextChoices):
        VERBAL = "verbal", "Verbal warning"
        WRITTEN = "written", "Written warning"

    kind = models.CharField(max_length=10, choices=Kind)
    given_on = models.DateField(db_index=True)
    given_by = models.CharField(max_length=254)
    given_to = models.CharField(max_length=310)
    text = models.TextField()
    letter = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="+")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    class Meta:
        abstract = True
        ordering = ["given_on", "pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} to {self.given_to}, {short_date(self.given_on)}"


@official_act(by=Role.REVIEWER, when=lambda case: case.warnings.filter(struck_on=None).exists())
def strike(case: Any, act: Act, *, warning: BaseWarning, reason: str) -> None:
    if not case.warnings.filter(pk=warning.pk, struck_on=None).update(struck_on=act.today):
        raise Refused("That warning has already been struck.", "warning")
    if letter := warning.letter:
        service.cancel(letter, act.today)
        if letter.deliveries.exclude(served_on=None).exists():
            act.warn("The letter has gone out. Tell those who got it of the mistake.")
    act.record(f"{case.kind}.warning_struck", f"Struck as entered in error: {warning}. {reason}")
