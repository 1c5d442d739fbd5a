from __future__ import annotations

from datetime import date
from fractions import Fraction
from typing import Self

from django.db import models
from django.utils import timezone

from casework.cases.models import Case, ContactDetails, Party
from casework.cases.succession import Successor
from casework.notices.models import Notice
from casework.parcels.fields import SearchText
from casework.parcels.models import Parcel
from casework.people.models import User


class Entry(models.Model):
    """Something that staff entered about land. A mistake is struck, and stays on the page."""

    entered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    entered_on = models.DateField(default=timezone.localdate)
    struck_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    struck_on = models.DateField(null=True, blank=True)
    struck_because = models.CharField(max_length=300, blank=True)

    class Meta:
        abstract = True

    def strike(self, user: User, on: date, reason: str) -> None:
        self.struck_by, self.struck_on, self.struck_because = user, on, reason
        self.save()


class Renumbering(Entry):
    """A split or a merge. A parent that keeps its number is among the successors too."""

    on = models.DateField()
    instrument = models.CharField(max_length=200, help_text="The plat, survey map or deed.")
    summary = models.TextField()
    parents = models.ManyToManyField(Parcel, related_name="parent_in")
    successors = models.ManyToManyField(Parcel, related_name="successor_in")
    outlots = models.ManyToManyField(Parcel, related_name="outlot_in")
    introduced = models.ManyToManyField(
        Parcel, related_name="+", help_text="The successors that were not on record before."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary


class Passage(models.Model):
    """One case's move to new parcels, with what it takes to move it back."""

    renumbering = models.ForeignKey(Renumbering, models.PROTECT, related_name="passages")
    case = models.ForeignKey(Case, models.PROTECT, related_name="passages")
    parcels = models.ManyToManyField(Parcel, related_name="passages", help_text="Those it was on.")
    before = models.JSONField(help_text="Its parcel numbers, each with any share stored for it.")
    after = models.JSONField()
    position = models.PositiveIntegerField(help_text="Of its entry in the case's history.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.case_id} in {self.renumbering_id}"


class Ownerships(models.QuerySet["Ownership"]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)

    def current(self) -> Self:
        return self.standing().filter(until=None)

    def on(self, day: date) -> Self:
        """The day of a sale belongs to the buyer."""
        return self.standing().exclude(since__gt=day).exclude(until__lte=day)


class Ownership(ContactDetails, Entry):
    """An owner of record, for the time that they held one parcel."""

    parcel = models.ForeignKey(Parcel, models.PROTECT, related_name="owners")
    takes_email = models.BooleanField(default=False)
    since = models.DateField(null=True, blank=True, help_text="Not always known of the first.")
    until = models.DateField(null=True, blank=True)
    deed = models.CharField("deed number", max_length=40, blank=True)
    place = models.PositiveIntegerField(
        default=1, help_text="In the chain of title. A correction takes the place of its mistake."
    )
    carried_by = models.ForeignKey(Renumbering, models.PROTECT, null=True, related_name="owners")
    from_file = models.CharField(max_length=200, blank=True, help_text="If it was imported.")
    search_text = SearchText(of=("name", "organization", "address"))
    # What followed from it, so that a mistake can be followed too.
    installed = models.ManyToManyField(Party, related_name="+")
    displaced = models.ManyToManyField(Party, related_name="+")
    notices = models.ManyToManyField(Notice, related_name="+")

    objects = Ownerships.as_manager()

    class Meta:
        ordering = ["place", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["parcel"],
                condition=models.Q(until=None, struck_on=None),
                name="one_owner_of_record",
            )
        ]

    def __str__(self) -> str:
        return self.full_name

    @property
    def as_successor(self) -> Successor:
        return Successor(takes_email=self.takes_email, **self.details())

    def is_named(self, other: Ownership | Successor) -> bool:
        mine, theirs = (f"{o.name} {o.organization}".casefold().split() for o in (self, other))
        return mine == theirs


class Share(models.Model):
    """A parcel's part of what the Town spends on a case (§ 266-11B(8))."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="shares")
    parcel = models.ForeignKey(Parcel, models.PROTECT, related_name="shares")
    ratio = models.TextField(help_text="Such as 1/30. Splits of splits outgrow an integer column.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "parcel"], name="one_share")]

    def __str__(self) -> str:
        return self.ratio

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.ratio)
