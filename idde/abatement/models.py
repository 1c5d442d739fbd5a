from django.db import models

from idde.discharges.models import Discharge


class Abatement(models.Model):
    """The Town's own work to end a violation (§§ 266-23, 266-30B and 266-32)."""

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="abatements")
    section = models.CharField(max_length=60, help_text="What authorized it.")
    description = models.TextField(help_text="What was done.")
    entered_on = models.DateField()
    finished_on = models.DateField(null=True, blank=True)
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Abatement begun on {self.entered_on:%m/%d/%Y}"
