from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils import timezone
from django.utils.formats import time_format
from django_fsm import RETURN_VALUE, transition

from casework.cases.investigation import Investigation
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.parcels.models import Located
from idde.discharges.models import Discharge
from idde.facilities.models import Facility, Strikable
from standards.calendar import months_after
from standards.wording import long_date

# Kinds of deadline.
NOTICE, CONFIRMATION = "spill_notice", "spill_confirmation"


def moment_in_words(day: date, at: time | None) -> str:
    return f"{long_date(day)}, at {time_format(at, 'g:i a')}" if at else long_date(day)


class Spill(Investigation, Located):
    """A known or suspected release (§ 266-28). Its party sees it once staff write to them.

    Days and times are the Town's own, as staff were told them, and a time may not be known.
    """

    NUMBER_PREFIX = "SPL"
    STRIPS_PHOTOS = True

    class State(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        VOID = "void"

    hazardous = models.BooleanField()
    material = models.CharField(max_length=150)
    amount = models.CharField(max_length=100, blank=True)
    description = models.TextField(blank=True)
    from_business = models.BooleanField(help_text="A commercial or industrial establishment.")
    learned_on = models.DateField(help_text="When the person responsible first knew of it.")
    learned_at = models.TimeField(null=True, blank=True)
    establishment = models.ForeignKey(Facility, models.PROTECT, null=True, related_name="spills")
    investigation = models.ForeignKey(Discharge, models.PROTECT, null=True, related_name="spills")
    # These two follow from the rest. `duties.keep` sets them.
    notice_deadline = models.OneToOneField(Deadline, models.PROTECT, null=True, related_name="+")
    confirmation_deadline = models.OneToOneField(
        Deadline, models.PROTECT, null=True, related_name="+"
    )
    contained_on = models.DateField(null=True, blank=True)
    cleaned_on = models.DateField(null=True, blank=True)
    response = models.TextField(blank=True)
    closed_on = models.DateField(null=True, blank=True)
    closed_because = models.TextField(blank=True)

    @property
    def law_adopted_on(self) -> date:
        return self.law.discharge.adopted_on

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def learned(self) -> str:
        return moment_in_words(self.learned_on, self.learned_at)

    def _first(self, *methods: str) -> Notification | None:
        """On one day, those with no time keep the order in which they were entered."""
        given = [n for n in self.notifications.all() if n.method in methods and not n.struck_on]
        that_day = [n for n in given if n.given_on == given[0].given_on]
        if that_day and all(n.given_at for n in that_day):
            return min(that_day, key=lambda n: n.given_at or time.min)
        return that_day[0] if that_day else None

    @property
    def notice(self) -> Notification | None:
        """The first word to the Town that was given in a way that § 266-28A allows."""
        return self._first(*Notification.SUFFICIENT)

    @property
    def dispatch_call(self) -> Notification | None:
        return self._first(Notification.Method.DISPATCH)

    @property
    def notice_was_late(self) -> bool:
        notice, deadline = self.notice, self.notice_deadline
        return bool(notice and deadline and notice.given_on > deadline.due_on)

    @property
    def confirmation(self) -> Confirmation | None:
        return next((c for c in self.confirmations.all() if not c.struck_on), None)

    @property
    def confirmation_was_late(self) -> bool:
        letter, deadline = self.confirmation, self.confirmation_deadline
        return bool(letter and deadline and letter.mailed_on > deadline.due_on)

    @property
    def record_kept_through(self) -> date | None:
        """The last day of the years for which a business keeps its record (§ 266-28C)."""
        years = self.law.discharge.spills.record_years
        return months_after(self.learned_on, 12 * years) if self.from_business else None

    @transition("state", source=State.OPEN, target=RETURN_VALUE(State.CLOSED, State.VOID))
    def close(self, on: date, reason: str, *, in_error: bool) -> str:
        self.closed_on, self.closed_because = on, reason
        return self.State.VOID if in_error else self.State.CLOSED

    @transition("state", source=(State.CLOSED, State.VOID), target=State.OPEN)
    def reopen(self) -> None:
        self.closed_on, self.closed_because = None, ""


class Notification(Strikable):
    """Word of the release from the person responsible, to the Town or to emergency dispatch."""

    class Method(models.TextChoices):
        TELEPHONE = "telephone", "By telephone"
        IN_PERSON = "in_person", "In person"
        FAX = "fax", "By fax"
        WEB = "web", "By a web report"
        EMAIL = "email", "By e-mail"
        DISPATCH = "dispatch", "To emergency dispatch"

    ORAL = (Method.TELEPHONE, Method.IN_PERSON)
    SUFFICIENT = (*ORAL, Method.FAX)

    spill = models.ForeignKey(Spill, models.PROTECT, related_name="notifications")
    method = models.CharField(max_length=20, choices=Method)
    given_on = models.DateField()
    given_at = models.TimeField(null=True, blank=True)
    given_by = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ["given_on", "pk"]

    def __str__(self) -> str:
        manner = self.get_method_display().lower()
        return f"Notice {manner} on {moment_in_words(self.given_on, self.given_at)}"

    @property
    def is_oral(self) -> bool:
        return self.method in self.ORAL

    @property
    def is_insufficient(self) -> bool:
        return self.method in (self.Method.WEB, self.Method.EMAIL)

    @property
    def delay(self) -> timedelta | None:
        """How long after the release was known, if both times are. The clocks may have changed."""
        if self.given_at is None or self.spill.learned_at is None:
            return None
        zone = timezone.get_current_timezone()
        given = datetime.combine(self.given_on, self.given_at, zone)
        learned = datetime.combine(self.spill.learned_on, self.spill.learned_at, zone)
        return given.astimezone(UTC) - learned.astimezone(UTC)

    @property
    def delay_in_words(self) -> str:
        if self.delay is None or self.delay < timedelta():
            return ""
        hours, minutes = divmod(self.delay // timedelta(minutes=1), 60)
        counts = [(hours, "hour")] * bool(hours) + [(minutes, "minute")] * bool(
            minutes or not hours
        )
        return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts)


class Confirmation(Strikable):
    """The letter that follows an oral notice. The day that it was mailed counts (§ 266-28B)."""

    spill = models.ForeignKey(Spill, models.PROTECT, related_name="confirmations")
    mailed_on = models.DateField()
    received_on = models.DateField()
    documents = models.ManyToManyField(Document, related_name="+")

    class Meta:
        ordering = ["mailed_on", "pk"]

    def __str__(self) -> str:
        return f"Written confirmation mailed on {long_date(self.mailed_on)}"


class RecordCheck(Strikable):
    """A time that staff asked to see the business's own record of the release (§ 266-28C)."""

    spill = models.ForeignKey(Spill, models.PROTECT, related_name="record_checks")
    checked_on = models.DateField()
    seen = models.BooleanField()
    checked_by = models.CharField(max_length=254)
    remarks = models.TextField(blank=True)

    class Meta:
        ordering = ["checked_on", "pk"]

    def __str__(self) -> str:
        found = "seen" if self.seen else "not produced"
        return f"On-site record {found} on {long_date(self.checked_on)}"
