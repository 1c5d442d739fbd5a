"""A meeting, its agenda, and the record of each item."""

from __future__ import annotations

from collections import Counter
from datetime import date, datetime
from functools import cached_property
from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from casework.cases.models import Case
from casework.documents.models import Document
from casework.hearings.figures import Figures
from casework.hearings.matters import Brief, Matter, matter_of
from casework.hearings.models.boards import Board, Member, Office
from casework.notices.models import Notice
from casework.town.law import current_law
from standards import hearings
from standards.money import from_cents
from standards.wording import long_date

NOTICE = "hearing_notice"


def in_words(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), r"l, F j, Y, \a\t g:i a")


class Meetings(models.QuerySet["Meeting"]):
    def standing(self) -> Self:
        return self.filter(canceled_on=None)

    def coming(self) -> Self:
        """A meeting stays here until the end of its day."""
        return self.filter(starts_at__date__gte=timezone.localdate())


class Meeting(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True)
    board = models.ForeignKey(Board, models.PROTECT, related_name="meetings")
    starts_at = models.DateTimeField(db_index=True)
    place = models.CharField(max_length=200)
    canceled_on = models.DateField(null=True, blank=True)
    posted_at = models.DateTimeField(null=True, blank=True, help_text="Of the present agenda.")
    posted_where = models.CharField(max_length=300, blank=True)
    packets_sent_on = models.DateField(null=True, blank=True)

    objects = Meetings.as_manager()

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return f"{self.board}, {self.when}"

    def get_absolute_url(self) -> str:
        return reverse("meeting", args=[self.uuid])

    @property
    def clerks_url(self) -> str:
        return reverse("meeting_desk", args=[self.uuid])

    @property
    def day(self) -> date:
        return timezone.localdate(self.starts_at)

    @property
    def when(self) -> str:
        return in_words(self.starts_at)

    @property
    def has_come(self) -> bool:
        return self.day <= timezone.localdate()

    @property
    def post_by(self) -> datetime:
        return hearings.public_notice_by(self.starts_at, current_law().appeals.public_notice_hours)

    def agenda(self) -> list[Item]:
        return list(self.items.listed().select_related("case"))

    def hearings(self) -> list[Item]:
        """The matters that the board has yet to hear or decide at this meeting."""
        return [item for item in self.agenda() if item.case and item.is_live]


class Items(models.QuerySet["Item"]):
    def listed(self) -> Self:
        return self.filter(removed_on=None)

    def open(self) -> Self:
        return self.filter(removed_on=None, continued_to=None, filed_on=None)


class Item(models.Model):
    """A line of an agenda: the hearing of a case at one meeting, or other business."""

    uuid = models.UUIDField(default=uuid4, unique=True)
    meeting = models.ForeignKey(Meeting, models.PROTECT, related_name="items")
    position = models.PositiveSmallIntegerField()
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="hearings")
    business = models.CharField(max_length=300, blank=True)
    removed_on = models.DateField(null=True, blank=True)
    announced = models.BooleanField(
        default=False, help_text="Its date was set at the last hearing."
    )
    noticed_on = models.DateField(null=True, blank=True, help_text="Of the present time and place.")
    parties_told = models.BooleanField(default=False, help_text="Of any time and place.")
    board_seats = models.PositiveSmallIntegerField(default=0, help_text="When the roll was called.")
    discussion = models.TextField(blank=True)
    continued_to = models.ForeignKey(Meeting, models.PROTECT, null=True, related_name="+")
    continued_because = models.CharField(max_length=300, blank=True, help_text="If not by a vote.")
    filed_on = models.DateField(null=True, blank=True)
    decision_html = models.TextField(blank=True, help_text="As it read when it was filed.")

    objects = Items.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["case"],
                condition=models.Q(removed_on=None, continued_to=None, filed_on=None),
                name="one_open_hearing",
            )
        ]

    def __str__(self) -> str:
        return f"{self.case.number}: {self.brief.subject}" if self.case else self.business

    def get_absolute_url(self) -> str:
        return reverse("hearing", args=[self.uuid])

    @cached_property
    def matter(self) -> Matter:
        assert self.case, "Other business has no case."
        return matter_of(self.case.reread())

    @cached_property
    def brief(self) -> Brief:
        return self.matter.brief()

    @property
    def is_open(self) -> bool:
        return not (self.removed_on or self.continued_to_id or self.filed_on)

    @property
    def is_live(self) -> bool:
        return self.is_open and (self.case is None or self.matter.is_pending)

    @property
    def is_withdrawn(self) -> bool:
        """The case ended without the board."""
        return self.is_open and not self.is_live

    @property
    def ruling(self) -> Motion | None:
        """The motion that decided the matter."""
        return next((m for m in self.motions.all() if m.carried and m.remedy), None)

    @property
    def was_taken_up(self) -> bool:
        rows = (self.seats, self.exhibits, self.comments)
        return bool(self.discussion) or any(each.exists() for each in rows)

    @property
    def has_record(self) -> bool:
        return bool(self.continued_to_id) or self.was_taken_up

    @property
    def sitting(self) -> list[Seat]:
        return [seat for seat in self.seats.all() if seat.presence == Seat.Presence.PRESENT]

    @property
    def quorum(self) -> int:
        return hearings.majority_of(self.board_seats)

    @property
    def has_quorum(self) -> bool:
        return hearings.has_quorum(len(self.sitting), self.board_seats)

    @property
    def status(self) -> str:
        """Fit for the public: a result is given only once it is filed."""
        if self.removed_on:
            return "Meeting canceled" if self.meeting.canceled_on else "Taken off the agenda"
        if self.continued_to:
            return f"Continued to {long_date(self.continued_to.day)}"
        if self.is_withdrawn:
            return self.matter.case.state_label
        if ruling := self.ruling:
            return ruling.result if self.filed_on else "Awaiting the written decision"
        day, today = self.meeting.day, timezone.localdate()
        has_begun = day < today or (day == today and self.seats.exists())
        return "Not yet decided" if has_begun else "To be heard"

    @property
    def notice(self) -> Notice | None:
        """The letter that gives the parties the present time and place."""
        if not (self.case and self.noticed_on):
            return None
        return self.case.notices.filter(kind=NOTICE, dated=self.noticed_on).last()

    @property
    def notice_sent_on(self) -> date | None:
        """The day that the last party was sent it. A paper copy counts from its mailing."""
        notice = self.notice
        days = [each.served_on for each in notice.deliveries.all()] if notice else []
        return max(filter(None, days), default=self.noticed_on) if all(days) else None

    def appearances(self) -> list[tuple[str, list[str]]]:
        """Each newspaper that gave notice of this date, with the days on which it did."""
        days: dict[str, list[str]] = {}
        for each in self.publications.all():
            if not each.outdated:
                days.setdefault(each.newspaper, []).append(long_date(each.published_on))
        return list(days.items())

    def dates(self) -> Items:
        """Every meeting at which this case is or was on the agenda."""
        listed = Item.objects.listed().filter(case=self.case).select_related("meeting")
        return listed.order_by("meeting__starts_at")


