"""Bringing a matter before either board."""

from collections.abc import Generator, Sequence
from datetime import date, time, timedelta
from typing import Any

from django.utils import timezone

from casework.cases.models import Case
from casework.hearings import noticing, recording, scheduling
from casework.hearings.models import Board, Meeting, Office, Seat, Vote
from casework.people.models import Role
from stormwater_portal.demo.cast import CLERK, Person
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import moment

EVENING = time(18, 30)


def noticed(
    scene: Scene, role: Role, day: date, cases: Sequence[Case], business: Sequence[str] = ()
) -> Generator[date, None, Meeting]:
    """Schedule a meeting, and give every notice of it in time, and before today."""
    board, clerk = Board.of(role), CLERK.user
    meeting = scheduling.schedule(board, clerk, starts_at=moment(day, EVENING), place=board.place)
    for case in cases:
        scheduling.add_matter(meeting, clerk, case=case)
    for subject in business:
        scheduling.add_business(meeting, clerk, business=subject)
    noticing.notify_parties(meeting, clerk)
    last_days = noticing.last_days(meeting)
    early = max([timedelta(), *(last - scene.days_ago(1) for last in last_days)])
    for published_on in (last - early for last in last_days):
        yield published_on
        noticing.record_publication(
            meeting,
            clerk,
            published_on=published_on,
            newspaper=board.newspaper,
            items=list(meeting.items.exclude(case=None)),
        )
    where = "On the office door and the website, and sent to the newspaper."
    noticing.record_posting(meeting, clerk, posted_at=timezone.now(), where=where)
    noticing.send_packets(meeting, clerk)
    return meeting


def decide(meeting: Meeting, speaker: Person, said: str, **motion: Any) -> None:
    """Hear its one matter, and carry the motion with the last member dissenting."""
    item, clerk = meeting.items.get(), CLERK.user
    members = list(meeting.board.members.exclude(office=Office.ALTERNATE))
    recording.call_roll(item, clerk, presence=dict.fromkeys(members, Seat.Presence.PRESENT))
    recording.add_comment(item, clerk, speaker=speaker.name, said=said)
    votes = dict.fromkeys(members, Vote.Choice.YES) | {members[-1]: Vote.Choice.NO}
    recording.record_motion(
        item, clerk, mover=members[1], seconder=members[0], votes=votes, **motion
    )
