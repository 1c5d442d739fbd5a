from django.db import models


class Parcel(models.Model):
    """A tax parcel. Its number is text, because leading zeros and letters matter."""

    number = models.CharField(max_length=40, unique=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.number
