from __future__ import annotations

from typing import Self

from django.conf import settings
from django.db import models

from casework.cases.models import Party
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.documents.models import Document
from casework.notices.models import Notice
from idde.discharges import recourse
from idde.discharges.models import Discharge
from standards.wording import in_a_row, written_date


class Suspensions(models.QuerySet["Suspension"]):
    def in_force(self) -> Self:
        return self.filter(ended_on=None)

    def disobeyed(self) -> Self:
        return self.in_force().exclude(disobeyed_on=None)


class Suspension(models.Model):
    """An emergency order to stop discharging to the storm sewer (§ 266-23)."""

    class Danger(models.TextChoices):
        ENVIRONMENT = "environment", "The environment"
        PERSONS = "persons", "Human health or welfare"
        SEWER = "sewer", "The storm sewer system"
        WATERS = "waters", "Waters of the state"

    class Ending(models.TextChoices):
        LIFTED = "lifted"
        STRUCK = "struck", "Entered in error"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="suspensions")
    ordered_on = models.DateField()
    told = models.CharField(max_length=300, blank=True, help_text="How it was first given orally.")
    is_threatened = models.BooleanField(help_text="The discharge had not yet begun.")
    dangers = models.JSONField(help_text="Values of `Danger`.")
    grounds = models.TextField()
    terms = models.TextField(help_text="What must stop.")
    release_terms = models.TextField(help_text="What will get it lifted.")
    letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    documents = models.ManyToManyField(Document, related_name="+")
    disobeyed_on = models.DateField(null=True, blank=True)
    disobedience = models.TextField(blank=True, help_text="What staff saw.")
    ended_on = models.DateField(null=True, blank=True)
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    ended_because = models.TextField(blank=True)

    objects = Suspensions.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["discharge"], condition=models.Q(ended_on=None), name="one_suspension"
            )
        ]

    def __str__(self) -> str:
        return f"the suspension order of {written_date(self.ordered_on)}"

    @property
    def endangered(self) -> str:
        return in_a_row(self.Danger(danger).label.lower() for danger in self.dangers)


class Terminations(models.QuerySet["Termination"]):
    def standing(self) -> Self:
        return self.filter(ended_on=None)

    def proposed(self) -> Self:
        return self.standing().filter(terminated_on=None)

    def in_force(self) -> Self:
        return self.standing().exclude(terminated_on=None)


class Termination(models.Model):
    """The cutting off of access (§ 266-24), from its proposal until it is given up or undone."""

    class Ending(models.TextChoices):
        WITHDRAWN = "withdrawn"
        CLOSED = "closed", "Ended with the case"
        REVERSED = "reversed", "Reversed on petition"
        REMANDED = "remanded", "Sent back on petition"
        REINSTATED = "reinstated", "Access reinstated"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="terminations")
    party = models.ForeignKey(Party, models.PROTECT, related_name="+", help_text="Who had notice.")
    officer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    signed_on = models.DateField()
    connection = models.TextField(help_text="The access that is to be cut off.")
    finding = models.TextField(help_text="Why that would abate or reduce the discharge.")
    release_terms = models.TextField(blank=True, help_text="What will get the proposal withdrawn.")
    letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    decision = models.OneToOneField(
        Decision, models.PROTECT, null=True, related_name="+", help_text="Null until it is sent."
    )
    board_terms = models.TextField(blank=True, help_text="How the board modified it.")
    wait = models.ForeignKey(
        Deadline, models.PROTECT, null=True, related_name="+", help_text="After it was upheld."
    )
    terminated_on = models.DateField(null=True, blank=True)
    method = models.TextField(blank=True, help_text="How it was cut off.")
    documents = models.ManyToManyField(Document, related_name="+")
    ended_on = models.DateField(null=True, blank=True)
    ending = models.CharField(max_length=20, choices=Ending, blank=True)
    ended_because = models.TextField(blank=True)
    conditions = models.JSONField(default=list, help_text="Of the reinstatement.")

    objects = Terminations.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["discharge"], condition=models.Q(ended_on=None), name="one_termination"
            )
        ]

    def __str__(self) -> str:
        if self.terminated_on:
            return f"the termination of {written_date(self.terminated_on)}"
        return f"the termination proposed on {written_date(self.signed_on)}"


class Requests(models.QuerySet["Request"]):
    def pending(self) -> Self:
        return self.filter(answer="", termination__ended_on=None)


class Request(models.Model):
    """The party asks for the approval without which access may not be reinstated (§ 266-24B)."""

    class Answer(models.TextChoices):
        APPROVED = "approved"
        DENIED = "denied"
        STRUCK = "struck", "Entered in error"

    termination = models.ForeignKey(Termination, models.PROTECT, related_name="requests")
    received_on = models.DateField()
    statement = models.TextField(help_text="What has been done to end the discharge.")
    documents = models.ManyToManyField(Document, related_name="+")
    answer = models.CharField(max_length=20, choices=Answer, blank=True)
    answered_on = models.DateField(null=True, blank=True)
    reasons = models.TextField(blank=True, help_text="Of a denial.")

    objects = Requests.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"the request of {written_date(self.received_on)}, to reinstate access"


class Offenses(models.QuerySet["Offense"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def unanswered(self) -> Self:
        """Staff have neither sent a notice of violation since, nor said what else they did."""
        notices = Decision.objects.filter(
            case=models.OuterRef("termination__discharge"),
            code=recourse.NOTICE,
            decided_on__gte=models.OuterRef("recorded_on"),
            voided_on=None,
        )
        return self.standing().filter(~models.Exists(notices), answered_on=None)


class Offense(models.Model):
    """Access was reinstated without the Town's prior approval (§ 266-24B)."""

    termination = models.ForeignKey(Termination, models.PROTECT, related_name="offenses")
    found_on = models.DateField()
    recorded_on = models.DateField()
    findings = models.TextField()
    documents = models.ManyToManyField(Document, related_name="+")
    answered_on = models.DateField(null=True, blank=True, help_text="The Town followed it up.")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = Offenses.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"the unapproved reinstatement found on {written_date(self.found_on)}"
