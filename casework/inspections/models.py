from __future__ import annotations

from datetime import date
from typing import Self

from django.conf import settings
from django.db import models

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.notices.models import Notice
from standards.wording import short_date

# Kinds of deadline: a visit that staff have scheduled, and a change that they have required.
VISIT = "visit"
CORRECTION = "correction"


class Answer(models.TextChoices):
    YES = "yes"
    NO = "no"
    UNSEEN = "unseen", "Not checked"


class Inspections(models.QuerySet["Inspection"]):
    def standing(self) -> Self:
        return self.filter(withdrawn_on=None)

    def by_town(self) -> Self:
        return self.standing().exclude(purpose__in=Inspection.REPORTS)


class Inspection(models.Model):
    """What someone saw on one day. The newest is the one of the latest date, whenever entered."""

    class Purpose(models.TextChoices):
        CONSTRUCTION = "construction", "Inspection during construction"
        FINAL = "final", "Final inspection"
        MAINTENANCE = "maintenance", "Maintenance inspection"
        OWNER = "owner", "Owner's report"
        UPKEEP = "upkeep", "Report of maintenance"

    # These are told to the Town. The rest are its own findings.
    REPORTS = (Purpose.OWNER, Purpose.UPKEEP)

    case = models.ForeignKey(Case, models.PROTECT, related_name="inspections")
    purpose = models.CharField(max_length=20, choices=Purpose)
    inspected_on = models.DateField(db_index=True)
    inspector = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    inspector_name = models.CharField(max_length=254)
    passed = models.BooleanField()
    checklist = models.JSONField(default=list, help_text="Each has `subject`, `item` and `answer`.")
    findings = models.TextField(blank=True, help_text="Public, if the Town wrote them.")
    tasks_done = models.JSONField(default=list, help_text="In the words of the schedule that day.")
    photos = models.ManyToManyField(Document, related_name="+")
    notice = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="+")
    withdrawn_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = Inspections.as_manager()

    class Meta:
        ordering = ["-inspected_on", "-pk"]

    def __str__(self) -> str:
        return (
            f"{self.get_purpose_display()}, {short_date(self.inspected_on)}: {self.result.lower()}"
        )

    @property
    def result(self) -> str:
        if self.purpose in self.REPORTS:
            return "No problem reported" if self.passed else "Problems reported"
        return "Passed" if self.passed else "Changes required"

    @property
    def problems(self) -> list[dict[str, str]]:
        return [line for line in self.checklist if line["answer"] == Answer.NO]


class Corrections(models.QuerySet["Correction"]):
    def outstanding(self) -> Self:
        return self.filter(resolved_on=None)

    def overdue(self) -> Self:
        return self.outstanding().filter(deadline__status=Deadline.Status.LAPSED)

    def of(self, case: Case) -> Self:
        return self.filter(inspection__case=case).select_related("deadline", "inspection")


class Correction(models.Model):
    """A change that an inspection requires by a date (§§ 266-9D(4), 266-11B(7)).

    The responsible party may say that it is made, but only the Town resolves it.
    """

    inspection = models.ForeignKey(Inspection, models.PROTECT, related_name="corrections")
    text = models.TextField()
    deadline = models.OneToOneField(Deadline, models.PROTECT, related_name="correction")
    reported_on = models.DateField(null=True, blank=True)
    ordered_on = models.DateField(null=True, blank=True, help_text="That the Town will make it.")
    resolved_on = models.DateField(null=True, blank=True)
    resolved_by = models.ForeignKey(
        Inspection, models.PROTECT, null=True, related_name="resolved", help_text="If one did."
    )
    resolution = models.CharField(max_length=200, blank=True)

    objects = Corrections.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def due_on(self) -> date:
        return self.deadline.due_on

    @property
    def is_overdue(self) -> bool:
        return not self.resolved_on and self.deadline.status == Deadline.Status.LAPSED

    def resolve(self, on: date, resolution: str, status: Deadline.Status) -> None:
        """A date that was missed stays missed."""
        self.resolved_on, self.resolution = on, resolution
        self.save()
        made_late = status == Deadline.Status.MET and (self.reported_on or on) > self.due_on
        if not made_late:
            self.deadline.close(status, on)
