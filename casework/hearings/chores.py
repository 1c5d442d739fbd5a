"""What the clerk owes the boards."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse

from casework.cases.chores import Chore, Desk
from casework.cases.models import Case
from casework.hearings import noticing
from casework.hearings.matters import MATTERS
from casework.hearings.models import Item, Meeting, in_words
from casework.people.models import Role
from casework.remembering import remembered
from standards.wording import long_date

# A newspaper wants its copy some days ahead, and a member wants a weekend to read.
SOON = timedelta(days=7)


@remembered
def _pending(desk: Desk) -> dict[Case, Role]:
    """The cases that await a board, and which."""
    found = {
        case: matter.board
        for matter in MATTERS.values()
        for case in matter.pending().order_by("pk")
    }
    return {case: board for case, board in found.items() if desk.sees(case.pk)}


@remembered
def _hearings(desk: Desk) -> list[tuple[Item, Case]]:
    cases = {case.pk: case for case in _pending(desk)}
    items = Item.objects.open().filter(case__in=list(cases)).select_related("meeting__board")
    ready = items.prefetch_related("motions", "seats", "publications")
    return [(item, cases[item.case_id or 0]) for item in ready]


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.CLERK not in desk.powers:
        return
    scheduled = {case for _, case in _hearings(desk)}
    for case, board in _pending(desk).items():
        if case not in scheduled:
            yield Chore(case, "Set a hearing date", reverse("board_docket", args=[board]))
    ahead: dict[Meeting, dict[Item, Case]] = {}
    for item, case in _hearings(desk):
        day = item.meeting.day
        if item.ruling:
            text = "Have the board's decision signed, and file it"
            yield Chore(case, text, item.get_absolute_url(), urgent=day + SOON < desk.today)
        elif day < desk.today or item.seats.exists():
            text = f"Record the hearing of {long_date(day)}, or continue it"
            yield Chore(case, text, item.get_absolute_url())
        else:
            ahead.setdefault(item.meeting, {})[item] = case
    for meeting, cases in ahead.items():
        yield from _notices(meeting, cases, desk)


def _notices(meeting: Meeting, cases: dict[Item, Case], desk: Desk) -> Iterator[Chore]:
    """Each is done once for the whole meeting, and is listed under the first case that needs it."""

    def chore(item: Item, text: str, urgent: bool) -> Chore:
        return Chore(cases[item], text, meeting.clerks_url, urgent=urgent)

    items, near = list(cases), meeting.day <= desk.today + SOON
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
    for item, case in sorted(_hearings(desk), key=lambda pair: pair[0].meeting.starts_at):
        if item.meeting.day >= desk.today:
            yield Chore(case, f"{item.meeting.board}: hearing on {long_date(item.meeting.day)}")
