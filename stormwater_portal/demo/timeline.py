"""Plays the stories side by side, with the clock set back to the day of each step."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta

import time_machine
from django.db.models import F, Min
from django.utils import timezone

from casework.deadlines.models import Deadline
from casework.notices.models import Email
from casework.timers.models import Timers
from casework.timers.sweep import keep_time
from standards.calendar import DAY

# A story yields the day of its next step, and goes on when that day has come.
Story = Iterator[date]

TIMERS_RUN = time(0, 1)
OFFICE_OPENS = time(9, 10)
BETWEEN_STEPS = timedelta(minutes=23)


def play(stories: Iterable[Story], *, opening: Callable[[], None], not_before: date) -> None:
    """Every step falls before today, so none is later than now, even just after midnight.

    A story that would begin too early is left out.
    """
    today = timezone.localdate()
    waiting = {story: first for story in stories if (first := next(story)) >= not_before}
    day = min(waiting.values()) - DAY
    with time_machine.travel(moment(day, OFFICE_OPENS).timestamp(), tick=False) as clock:
        opening()
        while (day := _next_busy_day(day, waiting.values())) < today:
            clock.move_to(moment(day, TIMERS_RUN).timestamp())
            _run_timers()
            clock.move_to(moment(day, OFFICE_OPENS).timestamp())
            while story := next((s for s, wanted in waiting.items() if wanted <= day), None):
                clock.shift(BETWEEN_STEPS)
                if following := next(story, None):
                    waiting[story] = following
                else:
                    del waiting[story]
    assert not waiting, "A story has a step that is not in the past."
    _run_timers()
    Email.objects.update(sent_at=F("queued_at"), try_at=None, attempts=1)
    Timers.objects.update_or_create(pk=1, defaults={"swept_at": timezone.now(), "doubt": ""})


def _next_busy_day(after: date, steps: Iterable[date]) -> date:
    """The next on which a story has a step, a deadline runs out or a reminder is due."""
    first = Deadline.objects.open().aggregate(due_on=Min("due_on"), remind_on=Min("remind_on"))
    days = [*steps, first["remind_on"], first["due_on"] and first["due_on"] + DAY]
    return max(after + DAY, min(filter(None, days), default=date.max))


def moment(day: date, at: time) -> datetime:
    return datetime.combine(day, at, timezone.get_current_timezone())


def _run_timers() -> None:
    """Not the whole sweep, whose outbox would print every letter and send every e-mail."""
    if keep_time().failed:
        raise RuntimeError("The timers failed on one of the demo's cases.")
