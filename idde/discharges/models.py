from __future__ import annotations

from datetime import date
from typing import Self

from django.db import models
from django_fsm import RETURN_VALUE, transition

from casework.cases.investigation import Investigation
from casework.documents.models import Document
from casework.parcels.models import Located
from casework.people.models import User
from standards.profile.discharge import Exemption
from standards.wording import long_date


class Discharge(Investigation, Located):
    """Whatever may break Article II, from the first word of it until it is settled.

    Its party will read `title`, `address` and `nature`, so a reporter's words go in none of them.
    """

    NUMBER_PREFIX = "IDD"
    IS_MAPPED = True
    STRIPS_PHOTOS = True

    class State(models.TextChoices):
        REPORTED = "reported"
        INVESTIGATING = "investigating", "Under investigation"
        CONFIRMED = "confirmed"
        CITED = "cited", "Notice issued"
        ELIMINATED = "eliminated"
        EXEMPT = "exempt"
        UNFOUNDED = "unfounded"
        REFERRED = "referred"
        MERGED = "merged"

    class Source(models.TextChoices):
        REPORT = "report", "A report from the public"
        SCREENING = "screening", "The screening of an outfall"
        FACILITY = "facility", "The inspection of a facility"
        SPILL = "spill", "A spill"
        STAFF = "staff", "Staff saw it"

    class Finding(models.TextChoices):
        DISCHARGE = "discharge", "Illegal discharge"
        CONNECTION = "connection", "Illicit connection"
        WATERCOURSE = "watercourse", "Obstructed watercourse"
        REQUIREMENT = "requirement", "Failure to meet another requirement"

    UNCONFIRMED = (State.REPORTED, State.INVESTIGATING)
    OPEN = (*UNCONFIRMED, State.CONFIRMED, State.CITED)
    OUTCOMES = (State.ELIMINATED, State.EXEMPT, State.UNFOUNDED, State.REFERRED)

    source = models.CharField(max_length=20, choices=Source)
    learned_on = models.DateField(help_text="`filed_on`, but for other reports and merged cases.")
    finding = models.CharField(max_length=20, choices=Finding, blank=True)
    section = models.CharField(max_length=60, blank=True, help_text="The one that was broken.")
    nature = models.TextField(blank=True, help_text="What staff found.")
    connected_in = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The year.")
    untraced_because = models.TextField(blank=True, help_text="Why no party can be named.")
    confirmed_on = models.DateField(null=True, blank=True)
    cited_on = models.DateField(null=True, blank=True, help_text="The date of its first notice.")
    eliminated_on = models.DateField(null=True, blank=True)
    closed_on = models.DateField(null=True, blank=True, db_index=True)
    closed_because = models.TextField(blank=True)
    exemption_key = models.CharField(max_length=60, blank=True, help_text="In the profile.")
    exemption_shown = models.TextField(blank=True, help_text="How its condition was met.")
    referred_to = models.CharField(max_length=200, blank=True)
    state_told_on = models.DateField(null=True, blank=True, help_text="Of a slow removal.")
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="duplicates")

    @classmethod
    def about(cls, user: User) -> models.QuerySet[Self]:
        """Nor the reports that were merged into one."""
        own, every = super().about(user), cls._base_manager
        merged = every.filter(merged_into__account=user).order_by().values("pk")
        return every.filter(pk__in=merged.union(own.order_by().values("pk")))

    @property
    def law_adopted_on(self) -> date:
        return self.law.discharge.adopted_on

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def is_enforceable(self) -> bool:
        """Staff have found a violation, and know who answers for it."""
        return self.is_open and self.confirmed_on is not None and self.has_addressee

    @property
    def exemption(self) -> Exemption | None:
        return self.law.discharge.exemptions.get(self.exemption_key)

    @transition("state", source=State.REPORTED, target=State.INVESTIGATING)
    def investigate(self) -> None:
        pass

    @transition("state", source=OPEN, target=RETURN_VALUE(State.CONFIRMED, State.CITED))
    def confirm(self, on: date) -> str:
        self.confirmed_on = on
        return self._state_while_open()

    @transition("state", source=State.CONFIRMED, target=State.INVESTIGATING)
    def unconfirm(self) -> None:
        self.finding = self.section = self.nature = ""
        self.confirmed_on = self.connected_in = None

    @transition("state", source=(State.CONFIRMED, State.CITED), target=State.CITED)
    def cite(self, on: date) -> None:
        self.cited_on = self.cited_on or on

    @transition("state", source=State.CITED, target=State.CONFIRMED)
    def uncite(self) -> None:
        """No notice stands: each was taken back or reversed."""
        self.cited_on = None

    @transition("state", source=OPEN, target=RETURN_VALUE(*OUTCOMES))
    def close(self, outcome: str, on: date, reason: str) -> str:
        self.closed_on, self.closed_because = on, reason
        return outcome

    @transition("state", source=UNCONFIRMED, target=State.MERGED)
    def merge(self, into: Discharge, on: date) -> None:
        self.merged_into, self.closed_on = into, on

    @transition("state", source=(*OUTCOMES, State.MERGED), target=RETURN_VALUE(*OPEN))
    def reopen(self) -> str:
        self.closed_on, self.closed_because = None, ""
        self.eliminated_on = self.merged_into = None
        self.exemption_key = self.exemption_shown = self.referred_to = ""
        return self._state_while_open()

    def _state_while_open(self) -> str:
        if self.cited_on:
            return self.State.CITED
        return self.State.CONFIRMED if self.confirmed_on else self.State.INVESTIGATING


