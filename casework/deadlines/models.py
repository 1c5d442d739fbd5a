from __future__ import annotations

from datetime import date
from typing import Self

from dateutil.relativedelta import relativedelta
from django.conf import settings
from django.db import models

from casework import registry
from casework.cases.models import Case
from standards.calendar import DAY, WEEKDAYS, Calendar, Period, Unit
from standards.wording import in_a_row

IS_OPEN = models.Q(status="open")


class Deadlines(models.QuerySet["Deadline"]):
    def open(self) -> Self:
        return self.filter(status=Deadline.Status.OPEN)

    def outstanding(self) -> Self:
        """For duties that are still owed after their day."""
        return self.filter(status__in=[Deadline.Status.OPEN, Deadline.Status.LAPSED])

    def run_out(self, today: date) -> Self:
        """Still open although the last day is over: what settling has yet to reach."""
        return self.open().filter(due_on__lt=today)


class Deadline(models.Model):
    """A last day, with everything needed to explain it. It is met at any time on `due_on`."""

    class Status(models.TextChoices):
        OPEN = "open"
        MET = "met"
        LAPSED = "lapsed"
        SUPERSEDED = "superseded", "Replaced"
        VOID = "void", "No longer applies"

    class OwedBy(models.TextChoices):
        TOWN = "town"
        PARTY = "party"

    case = models.ForeignKey(Case, models.PROTECT, related_name="deadlines")
    kind = models.CharField(max_length=30)
    title = models.CharField(max_length=200)
    section = models.CharField(max_length=60, blank=True)
    basis = models.TextField(help_text="What happened on the starting date.")
    owed_by = models.CharField(max_length=10, choices=OwedBy)
    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    staff_only = models.BooleanField(default=False)
    starts_on = models.DateField()
    period_count = models.PositiveSmallIntegerField(null=True, help_text="Null for a set date.")
    period_unit = models.CharField(max_length=20, blank=True)
    extended_to = models.DateField(null=True, help_text="If the count ends sooner, this governs.")
    due_on = models.DateField()
    not_counted = models.JSONField(default=list, help_text="Pairs of an ISO date and the reason.")
    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    closed_on = models.DateField(null=True, blank=True)
    reminded_on = models.DateField(null=True, blank=True)
    remind_on = models.DateField(null=True, blank=True)
    remind_days_before = models.JSONField(
        default=list,
        help_text="Calendar days. If empty, the Town is reminded as of a review.",
    )

    objects = Deadlines.as_manager()

    class Meta:
        ordering = ["pk"]
        indexes = [
            # Only open ones, or SQLite would start a search for what is overdue from every lapse.
            models.Index(fields=["due_on"], condition=IS_OPEN, name="deadline_open_due"),
            models.Index(fields=["remind_on"], condition=IS_OPEN, name="deadline_open_remind"),
            models.Index(fields=["kind", "status", "due_on"], name="deadline_kind_status_due"),
        ]

    def __str__(self) -> str:
        return f"{self.title}: {self.due_on}"

    @property
    def period(self) -> Period | None:
        return Period(self.period_count, Unit(self.period_unit)) if self.period_count else None

    @property
    def is_extended(self) -> bool:
        return self.due_on == self.extended_to

    @property
    def has_consequence(self) -> bool:
        """Whether anything follows by itself once the day passes. Nothing does for an appeal."""
        is_owed = self.status in (self.Status.OPEN, self.Status.LAPSED)
        return is_owed and self.kind in registry.ON_LAPSE

    @property
    def outcome(self) -> str:
        """The time to appeal obliges nobody, so it ends whether or not it was used."""
        is_over = self.status == self.Status.LAPSED and hasattr(self, "decision")
        return "Ended" if is_over else self.get_status_display()

    @property
    def lapses_on(self) -> date:
        return self.due_on + DAY

    @property
    def days_not_counted(self) -> str:
        """Such as '6 Saturdays, 6 Sundays and Christmas on December 25'."""
        reasons = [reason for _, reason in self.not_counted]
        counts = ((reasons.count(name), name) for name in WEEKDAYS if name in reasons)
        weekly = [f"{count} {name}s" if count > 1 else f"a {name}" for count, name in counts]
        days = ((date.fromisoformat(day), why) for day, why in self.not_counted)
        named = [f"{why} on {day:%B} {day.day}" for day, why in days if why not in WEEKDAYS]
        return in_a_row(weekly + named)

    def count(self, calendar: Calendar) -> None:
        """Work out the last day, if it is a counted one, and the day of the next reminder."""
        if self.period:
            counted = calendar.count(self.starts_on, self.period)
            self.due_on = max(counted.due_on, self.extended_to or date.min)
            self.not_counted = [[s.day.isoformat(), s.reason] for s in counted.skipped]
        self.plan_reminder(calendar)

    def plan_reminder(self, calendar: Calendar) -> None:
        after = self.reminded_on or self.starts_on
        self.remind_on = min((d for d in self._reminder_days(calendar) if d > after), default=None)

    def _reminder_days(self, calendar: Calendar) -> list[date]:
        if self.remind_days_before or self.owed_by != self.OwedBy.TOWN:
            return [self.due_on - days * DAY for days in self.remind_days_before]
        # The last day may be a closed one, and the last reminder must come while staff are in.
        last_day_in = calendar.add_business_days(self.lapses_on, -1)
        steps = self.case.law.review.remind_at_business_days
        return [calendar.add_business_days(last_day_in, -left) for left in steps]

    def business_days_left(self, calendar: Calendar, today: date) -> int:
        """Not counting today, so the last day has none left."""
        return calendar.business_days_between(today, self.due_on)

    def time_left(self, calendar: Calendar, today: date) -> str:
        if today >= self.due_on:
            return "today is the last day" if today == self.due_on else "passed"
        if (span := relativedelta(self.due_on, today)).years >= 2:
            return f"{'over ' if span.months or span.days else ''}{span.years} years left"
        set_for_party = not self.period and self.owed_by == self.OwedBy.PARTY
        in_days = self.period and self.period.unit is not Unit.BUSINESS_DAYS
        if self.remind_days_before or set_for_party or in_days:
            days = f"{Period((self.due_on - today).days, Unit.DAYS)} left"
            ours = in_days and self.owed_by == self.OwedBy.TOWN
            shut = ours and calendar.next_business_day(today + DAY) > self.due_on
            return f"{days}, but no business days" if shut else days
        left = self.business_days_left(calendar, today)
        return f"{Period(left, Unit.BUSINESS_DAYS)} left" if left else "no business days left"

    def close(self, status: Deadline.Status, on: date) -> None:
        self.status, self.closed_on = status, on
        self.save(update_fields=["status", "closed_on"])

    def reopen(self) -> None:
        """It is owed again. If its day has passed, settling makes it lapse."""
        self.status, self.closed_on = self.Status.OPEN, None
        self.save(update_fields=["status", "closed_on"])


class MoveLetter(models.Model):
    """What a letter said of a last day that a change of the calendar moved."""

    deadline = models.ForeignKey(Deadline, models.PROTECT, related_name="+")
    notice = models.OneToOneField("notices.Notice", models.PROTECT, related_name="+")
    was_due_on = models.DateField()
    due_on = models.DateField()

    def __str__(self) -> str:
        return str(self.notice)
