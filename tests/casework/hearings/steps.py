"""Boards and hearings for tests, made through the same functions that the pages call."""

from datetime import datetime

from django.utils import timezone

from casework.hearings import actions, recording, roster, scheduling
from casework.hearings.models import Board
from casework.people.models import Role
from tests import builders

NAMES = ("Ada Sample", "Ben Sample", "Cy Sample", "Di Sample", "Ed Sample")
VOTES = {"y": "yes", "n": "no", "a": "abstained", "-": "absent"}


def board(clerk, role=Role.ZONING_BOARD):
    """Five members, of whom Ada is the chair, and two alternates. None has an account."""
    found = Board.of(role)
    if not found.members.exists():
        offices = ["chair", *["member"] * 4, "alternate", "alternate"]
        for name, office in zip((*NAMES, "Flo Spare", "Gus Spare"), offices, strict=True):
            roster.save_member(found, clerk, name=name, office=office)
    return found


def at(when):
    return timezone.make_aware(datetime.fromisoformat(when))


def meeting(clerk, when="2027-03-24 18:30", role=Role.ZONING_BOARD):
    return scheduling.schedule(board(clerk, role), clerk, starts_at=at(when), place="Example Hall")


def docketed(case, clerk, held):
    scheduling.add_matter(held, clerk, case=case)
    return held.items.listed().get(case=case)


def call_roll(item, clerk, *presence, alternates=None):
    """In the order of `NAMES`. Those left out are present."""
    regulars = item.meeting.board.members.exclude(office="alternate")
    states = dict(zip(regulars, (*presence, *["present"] * 5), strict=False))
    return recording.call_roll(item, clerk, presence=states, alternates=alternates)


def move(item, clerk, votes, **motion):
    """`votes` has a letter for each member who sits, like "yyyna"."""
    sitting = [seat.member for seat in item.sitting]
    cast = {member: VOTES[letter] for member, letter in zip(sitting, votes, strict=True)}
    recording.record_motion(
        item, clerk, mover=sitting[0], seconder=sitting[1], votes=cast, **motion
    )
    return item.motions.last()


def file(case, clerk, filed_on=None):
    signed = [builders.upload(clerk, "signed.pdf")]
    return actions.file_decision(
        case, clerk, filed_on=filed_on or timezone.localdate(), uploads=signed
    )
