from casework.hearings.models.boards import BOARDS, Board, Member, Office
from casework.hearings.models.meetings import (
    Comment,
    Exhibit,
    Item,
    Meeting,
    Meetings,
    Motion,
    Publication,
    Seat,
    Vote,
    in_words,
)

__all__ = [
    "BOARDS",
    "Board",
    "Comment",
    "Exhibit",
    "Item",
    "Meeting",
    "Meetings",
    "Member",
    "Motion",
    "Office",
    "Publication",
    "Seat",
    "Vote",
    "in_words",
]
