"""What the clerk owes the boards."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse

from casework.cases.chores import Chore, Desk
from casework.hearings import noticing, scheduling
from casework.hearings.models import BOARDS, Item, Meeting, in_words
from casework.people.models import Role
from standards.wording import long_date

# A newspaper wants its copy some days ahead, and a member wants a weekend to read.
SOON = timedelta(days=7)


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.CLERK not in desk.powers:
        return
    for role in BOARDS:
        for case in desk.cases.filter(pk__in=scheduling.unscheduled(role)):
            yield Chore(case, "Set a hearing date", reverse("board_docket", args=[role]))
    ahead: dict[Meeting, list[Item]] = {}
    for item in Item.objects.open().filter(case__in=desk.cases).select_related("meeting__board"):
        if not item.is_live:
            continue
        case, day = item.matter.case, item.meeting.day
        if item.ruling:
            text = "Have the board's decision signed, and file it"
            yield Chore(case, text, item.get_absolute_url(), urgent=day + SOON < desk.today)
        elif day < desk.today or item.seats.exists():
            text = f"Record the hearing of {long_date(day)}, or continue it"
            yield Chore(case, text, item.get_absolute_url())
        else:
            ahead.setdefault(item.meeting, []).append(item)
    for meeting, items in ahead.items():
        yield from _notices(meeting, items, desk)


def _notices(meeting: Meeting, items: list[Item], desk: Desk) -> Iterator[Chore]:
    """Each is done once for the whole meeting, and is listed under the first case that needs it."""

    def chore(item: Item, text: str, urgent: bool) -> Chore:
        return Chore(item.matter.case, text, meeting.clerks_url, urgent=urgent)

    near = meeting.day <= desk.today + SOON
    if unpublished := [(due, item) for item in items if (due := noticing.publish_by(item))]:
        due, item = min(unpublished, key=lambda pair: pair[0])
        text = f"Have the notice of hearing published by {long_date(due)}, and record it"
        yield chore(item, text, due <= desk.today + SOON)
    if untold := [item for item in items if not item.noticed_on]:
        yield chore(
            untold[0], f"Send the parties notice of the hearing on {long_date(meeting.day)}", near
        )
    if not meeting.packets_sent_on:
        yield chore(
            items[0], f"Send the {meeting.board} its packets for {long_date(meeting.day)}", near
        )
    if not meeting.posted_at:
        yield chore(items[0], f"Post the agenda by {in_words(meeting.post_by)}", near)


def waiting(desk: Desk) -> Iterator[Chore]:
    ahead = Item.objects.open().filter(case__in=desk.cases).select_related("meeting__board")
    for item in (item for item in ahead if item.is_live and item.meeting.day >= desk.today):
        text = f"{item.meeting.board}: hearing on {long_date(item.meeting.day)}"
        yield Chore(item.matter.case, text)
