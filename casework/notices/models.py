from __future__ import annotations

from datetime import timedelta
from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from casework.cases.models import Case
from casework.decisions.models import Decision
from standards import certified_mail
from standards.wording import short_date

COME_BACK = models.Q(returned_on__isnull=False, followed_up_on=None)
STUCK_AFTER = timedelta(hours=1)


class Notices(models.QuerySet["Notice"]):
    def standing(self) -> Self:
        return self.filter(canceled_on=None)

    def released(self) -> Self:
        """What the parties may see."""
        return self.filter(hold="")

    def held(self, hold: Notice.Hold) -> Self:
        return self.standing().filter(hold=hold)

    def to_mail(self) -> Self:
        unmailed = Delivery.objects.filter(method=Delivery.Method.MAIL, served_on=None)
        ready = self.standing().filter(hold__in=["", Notice.Hold.MAILING])
        return ready.filter(pk__in=unmailed.values("notice"))


class Notice(models.Model):
    """A letter. Its words are fixed when the act makes it; the PDF and e-mails follow later."""

    class Hold(models.TextChoices):
        MAILING = "mailing", "Signed. It takes effect when its mailing is recorded"
        UNENTERED = "unentered", "Waits for the clerk to confirm that no paper is unentered"
        TIMERS = "timers", "Waits until the date and the record are confirmed"

    uuid = models.UUIDField(default=uuid4, unique=True)
    case = models.ForeignKey(Case, models.PROTECT, related_name="notices")
    kind = models.CharField(max_length=40)
    title = models.CharField(max_length=200)
    summary = models.TextField(help_text="The gist, for the e-mail that carries the letter.")
    dated = models.DateField()
    html = models.TextField()
    pdf = models.FileField(upload_to="letters/%Y", blank=True, db_index=True)
    decision = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="notices")
    hold = models.CharField(max_length=20, choices=Hold, blank=True, db_index=True)
    canceled_on = models.DateField(null=True, blank=True)

    objects = Notices.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, dated {short_date(self.dated)}"

    def get_absolute_url(self) -> str:
        return reverse("letter", args=[self.case.uuid, self.uuid])

    @property
    def file_name(self) -> str:
        return f"{self.case.number}-{self.kind.replace('_', '-')}-{self.dated}.pdf"


class Emails(models.QuerySet["Email"]):
    def failed(self) -> Self:
        return self.filter(sent_at=None, dismissed_at=None).exclude(error="")

    def stuck(self) -> Self:
        """Long unsent with no error to show: no sweep reaches it, or its sender keeps dying."""
        waiting = self.filter(sent_at=None, dismissed_at=None, error="")
        return waiting.filter(queued_at__lt=timezone.now() - STUCK_AFTER)


class Email(models.Model):
    """One message in the outbox. A repeat after a crash carries the same Message-ID."""

    uuid = models.UUIDField(default=uuid4, unique=True)
    to = models.EmailField()
    subject = models.CharField(max_length=250)
    body = models.TextField()
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="emails")
    notice = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="emails")
    queued_at = models.DateTimeField(default=timezone.now)
    try_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    claimed_at = models.DateTimeField(null=True, blank=True, help_text="When a sender took it.")
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    sent_at = models.DateTimeField(null=True, blank=True, db_index=True)
    dismissed_at = models.DateTimeField(null=True, blank=True)

    objects = Emails.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.subject} (to {self.to})"


class Deliveries(models.QuerySet["Delivery"]):
    def certified(self) -> Self:
        return self.filter(method=Delivery.Method.CERTIFIED_MAIL, notice__canceled_on=None)

    def on(self, case: Case) -> Self:
        return self.filter(notice__case=case).select_related("notice")

    def unmailed(self) -> Self:
        return self.filter(served_on=None)

    def mailed(self) -> Self:
        return self.exclude(served_on=None)

    def in_the_mail(self) -> Self:
        return self.mailed().filter(delivered_on=None, returned_on=None)

    def come_back(self) -> Self:
        """Returned, and staff have not yet said what follows."""
        return self.filter(COME_BACK)


class Delivery(models.Model):
    """How and when one person was served with a notice."""

    class Method(models.TextChoices):
        PORTAL = "portal", "Portal and e-mail"
        EMAIL = "email", "E-mail"
        MAIL = "mail", "Mail"
        CERTIFIED_MAIL = "certified_mail", "Certified mail"
        HAND = "hand", "By hand"

    ELECTRONIC = (Method.PORTAL, Method.EMAIL)

    notice = models.ForeignKey(Notice, models.PROTECT, related_name="deliveries")
    name = models.CharField(max_length=254)
    address = models.TextField(help_text="Postal or e-mail, by the method.")
    method = models.CharField(max_length=20, choices=Method)
    served_on = models.DateField(null=True, blank=True, db_index=True)
    email = models.OneToOneField(Email, models.PROTECT, null=True, related_name="delivery")
    # The rest are for certified mail, where `served_on` is the day that it was mailed.
    number = models.CharField(max_length=22, blank=True)
    delivered_on = models.DateField(null=True, blank=True)
    returned_on = models.DateField(null=True, blank=True)
    followed_up_on = models.DateField(null=True, blank=True, help_text="After it was returned.")
    repeats = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="repeated", help_text="The first attempt."
    )

    objects = Deliveries.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["notice"], condition=COME_BACK, name="delivery_come_back")]

    def __str__(self) -> str:
        return f"{self.name}: {self.get_method_display()}"

    @property
    def is_certified(self) -> bool:
        return self.method == self.Method.CERTIFIED_MAIL

    @property
    def printed_number(self) -> str:
        return certified_mail.in_groups(self.number)
