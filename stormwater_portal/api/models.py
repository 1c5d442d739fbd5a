from __future__ import annotations

from typing import Self

from django.db import models
from django.utils import timezone

from casework.people.models import User


class Tokens(models.QuerySet["Token"]):
    def live(self) -> Self:
        return self.filter(revoked_at=None, owner__is_active=True)


class Token(models.Model):
    """Lets a program read as its owner. It has no roles of its own, and its secret is not kept."""

    class Reach(models.TextChoices):
        EVERYTHING = "everything", "All that you can read"
        LAYERS = "layers", "Map layers only"

    owner = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    reach = models.CharField(max_length=20, choices=Reach, default=Reach.EVERYTHING)
    sha256 = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Enough of the secret to recognize it by.")
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    revoked_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = Tokens.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
