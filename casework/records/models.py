from django.db import models
from django.utils import timezone


class Binding(models.Model):
    """A packet or a whole record, from the request for it to its PDF. It can be made again."""

    class State(models.TextChoices):
        WAITING = "waiting"
        AT_WORK = "at_work"
        DONE = "done"
        FAILED = "failed"

    subject = models.CharField(max_length=200, unique=True, help_text="Which packet or record.")
    made_from = models.CharField(max_length=64, help_text="The SHA-256 of the recipe.")
    recipe = models.TextField(help_text="A `Volume` as JSON, until it is bound.")
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    turn = models.PositiveSmallIntegerField(
        default=1, help_text="Counts the tries, so that a worker given up for lost does nothing."
    )
    asked_at = models.DateTimeField(default=timezone.now)
    heard_at = models.DateTimeField(default=timezone.now, help_text="The last sign of life.")
    file = models.FileField(upload_to="packets", blank=True)
    failure = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.subject
