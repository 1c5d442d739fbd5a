from django.db import models
from django_fsm import transition

from casework.cases.models import Case
from casework.decisions.models import Decision


class Permit(Case):
    """The post-construction runoff permit (§ 266-9), from the day its application is approved."""

    NUMBER_PREFIX = "SWP"

    class State(models.TextChoices):
        HELD = "held"
        ISSUED = "issued"
        VOID = "void"

    approval = models.OneToOneField(Decision, models.PROTECT, related_name="permit")
    deemed = models.BooleanField(default=False, help_text="The Town's silence approved it.")
    legal_description = models.TextField(blank=True)
    special_conditions = models.JSONField(default=list)
    issued_on = models.DateField(null=True, blank=True)
    wetland_notice_signed_on = models.DateField(null=True, blank=True)

    @transition("state", State.HELD, State.ISSUED)
    def issue(self) -> None:
        """§ 266-9C(2)."""

    @transition("state", [State.HELD, State.ISSUED], State.VOID)
    def void(self) -> None:
        """The approval that it rested on was recorded in error."""
