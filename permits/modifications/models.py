from __future__ import annotations

from typing import ClassVar, Self

from django.db import models
from django_fsm import transition

from casework.cases.models import Case
from casework.decisions.models import Decision
from casework.parcels.models import Located
from permits.applications.models import Application, Submittal
from permits.applications.models.application import UNANSWERED, State
from permits.construction.models import Permit, PlannedPractice

VOID = "void"


class Modification(Application):
    """A change to an approved plan. Once in review, it follows an application's procedure."""

    NUMBER_PREFIX = "SWMOD"

    modifies = models.ForeignKey(Permit, models.PROTECT, related_name="modifications")
    basis = models.JSONField(
        default=dict, help_text="A snapshot of the approved plan on the day that it was begun."
    )
    follows = models.ForeignKey(
        Submittal,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The last one approved by then. An imported permit may have none.",
    )
    approval = models.OneToOneField(
        Decision, models.PROTECT, null=True, related_name="+", help_text="While it is in force."
    )

    # The manager of every case is typed as giving plain cases.
    objects: ClassVar[models.Manager[Modification]] = models.Manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["pk"]

    @transition("state", State.DRAFT, State.PROPOSED)
    def propose(self) -> None:
        """§ 266-9D(5): the holder shall notify the Town."""

    @transition("state", State.PROPOSED, State.UNDER_REVIEW)
    def require_review(self) -> None:
        """§ 266-9D(5): the Town may require that it be submitted for approval."""

    @transition("state", UNANSWERED, VOID)
    def void(self) -> None:
        """The permit that it would change is void."""

    @property
    def can_change_permit(self) -> bool:
        return self.modifies.is_open

    def locked(self) -> Self:
        """The permit first: any act here may amend it, and acts on it reach this case."""
        Case.objects.select_for_update().values("pk").get(pk=self.modifies_id)
        return super().locked()


class OlderPlan(models.Model):
    """What was known of an imported permit's plan when it was first to be modified.

    It stands in for the application's submittal, and so is fixed while the permit has any
    modification, even a draft.
    """

    permit = models.OneToOneField(Permit, models.CASCADE, related_name="+")
    snapshot = models.JSONField()

    def __str__(self) -> str:
        return f"The plan of {self.permit.number}"


class PracticeLink(Located):
    """Which of a permit's practices one in its plan became. Those that staff add have no link.

    The link keeps the place of a practice that is taken out, in case a correction puts it back.
    """

    permit = models.ForeignKey(Permit, models.CASCADE, related_name="practice_links")
    series = models.UUIDField()
    planned = models.OneToOneField(PlannedPractice, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["permit", "series"], name="one_practice_link")
        ]

    def __str__(self) -> str:
        return str(self.planned or self.series)