class Publication(models.Model):
    """One insertion of the notice in the newspaper."""

    meeting = models.ForeignKey(Meeting, models.PROTECT, related_name="publications")
    items = models.ManyToManyField(Item, related_name="publications")
    published_on = models.DateField()
    newspaper = models.CharField(max_length=100)
    outdated = models.BooleanField(default=False, help_text="The meeting has since been moved.")

    class Meta:
        ordering = ["published_on", "pk"]

    def __str__(self) -> str:
        return f"{self.newspaper}, {long_date(self.published_on)}"


class Seat(models.Model):
    """One line of an item's roll call. It keeps the name and office as they were that day."""

    class Presence(models.TextChoices):
        PRESENT = "present"
        ABSENT = "absent"
        RECUSED = "recused"

    item = models.ForeignKey(Item, models.CASCADE, related_name="seats")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    name = models.CharField(max_length=150)
    office = models.CharField(max_length=20, choices=Office)
    presence = models.CharField(max_length=20, choices=Presence)
    in_place_of = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["item", "member"], name="one_seat_each")]

    def __str__(self) -> str:
        if self.in_place_of:
            return f"{self.name} (alternate, for {self.in_place_of})"
        return f"{self.name} (chair)" if self.office == Office.CHAIR else self.name


class Exhibit(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="exhibits")
    number = models.PositiveSmallIntegerField(help_text="Runs on through a continued hearing.")
    description = models.CharField(max_length=200)
    offered_by = models.CharField(max_length=150)
    document = models.ForeignKey(Document, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Exhibit {self.number}: {self.description}, offered by {self.offered_by}"


class Comment(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="comments")
    speaker = models.CharField(max_length=150)
    said = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.said}"


class Motion(models.Model):
    """With no mover, it is the chair's declaration of what stands because no motion carried."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="motions")
    text = models.TextField()
    remedy = models.CharField(max_length=40, blank=True, help_text="The key of a `Remedy`.")
    result = models.CharField(max_length=200, blank=True)
    terms = models.TextField(blank=True)
    findings = models.JSONField(default=list, help_text="Each has a `section` and a `text`.")
    reasons = models.TextField(blank=True)
    amount_cents = models.BigIntegerField(null=True, blank=True)
    due_on = models.DateField(null=True, blank=True)
    figures_in_words = models.TextField(blank=True)
    continues_to = models.ForeignKey(Meeting, models.PROTECT, null=True, related_name="+")
    mover = models.CharField(max_length=150, blank=True)
    seconder = models.CharField(max_length=150, blank=True)
    carried = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if not self.mover:
            return f"No motion having carried, the chair declared the result: {self.result}."
        seconded = f", seconded by {self.seconder}" if self.seconder else ""
        return f"Motion by {self.mover}{seconded}: {self.text.rstrip('.')}. {self.tally}."

    @property
    def figures(self) -> Figures:
        cents = self.amount_cents
        return Figures(None if cents is None else from_cents(cents), self.due_on)

    @property
    def tally(self) -> str:
        if not self.seconder:
            return "It died for want of a second"
        count = Counter(vote.choice for vote in self.votes.all())
        abstained = count[Vote.Choice.ABSTAINED]
        aside = f", with {abstained} abstaining" if abstained else ""
        outcome = "Carried" if self.carried else "Failed"
        return f"{outcome}, {count[Vote.Choice.YES]} to {count[Vote.Choice.NO]}{aside}"

    def roll(self) -> list[tuple[Seat, str]]:
        """Each member's vote, absence or abstention."""
        cast = {vote.seat_id: vote.get_choice_display() for vote in self.votes.all()}
        seats = self.item.seats.all() if cast else ()
        return [(seat, cast.get(seat.pk, seat.get_presence_display())) for seat in seats]


class Vote(models.Model):
    class Choice(models.TextChoices):
        YES = "yes"
        NO = "no"
        ABSTAINED = "abstained"
        ABSENT = "absent"

    motion = models.ForeignKey(Motion, models.CASCADE, related_name="votes")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    choice = models.CharField(max_length=20, choices=Choice)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["motion", "seat"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"{self.seat}: {self.choice}"
