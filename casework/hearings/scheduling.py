"""Meetings, and what is on their agendas."""

from datetime import datetime
from typing import Any

from django.db.models import Max
from django.utils import timezone

from casework.acts import FURTHEST_AHEAD, Act
from casework.cases.models import Case
from casework.hearings import noticing
from casework.hearings.matters import MATTERS, matter_of
from casework.hearings.models import Board, Item, Meeting, in_words
from casework.hearings.turns import Turn, item_step, meeting_step, require_clerk
from casework.people.models import User
from casework.refusals import Refused
from standards.wording import long_date

# A meeting may be entered after it is held. The limit catches last year's number.
FURTHEST_BACK = FURTHEST_AHEAD / 8


def unscheduled(role: str) -> Any:
    """The cases that await this board and have no hearing date."""
    found = Case.objects.none()
    for matter in (matter for matter in MATTERS.values() if matter.board == role):
        found |= Case.objects.filter(pk__in=matter.pending().values("pk"))
    scheduled = Item.objects.open().exclude(case=None).values("case")
    return found.exclude(pk__in=scheduled).order_by("pk")


def _check_time(board: Board, starts_at: datetime, moving: Meeting | None = None) -> None:
    now = timezone.now()
    if not now - FURTHEST_BACK <= starts_at <= now + FURTHEST_AHEAD:
        day = long_date(timezone.localdate(starts_at))
        raise Refused(f"{day} is too far from today. Check the year.", "day")
    clash = board.meetings.standing().filter(starts_at=starts_at).first()
    if clash and clash != moving:
        raise Refused(f"The {board} already meets on {in_words(starts_at)}", "day")


def schedule(board: Board, clerk: User, *, starts_at: datetime, place: str) -> Meeting:
    require_clerk(clerk)
    _check_time(board, starts_at)
    return board.meetings.create(starts_at=starts_at, place=place)


def _refuse_if_held(meeting: Meeting) -> None:
    """An item that was only put off beforehand does not show that the board met."""
    if any(item.was_taken_up for item in meeting.agenda()):
        raise Refused("This meeting has been held: its record has entries.")


def _refuse_before_filing(case: Case, meeting: Meeting, name: str) -> None:
    if case.filed_on and meeting.day < case.filed_on:
        filed = long_date(case.filed_on)
        raise Refused(f"{case.number} was filed on {filed}, which is after the meeting.", name)


@meeting_step
def move(meeting: Meeting, turn: Turn, *, starts_at: datetime, place: str) -> None:
    """Every notice gave the old time or place, so each must be given again."""
    if (starts_at, place) == (meeting.starts_at, meeting.place):
        raise Refused("That is the time and place that it already has.")
    _refuse_if_held(meeting)
    _check_time(meeting.board, starts_at, meeting)
    hearings, was = turn.hearings(), meeting.when
    earlier = Item.objects.filter(continued_to=meeting, meeting__starts_at__gte=starts_at)
    later = meeting.items.filter(continued_to__starts_at__lte=starts_at)
    if earlier.exists() or later.exists():
        raise Refused("That would put the dates of a continued hearing out of order.", "day")
    meeting.starts_at, meeting.place = starts_at, place
    meeting.items.filter(announced=True).update(parties_told=True)
    meeting.items.update(noticed_on=None, announced=False)
    told = meeting.items.listed().filter(parties_told=True).exists()
    if meeting.publications.update(outdated=True) or meeting.posted_at or told:
        turn.warn("The notices so far gave the old time or place. Give each of them again.")
    meeting.posted_at = meeting.packets_sent_on = None
    for item, act in hearings:
        _refuse_before_filing(act.case, meeting, "day")
        noticing.drop_unmailed(item, turn.today)
        turn.record(item, "moved", f"Hearing moved from {was} to {meeting.when}, at {place}.")
        matter_of(act.case).scheduled(act, meeting.day)


@meeting_step
def cancel(meeting: Meeting, turn: Turn, *, reason: str) -> None:
    _refuse_if_held(meeting)
    for item, act in turn.hearings():
        call_off(item, act, reason)
    meeting.items.open().update(removed_on=turn.today)
    meeting.canceled_on = turn.today


def call_off(item: Item, act: Act, reason: str) -> None:
    """The matter goes back to wait for a date, and whoever was told of this one is told so."""
    act.record("hearing.called_off", f"The hearing of {item.meeting.when} is called off: {reason}")
    matter = matter_of(act.case)
    noticing.drop_unmailed(item, act.today)
    if item.parties_told or item.announced:
        act.notify(
            "hearing_called_off",
            "Hearing called off",
            f"The hearing that was set for {item.meeting.when} will not be held then.",
            copies=matter.others_to_notify(),
            officer=None,
            meeting=item.meeting,
            reason=reason,
        )
    matter.scheduled(act, None)


def append(meeting: Meeting, turn: Turn, **fields: Any) -> Item:
    """Add to the end of the agenda of a locked meeting. A notice must give the whole agenda."""
    last = meeting.items.aggregate(last=Max("position"))["last"] or 0
    item = meeting.items.create(position=last + 1, **fields)
    if meeting.posted_at:
        turn.warn(f"The agenda for {long_date(meeting.day)} has changed. Post it again.")
    meeting.posted_at = None
    if item.case:
        meeting.packets_sent_on = None
        act = turn.on(item.case)
        matter_of(act.case).scheduled(act, meeting.day)
        due = noticing.publish_by(item)
        if due and due < turn.today:
            turn.warn(
                f"The newspaper notice for {item.case.number} was due by {long_date(due)}. "
                "Unless it ran by then, choose a later meeting."
            )
    meeting.save()
    return item


@meeting_step
def add_matter(meeting: Meeting, turn: Turn, *, case: Case) -> None:
    turn.on(case)
    if not unscheduled(meeting.board.role).filter(pk=case.pk).exists():
        raise Refused(f"{case.number} is not waiting for a date before this board.", "case")
    _refuse_before_filing(case, meeting, "case")
    item = append(meeting, turn, case=case)
    summary = f"Set for hearing by the {meeting.board} on {meeting.when}, at {meeting.place}."
    turn.record(item, "scheduled", summary)


@meeting_step
def add_business(meeting: Meeting, turn: Turn, *, business: str) -> None:
    append(meeting, turn, business=business)


@meeting_step
def reorder(meeting: Meeting, turn: Turn, *, item: Item, by: int) -> None:
    """Move an item up or down the agenda."""
    agenda = meeting.agenda()
    if item not in agenda:
        raise Refused("This item is no longer on the agenda.")
    place = agenda.index(item)
    agenda.insert(max(place + by, 0), agenda.pop(place))
    for position, each in enumerate(agenda, start=1):
        each.position = position
    Item.objects.bulk_update(agenda, ["position"])


@item_step
def take_off(item: Item, turn: Turn, *, reason: str) -> None:
    if item.has_record:
        raise Refused("This item has a record, so it stays in the minutes. Continue it instead.")
    if item.case and item.is_live:
        call_off(item, turn.on(item.case), reason)
    item.removed_on = turn.today
