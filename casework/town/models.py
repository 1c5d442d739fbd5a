"""What the profile seeds and the Town then edits on its own pages."""

from __future__ import annotations

import hashlib
from datetime import date
from functools import cache
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from casework.remembering import remembered
from casework.town.law import current_law
from standards import profile
from standards.calendar import Holiday, OfficeRules, Period, Unit
from standards.money import from_cents, to_cents
from standards.site import Activity


class StoredProfile(models.Model):
    """The text of each profile that a case was ever filed under."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    source = models.TextField()

    def __str__(self) -> str:
        return self.sha256[:12]

    @staticmethod
    @cache
    def key_of(source: str) -> str:
        return hashlib.sha256(source.encode()).hexdigest()

    @classmethod
    def current(cls) -> StoredProfile:
        source = settings.PROFILE_SOURCE
        return cls.objects.get_or_create(sha256=cls.key_of(source), defaults={"source": source})[0]


class Town(models.Model):
    """The one row of letterhead and other single settings."""

    municipality = models.TextField(blank=True, help_text="Whose records these are.")
    department = models.CharField(max_length=150)
    address = models.TextField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    email = models.EmailField(blank=True)
    logo = models.TextField(blank=True, help_text="A data URI, so that each letter holds its own.")
    payment_instructions = models.TextField(blank=True)
    payment_url = models.URLField(blank=True, max_length=500)
    wetland_notice = models.TextField(blank=True)
    appeal_count = models.PositiveSmallIntegerField()
    appeal_unit = models.CharField(max_length=20)
    rainfall = models.JSONField(null=True, blank=True, help_text="Null while the profile's stands.")
    storm_years = models.JSONField(default=list, help_text="The storms that `rainfall` is for.")
    owner_inspection_months = models.PositiveSmallIntegerField(null=True, blank=True)
    town_inspection_months = models.PositiveSmallIntegerField(null=True, blank=True)
    staff_need_two_factor = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.department

    @classmethod
    @remembered
    def get(cls) -> Town:
        return cls.objects.get(pk=1)

    def rainfall_under(self, law: profile.Profile) -> dict[str, Any] | None:
        """The Town's own depths, unless that profile judges other storms than they are for."""
        return self.rainfall if self.storm_years == law.rainfall.years else None

    @property
    def storms(self) -> dict[str, Any]:
        """The design storms in force, in the shape that a plan gives them."""
        seed = current_law().rainfall
        return self.rainfall or {"distribution": seed.distribution, "rain_in": seed.depths_in}

    @property
    def inspection_months(self) -> dict[str, int]:
        """How often a new practice is inspected. The profile's stand until others are set."""
        seed = current_law().maintenance
        names = ("owner_inspection_months", "town_inspection_months")
        return {name: getattr(self, name) or getattr(seed, name) for name in names}

    @property
    def appeal_period(self) -> Period:
        return Period(self.appeal_count, Unit(self.appeal_unit))


class OfficeDays(models.Model):
    """The weekdays and yearly holidays of the office from one date on. The first has no date."""

    effective_on = models.DateField(null=True, unique=True)
    weekdays = models.JSONField(help_text="Monday is 0.")
    holidays = models.JSONField(help_text="Whole rules, so a new profile cannot alter the past.")

    class Meta:
        ordering = [models.F("effective_on").asc(nulls_first=True)]

    def __str__(self) -> str:
        return f"Office days from {self.effective_on or 'the start'}"

    @property
    def rules(self) -> OfficeRules:
        holidays = tuple(Holiday(**rule) for rule in self.holidays)
        return OfficeRules(frozenset(self.weekdays), holidays, self.effective_on or date.min)


class Closure(models.Model):
    """One day on which the office is shut."""

    day = models.DateField(unique=True)
    name = models.CharField(max_length=100)
    planned = models.BooleanField(
        default=True, help_text="On a snow day the office is still customarily open, so it counts."
    )

    class Meta:
        ordering = ["day"]

    def __str__(self) -> str:
        return f"{self.name}, {self.day}"


class FeeSchedule(models.Model):
    """The fees from one date on (§ 266-13). A filing pays those of the day it arrives."""

    effective_on = models.DateField(unique=True)
    resolution = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ["-effective_on"]

    def __str__(self) -> str:
        return f"Fees from {self.effective_on}"

    @classmethod
    def on(cls, day: date) -> FeeSchedule:
        return cls.objects.filter(effective_on__lte=day).first() or cls.objects.earliest(
            "effective_on"
        )

    def add_rate(self, activity: Activity, rate: profile.Rate) -> None:
        self.rates.create(
            activity=activity,
            base_cents=to_cents(rate.base),
            per_disturbed_acre_cents=to_cents(rate.per_disturbed_acre),
            per_impervious_sf=rate.per_impervious_sf,
            per_redeveloped_sf=rate.per_redeveloped_sf,
        )

    def rate_for(self, activity: Activity) -> profile.Rate:
        row = self.rates.filter(activity=activity).first()
        return row.rate if row else profile.Rate(base=from_cents(0))


class FeeRate(models.Model):
    schedule = models.ForeignKey(FeeSchedule, models.CASCADE, related_name="rates")
    activity = models.CharField(max_length=30)
    base_cents = models.PositiveBigIntegerField()
    per_disturbed_acre_cents = models.PositiveBigIntegerField(default=0)
    # A rate per square foot is often a fraction of a cent.
    per_impervious_sf = models.DecimalField(max_digits=8, decimal_places=4, default=0)
    per_redeveloped_sf = models.DecimalField(max_digits=8, decimal_places=4, null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["schedule", "activity"], name="one_rate_per_activity")
        ]

    def __str__(self) -> str:
        return f"{self.schedule}: {self.activity}"

    @property
    def rate(self) -> profile.Rate:
        return profile.Rate(
            base=from_cents(self.base_cents),
            per_disturbed_acre=from_cents(self.per_disturbed_acre_cents),
            per_impervious_sf=self.per_impervious_sf,
            per_redeveloped_sf=self.per_redeveloped_sf,
        )


class Topic(models.TextChoices):
    CALENDAR = "calendar", "Office days and closures"
    FEES = "fees", "Fee schedule"
    LETTERHEAD = "letterhead", "Letterhead"
    PAYMENT = "payment", "How to pay"
    APPEALS = "appeals", "Time to appeal"
    WETLAND_NOTICE = "wetland_notice", "Wetland notice"
    RAINFALL = "rainfall", "Design storms"
    INSPECTIONS = "inspections", "Inspection intervals"
    PEOPLE = "people", "Staff and roles"


class SettingsChange(models.Model):
    """Who changed or confirmed what. A topic is a placeholder until an entry confirms it."""

    topic = models.CharField(max_length=30, choices=Topic)
    summary = models.TextField()
    confirms = models.BooleanField(default=True, help_text="It settles what is in force today.")
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Null for a command on the server.",
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary

    @classmethod
    def unconfirmed(cls) -> list[Topic]:
        settled = {*cls.objects.filter(confirms=True).values_list("topic", flat=True), Topic.PEOPLE}
        return [topic for topic in Topic if topic not in settled]
