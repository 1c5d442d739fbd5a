"""A staff member's deadlines and meetings in the iCalendar format (RFC 5545)."""

import re
from datetime import UTC, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from icalendar import Calendar, Event, vDuration

from casework.deadlines.models import Deadline
from casework.hearings.models import Meeting
from casework.town.law import current_law
from standards.wording import long_date
from stormwater_portal.subscriptions import dates
from stormwater_portal.subscriptions.models import Feed

LOOK_BACK = timedelta(days=90)
REFRESH = timedelta(hours=1)
# No meeting has an end on its agenda, and a calendar needs one.
MEETING_LENGTH = timedelta(hours=2)
CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]+")


def write(feed: Feed) -> bytes:
    name = f"{current_law().town.name} stormwater"
    calendar = Calendar()
    calendar.add("prodid", "-//Stormwater Portal//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    calendar.add("x-published-ttl", vDuration(REFRESH))
    calendar.add("refresh-interval", vDuration(REFRESH), {"value": "DURATION"})
    since = timezone.localdate() - LOOK_BACK
    for deadline in dates.deadlines(feed.user, since, of_others=feed.every_deadline):
        calendar.add_component(_deadline(deadline))
    for meeting in dates.meetings(since):
        calendar.add_component(_meeting(meeting))
    return calendar.to_ical()


def _deadline(deadline: Deadline) -> Event:
    """All day, with no time zone, so that no program can show it on another date."""
    case, passed = deadline.case, deadline.status == Deadline.Status.LAPSED
    who = current_law().town.name if deadline.owed_by == Deadline.OwedBy.TOWN else "a party"
    event = _event(
        f"deadline-{deadline.pk}",
        f"{'Ran out: ' if passed else ''}{deadline.title}: {case.number}, {case.title}",
        f"Last day: {long_date(deadline.due_on)}. {deadline.section}",
        f"Owed by: {deadline.assignee or who}",
        "A date can move. The portal has the one that counts:",
        url=case.link,
    )
    event.add("dtstart", deadline.due_on)
    event.add("dtend", deadline.lapses_on)
    event.add("transp", "TRANSPARENT")
    if case.address:
        event.add("location", _one_line(case.address))
    return event


def _meeting(meeting: Meeting) -> Event:
    event = _event(
        f"meeting-{meeting.uuid}",
        f"{'Canceled: ' if meeting.canceled_on else ''}{meeting.board} meeting",
        "The agenda:",
        url=settings.SITE_URL + meeting.get_absolute_url(),
    )
    event.add("dtstart", meeting.starts_at.astimezone(UTC))
    event.add("dtend", meeting.starts_at.astimezone(UTC) + MEETING_LENGTH)
    event.add("location", _one_line(meeting.place))
    event.add("status", "CANCELLED" if meeting.canceled_on else "CONFIRMED")
    return event


def _event(key: str, summary: str, *lines: str, url: str) -> Event:
    """The key stays the same when a date moves, so that the event moves and is not doubled."""
    event = Event()
    event.add("uid", f"{key}@{urlsplit(settings.SITE_URL).hostname}")
    event.add("dtstamp", timezone.now())
    event.add("summary", _one_line(summary))
    event.add("description", "\n".join(map(_one_line, (*lines, url))))
    event.add("url", url)
    return event


def _one_line(text: str) -> str:
    return CONTROL.sub(" ", text).strip()
