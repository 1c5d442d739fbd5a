from __future__ import annotations

from datetime import date, timedelta
from fractions import Fraction
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models.functions import Coalesce, NullIf, Upper
from django.urls import reverse
from django.utils import timezone

from casework.documents.models import Upload
from casework.fields import in_acres
from casework.parcels.models import Located
from casework.people.models import User
from casework.town.law import current_law, law_as_kept
from casework.town.models import StoredProfile
from idde.discharges import samples
from idde.discharges.models import Discharge
from idde.outfalls.indicators import DAMAGE, INDICATORS
from standards import screening
from standards.profile.discharge import ScreeningTable
from standards.wording import long_date

# How far ahead the list of those due looks, so that a dry spell can be used when it comes.
DUE_SOON = timedelta(days=90)
RATINGS = [(rating.value, rating.title()) for rating in screening.Rating]


class Outfalls(models.QuerySet["Outfall"]):
    def in_use(self) -> Self:
        return self.filter(retired_on=None)

    def with_screenings(self) -> Self:
        """Adds what its screenings say of each."""
        own = Screening.objects.standing().filter(outfall=models.OuterRef("pk"))
        return self.annotate(
            last_dry_on=models.Subquery(own.filter(was_dry=True).values("screened_on")[:1]),
            last_rating=Coalesce(
                models.Subquery(own.values("rating")[:1]), NullIf("rated_before", models.Value(""))
            ),
            last_indicators=models.Subquery(own.values("indicators")[:1]),
            lead_pk=models.Subquery(own.to_follow_up().values("pk")[:1]),
        )

    def due(self) -> list[Outfall]:
        """The longest due first."""
        horizon = timezone.localdate() + DUE_SOON
        dated = [(outfall.next_due, outfall) for outfall in self.in_use().with_screenings()]
        soon = [(day, outfall) for day, outfall in dated if day and day <= horizon]
        return [outfall for _, outfall in sorted(soon, key=lambda pair: pair[0])]


class Outfall(Located):
    """Where the Town's storm sewer empties. It owns no deadline or letter, so it is not a case."""

    code = models.CharField(max_length=40, help_text="The Town's own ID.")
    location = models.CharField(max_length=150, blank=True)
    diameter_in = models.DecimalField(max_digits=5, decimal_places=2, null=True, blank=True)
    drainage_sf = models.DecimalField(max_digits=14, decimal_places=4, null=True, blank=True)
    industrial = models.BooleanField(default=False)
    receiving_water = models.CharField(max_length=150, blank=True)
    priority = models.BooleanField(default=False)
    priority_reason = models.CharField(max_length=300, blank=True)
    screened_before = models.DateField(
        null=True, blank=True, help_text="Its last screening before the portal kept them."
    )
    rated_before = models.CharField(
        max_length=20, choices=RATINGS, blank=True, help_text="Its rating at that screening."
    )
    listed_on = models.DateField(default=timezone.localdate)
    retired_on = models.DateField(null=True, blank=True)
    retired_because = models.CharField(max_length=300, blank=True)

    objects = Outfalls.as_manager()

    last_dry_on: date | None
    last_rating: str | None
    last_indicators: dict[str, object] | None
    lead_pk: int | None

    class Meta:
        ordering = [Upper("code")]
        constraints = [models.UniqueConstraint(Upper("code"), name="one_outfall_to_an_id")]

    def __str__(self) -> str:
        return f"Outfall {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("outfall", args=[self.pk])

    @property
    def drainage_ac(self) -> Fraction | None:
        return None if self.drainage_sf is None else in_acres(self.drainage_sf)

    @property
    def is_major(self) -> bool:
        return screening.is_major(
            current_law().discharge.screening,
            diameter_in=self.diameter_in,
            drainage_ac=self.drainage_ac,
            industrial=self.industrial,
        )

    @property
    def last_screened(self) -> date | None:
        """In dry weather. The outfall must have been read `with_screenings`."""
        return max(filter(None, (self.last_dry_on, self.screened_before)), default=None)

    @property
    def next_due(self) -> date | None:
        if self.retired_on:
            return None
        rules = current_law().discharge.screening
        years = screening.interval_years(rules, major=self.is_major, priority=self.priority)
        return screening.next_due(years, last_screened=self.last_screened, listed_on=self.listed_on)

    @property
    def needs_repair(self) -> bool:
        return not self.retired_on and DAMAGE in (self.last_indicators or {})

    @property
    def is_overdue(self) -> bool:
        """One that was never screened is due, but has missed no date."""
        return bool(self.last_screened and self.next_due and self.next_due < timezone.localdate())


