from __future__ import annotations

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from casework.cases.models import Party
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.notices.models import Notice
from idde.discharges.models import Discharge
from standards.wording import in_a_row, in_a_sentence, written_date


class Forgone(models.TextChoices):
    """What a compensatory action can take the place of."""

    FINE = "fine", "A money penalty"
    LAWSUIT = "lawsuit", "A civil lawsuit"
    PROSECUTION = "prosecution"


class Compensations(models.QuerySet["Compensation"]):
    def owed(self) -> Self:
        return self.filter(outcome="")

    def in_lieu_of(self, remedy: Forgone) -> list[Compensation]:
        """Those that the present party owes or has done, in that remedy's place."""
        holding = self.filter(outcome__in=["", Compensation.Outcome.DONE], party__until=None)
        return [action for action in holding if remedy in action.forgone]


class Compensation(models.Model):
    """An alternative compensatory action, imposed in lieu of another remedy (§ 266-30D)."""

    class Outcome(models.TextChoices):
        DONE = "done"
        FAILED = "failed", "Not done"
        WITHDRAWN = "withdrawn"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="compensations")
    party = models.ForeignKey(Party, models.PROTECT, related_name="+")
    imposed_on = models.DateField()
    task = models.CharField(max_length=150)
    terms = models.TextField(help_text="How much, where, and how it is to be shown.")
    forgone = models.JSONField(default=list, help_text="Values of `Forgone`.")
    also_forgone = models.CharField(max_length=200, blank=True)
    deadline = models.ForeignKey(Deadline, models.PROTECT, related_name="+")
    letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    ended_on = models.DateField(null=True, blank=True)
    remarks = models.TextField(blank=True)
    outcome_letter = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    documents = models.ManyToManyField(Document, related_name="+")

    objects = Compensations.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"“{self.task},” imposed on {written_date(self.imposed_on)}"

    @property
    def in_lieu_of(self) -> str:
        named = [Forgone(remedy).label.lower() for remedy in self.forgone]
        return in_a_row(filter(None, [*named, self.also_forgone]), "or")


class Proceeding(models.TextChoices):
    """Each value names its section in the profile."""

    INJUNCTION = "injunction", "An injunction"
    NUISANCE = "nuisance", "A civil action to abate a nuisance"
    PROSECUTION = "prosecution"

    def cited(self, discharge: Discharge) -> str:
        return f"{self.label} ({getattr(discharge.law.discharge.sections, self.value)})"


class Referrals(models.QuerySet["Referral"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def pending(self) -> Self:
        ends = Development.objects.filter(struck_on=None, kind__in=Development.FINAL)
        return self.standing().exclude(pk__in=ends.values("referral"))


class Referral(models.Model):
    """A request to the Town's attorney (§§ 266-31 to 266-33). Only staff ever see it."""

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="attorney_referrals")
    referred_on = models.DateField()
    officer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    proceedings = models.JSONField(help_text="Values of `Proceeding`.")
    terms = models.TextField(help_text="What is asked for, and why.")
    html = models.TextField(help_text="Its letter, which is no notice: no party is served with it.")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = Referrals.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Referral of {written_date(self.referred_on)}, for {self.sought}"

    def get_absolute_url(self) -> str:
        return reverse("referral_letter", args=[self.discharge.uuid, self.pk])

    @property
    def sought(self) -> str:
        cited = (Proceeding(each).cited(self.discharge) for each in self.proceedings)
        return in_a_row(map(in_a_sentence, cited))

    @property
    def result(self) -> Development | None:
        ends = (d for d in self.developments.all() if d.kind in d.FINAL and not d.struck_on)
        return next(ends, None)


class Development(models.Model):
    """What came of a referral, a step at a time."""

    class Kind(models.TextChoices):
        FILED = "filed", "Filed in court"
        PRELIMINARY = "preliminary", "Preliminary injunction"
        INJUNCTION = "injunction", "Permanent injunction"
        JUDGMENT = "judgment", "Judgment or conviction"
        SETTLED = "settled"
        DISMISSED = "dismissed", "Dismissed or acquitted"
        DECLINED = "declined", "Declined by the attorney"
        WITHDRAWN = "withdrawn"

    FINAL = frozenset(Kind) - {Kind.FILED, Kind.PRELIMINARY}

    referral = models.ForeignKey(Referral, models.PROTECT, related_name="developments")
    kind = models.CharField(max_length=20, choices=Kind)
    dated = models.DateField()
    court = models.CharField(max_length=200, blank=True, help_text="With its case number.")
    remarks = models.TextField()
    documents = models.ManyToManyField(Document, related_name="+")
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    class Meta:
        ordering = ["dated", "pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {written_date(self.dated)}"


class MunicipalCitations(models.QuerySet["MunicipalCitation"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def undecided(self) -> Self:
        return self.standing().filter(disposed_on=None)


class MunicipalCitation(models.Model):
    """A ticket written outside the portal. Its forfeiture is paid to the court, not the ledger."""

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="municipal_citations")
    number = models.CharField(max_length=40)
    issued_on = models.DateField()
    issued_by = models.CharField(max_length=150)
    section = models.CharField(max_length=60)
    court_on = models.DateField(null=True, blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    disposed_on = models.DateField(null=True, blank=True)
    disposition = models.TextField(blank=True)
    struck_on = models.DateField(null=True, blank=True, help_text="It was entered in error.")

    objects = MunicipalCitations.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Citation {self.number}"
