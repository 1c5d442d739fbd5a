from __future__ import annotations

from typing import Self

from django.db import models

from casework.documents.models import Document
from permits.applications.models.application import Application
from permits.applications.models.submittal import Submittal


class InformationRequest(models.Model):
    """One round of review comments (§ 266-9C(4)). Until it is sent, only staff know of it."""

    application = models.ForeignKey(Application, models.PROTECT, related_name="requests")
    round = models.PositiveSmallIntegerField(null=True)
    sent_on = models.DateField(null=True)
    answer = models.OneToOneField(Submittal, models.PROTECT, null=True, related_name="request")
    dropped_on = models.DateField(null=True, help_text="When the clock stopped for an absent item.")

    class Meta:
        ordering = ["round"]
        constraints = [
            models.UniqueConstraint(
                fields=["application"], condition=models.Q(sent_on=None), name="one_draft_request"
            )
        ]

    def __str__(self) -> str:
        return f"Request {self.round}" if self.round else "Draft request"


class Comments(models.QuerySet["Comment"]):
    def of(self, application: Application) -> Self:
        return self.filter(request__application=application)

    def drafted(self) -> Self:
        return self.filter(request__sent_on=None)

    def unsettled(self) -> Self:
        """Sent, and neither closed nor carried to another round."""
        return self.filter(request__sent_on__isnull=False, closed_on=None, carried_to=None)


class Comment(models.Model):
    request = models.ForeignKey(InformationRequest, models.CASCADE, related_name="comments")
    label = models.CharField(
        max_length=10, blank=True, help_text="Round and place, set on sending."
    )
    section = models.CharField(max_length=60, blank=True)
    text = models.TextField()
    markups = models.ManyToManyField(Document, related_name="+")
    carried_from = models.OneToOneField(
        "self", models.PROTECT, null=True, related_name="carried_to"
    )
    closed_on = models.DateField(null=True, blank=True)

    objects = Comments.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Comment {self.label}" if self.label else "Draft comment"

    @property
    def sent_reply(self) -> Reply | None:
        return next((reply for reply in self.replies.all() if reply.submittal.number), None)

    @property
    def status(self) -> str:
        """Fit for the applicant's eyes: carrying shows only once the next round is sent."""
        if self.closed_on:
            return "Closed"
        if (successor := getattr(self, "carried_to", None)) and successor.label:
            return f"Carried to {successor.label}"
        return "Answered" if self.request.answer_id else "Open"


class Reply(models.Model):
    submittal = models.ForeignKey(Submittal, models.CASCADE, related_name="replies")
    comment = models.ForeignKey(Comment, models.CASCADE, related_name="replies")
    text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["submittal", "comment"], name="one_reply")]

    def __str__(self) -> str:
        return f"Reply to {self.comment}"