class Screenings(models.QuerySet["Screening"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def to_follow_up(self) -> Self:
        """Leads with no case, not set aside, and with no dry-weather screening since."""
        day, pk = models.OuterRef("screened_on"), models.OuterRef("pk")
        later = models.Q(screened_on__gt=day) | models.Q(screened_on=day, pk__gt=pk)
        since = Screening.objects.standing().filter(
            later, outfall=models.OuterRef("outfall"), was_dry=True
        )
        waiting = self.standing().filter(is_lead=True, discharge=None, set_aside_on=None)
        return waiting.filter(~models.Exists(since))

    def of(self, discharge: Discharge) -> Self:
        """Its own, and those of the reports that were merged into it."""
        own = models.Q(discharge=discharge) | models.Q(discharge__merged_into=discharge)
        return self.filter(own).select_related("outfall", "profile", "screened_by")


class Screening(models.Model):
    """One visit to an outfall. It is never edited: a mistake is struck and entered again."""

    class Flow(models.TextChoices):
        NONE = "none", "Dry"
        STANDING = "standing", "Standing water"
        TRICKLE = "trickle"
        MODERATE = "moderate"
        SUBSTANTIAL = "substantial"

    key = models.UUIDField(unique=True, help_text="The one-time key of the form that made it.")
    outfall = models.ForeignKey(Outfall, models.PROTECT, related_name="screenings")
    profile = models.ForeignKey(StoredProfile, models.PROTECT, related_name="+")
    screened_on = models.DateField()
    screened_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)
    dry_hours = models.PositiveSmallIntegerField()
    rain_in = models.DecimalField(max_digits=4, decimal_places=2, null=True, blank=True)
    flow = models.CharField(max_length=20, choices=Flow)
    indicators = models.JSONField(default=dict, help_text="The severity and kind of each one seen.")
    readings = models.JSONField(default=dict, help_text="As written, by the profile's keys.")
    obvious = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    photos = models.ManyToManyField(Upload, related_name="screenings")
    was_dry = models.BooleanField(help_text="Only then does it count toward the schedule.")
    rating = models.CharField(max_length=20, choices=RATINGS)
    is_lead = models.BooleanField(help_text="It found something to follow up.")
    set_aside_on = models.DateField(null=True, blank=True)
    set_aside_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    set_aside_because = models.CharField(max_length=300, blank=True)
    discharge = models.ForeignKey(
        Discharge, models.PROTECT, null=True, blank=True, related_name="screenings"
    )
    opened_it = models.BooleanField(default=False, help_text="The discharge was opened from it.")
    struck_on = models.DateField(null=True, blank=True)
    struck_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    struck_because = models.CharField(max_length=300, blank=True)

    objects = Screenings.as_manager()

    class Meta:
        ordering = ["-screened_on", "-pk"]

    def __str__(self) -> str:
        return f"Screening of {self.outfall.code} on {long_date(self.screened_on)}"

    def get_absolute_url(self) -> str:
        return reverse("outfall_screening", args=[self.pk])

    @cached_property
    def rules(self) -> ScreeningTable:
        """Those in force when it was entered, so that its marks never change."""
        return law_as_kept(self.profile.source).discharge.screening

    @property
    def measurements(self) -> list[samples.Measurement]:
        return samples.results(self.readings, self.rules).rows

    @property
    def exceedances(self) -> list[samples.Measurement]:
        return [measurement for measurement in self.measurements if measurement.exceeds]

    @property
    def likely_source(self) -> screening.LikelySource | None:
        return samples.results(self.readings, self.rules).source

    @property
    def signs(self) -> list[tuple[str, str]]:
        """The title of each indicator that was seen, and what was seen of it."""
        found = []
        for key, indicator in INDICATORS.items():
            if seen := self.indicators.get(key):
                words = filter(None, (seen["kind"], indicator.severities[seen["severity"] - 1]))
                grade = f"severity {seen['severity']} of {screening.WORST_SEVERITY}"
                found.append((indicator.title, f"{', '.join(words).capitalize()} ({grade})"))
        return found

    @property
    def found_damage(self) -> bool:
        return DAMAGE in self.indicators

    def points_to_a_discharge(self) -> bool:
        """Whatever the rating: one reading is enough, and damage is no sign of a discharge."""
        signs = [seen["severity"] for key, seen in self.indicators.items() if key != DAMAGE]
        rated = screening.rate(signs, obvious=self.obvious) != screening.Rating.UNLIKELY
        return rated or any(measurement.is_lead for measurement in self.measurements)
