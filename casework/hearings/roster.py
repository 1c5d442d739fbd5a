"""A board's particulars and members, and who among them has a stake in a matter."""

from typing import Any

from django.db import transaction

from casework.cases.models import Party
from casework.hearings.models import Board, Item, Member, Office
from casework.hearings.turns import require_clerk
from casework.people.models import User
from casework.refusals import Refused


def _seated(board: Board) -> int:
    return board.members.filter(serving=True).exclude(office=Office.ALTERNATE).count()


@transaction.atomic
def set_particulars(board: Board, clerk: User, **particulars: Any) -> None:
    require_clerk(clerk)
    Board.objects.filter(pk=board.pk).update(**particulars)
    board = Board.objects.get(pk=board.pk)
    if (seated := _seated(board)) > board.seats:
        raise Refused(f"{seated} members are serving. End a member's service first.", "seats")


@transaction.atomic
def save_member(
    board: Board,
    clerk: User,
    member: Member | None = None,
    *,
    name: str,
    office: str,
    user: User | None = None,
    serving: bool = True,
) -> Member:
    """Nobody is deleted, since minutes name them. One who leaves is no longer `serving`."""
    require_clerk(clerk)
    board = Board.objects.select_for_update().get(pk=board.pk)
    saved = Member(member and member.pk, board=board, name=name, office=office, user=user)
    saved.serving = serving
    saved.save()
    if not serving:
        return saved
    others = board.members.filter(serving=True).exclude(pk=saved.pk)
    if others.filter(name__iexact=name).exists():
        raise Refused(f"{name} is already on the roster.", "name")
    if user and (holder := others.filter(user=user).first()):
        raise Refused(f"That account is already listed for {holder}.", "user")
    if office == Office.CHAIR and (chair := others.filter(office=Office.CHAIR).first()):
        raise Refused(f"{chair} is the chair. Change that first.", "office")
    if _seated(board) > board.seats:
        message = f"All {board.seats} seats are filled. End another member's service first."
        raise Refused(message, "office")
    return saved


def _parties(item: Item) -> list[Party]:
    if not item.case:
        return []
    on_record = Party.objects.current().filter(case__in=[case.pk for case in item.matter.record()])
    return [*on_record, *item.matter.others_to_notify()]


def interested(item: Item) -> list[Member]:
    """The members who are parties, by their accounts or, since many have none, by their names."""
    parties = _parties(item)
    accounts = {party.user_id for party in parties if party.user_id}
    names = {party.name.casefold() for party in parties}
    serving = item.meeting.board.members.filter(serving=True)
    return [m for m in serving if m.user_id in accounts or m.name.casefold() in names]


def has_interest(item: Item, user: User) -> bool:
    return any(who.user_id == user.pk for who in _parties(item)) or any(
        member.user_id == user.pk for member in interested(item)
    )


def need_paper(board: Board) -> list[Member]:
    """Those who cannot sign in to read a packet."""
    readers = User.objects.filter(groups__name=board.role, is_active=True)
    return list(board.members.filter(serving=True).exclude(user__in=readers))