class Observations(models.QuerySet["Observation"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)


class Observation(Located):
    """One entry in the log of an investigation. It is for staff until it is put on the record."""

    class Kind(models.TextChoices):
        SIGHTING = "sighting", "First sighting"
        TRACE = "trace", "Tracing"
        VISIT = "visit"
        SAMPLE = "sample"
        PHOTOS = "photos"

    class Method(models.TextChoices):
        MANHOLE = "manhole", "Opened a manhole or inlet"
        WALK = "walk", "Walked the ditch or stream"
        DYE = "dye", "Dye test"
        SMOKE = "smoke", "Smoke test"
        CAMERA = "camera", "Camera in the pipe"
        DAM = "dam", "Sandbag or dam, to catch an occasional flow"
        RECORDS = "records", "Plans and records"
        OTHER = "other", "Another method"

    class Result(models.TextChoices):
        PRESENT = "present", "Signs of it here: the source is farther up"
        ABSENT = "absent", "No sign of it here"
        SOURCE = "source", "This is the source"

    class Entry(models.TextChoices):
        PUBLIC_WAY = "public_way", "Stayed on a public way or easement"
        CONSENT = "consent", "Entered with consent"
        WARRANT = "warrant", "Entered under a warrant"
        EMERGENCY = "emergency", "Entered in an emergency"

    discharge = models.ForeignKey(Discharge, models.PROTECT, related_name="observations")
    kind = models.CharField(max_length=10, choices=Kind)
    observed_on = models.DateField()
    observer = models.CharField(max_length=150)
    where = models.CharField(max_length=200)
    notes = models.TextField(blank=True)
    method = models.CharField(max_length=10, choices=Method, blank=True)
    result = models.CharField(max_length=10, choices=Result, blank=True)
    entry = models.CharField(max_length=10, choices=Entry, blank=True)
    authority = models.CharField(max_length=300, blank=True, help_text="For entering.")
    laboratory = models.CharField(max_length=200, blank=True)
    readings = models.JSONField(default=dict, help_text="As written, by the profile's keys.")
    documents = models.ManyToManyField(Document, related_name="+")
    staff_only = models.BooleanField(default=True)
    struck_on = models.DateField(null=True, blank=True)

    objects = Observations.as_manager()

    class Meta:
        ordering = ["observed_on", "pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {long_date(self.observed_on)}: {self.where}"
