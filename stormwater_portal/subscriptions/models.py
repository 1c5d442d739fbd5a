from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from casework.cases.models import Case
from casework.people.models import User, new_token


class Feed(models.Model):
    """A private calendar. A calendar program cannot sign in, so the address is the secret."""

    user = models.OneToOneField(User, models.CASCADE, related_name="feed")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    every_deadline = models.BooleanField(default=False, help_text="Those of others too.")

    def __str__(self) -> str:
        return f"Calendar of {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("calendar_feed", args=[self.token])

    @property
    def link(self) -> str:
        return settings.SITE_URL + self.get_absolute_url()

    @property
    def webcal_link(self) -> str:
        """The same address, in the form that makes a calendar program subscribe to it."""
        return "webcal://" + self.link.partition("://")[2]


class Digest(models.Model):
    """Someone's wish for one e-mail a morning."""

    user = models.OneToOneField(User, models.CASCADE, related_name="digest")
    sent_on = models.DateField(null=True)

    def __str__(self) -> str:
        return f"Digest for {self.user}"


class News(models.Model):
    """An e-mail that waits for the next digest."""

    digest = models.ForeignKey(Digest, models.CASCADE, related_name="news")
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    subject = models.TextField()
    text = models.TextField()
    came_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "news"

    def __str__(self) -> str:
        return self.subject
