"""What the public and the members read. Members reach a case only through these pages."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from casework.documents.responses import private_file
from casework.downloads import download
from casework.hearings import papers, roster, scheduling
from casework.hearings.downloads import item_table, meeting_table
from casework.hearings.models import BOARDS, Board, Item, Meeting
from casework.hearings.packets import packet_of
from casework.notices import pdf
from casework.people.access import SignedInRequest, public, signed_in, staff
from casework.people.models import Role
from casework.records.responses import Back, bound_file

PER_PAGE = 10


def board_or_404(role: str) -> Board:
    if role not in BOARDS:
        raise Http404
    return Board.of(role)


@dataclass(frozen=True)
class Line:
    """An item as one person may see it."""

    item: Item
    briefed: bool
    interested: bool


def _line(item: Item, user: Any) -> Line:
    """Someone with a stake in a matter reads it as a party does, and not as the board does."""
    inside = bool(item.case) and item.meeting.board.opens_to(user)
    interested = inside and roster.has_interest(item, user)
    return Line(item, inside and not interested, interested)


def _viewer(board: Board, user: Any) -> dict[str, Any]:
    return {
        "board": board,
        "inside": board.opens_to(user),
        "is_member": board.seats_user(user),
        "is_clerk": user.is_authenticated and Role.CLERK in user.powers(),
    }


@public
def docket(request: HttpRequest, role: str | None = None) -> HttpResponseBase:
    user, boards = request.user, [Board.of(each) for each in BOARDS]
    own = next((board for board in boards if board.seats_user(user)), boards[0])
    board = board_or_404(role) if role else own
    meetings = board.meetings.all()
    following = meetings.standing().coming().first()
    past = meetings.standing().exclude(pk__in=meetings.coming()).reverse()
    decided = Item.objects.filter(meeting__board=board, filed_on__isnull=False)
    decided = decided.select_related("case", "meeting").order_by("-filed_on", "-pk")
    if "format" in request.GET:
        if request.GET.get("part") == "decisions":
            return download(request, item_table(decided), f"{board} decisions")
        listed = meetings.standing() | meetings.coming()
        return download(request, meeting_table(listed), f"{board} meetings")
    context = _viewer(board, user) | {
        "boards": [
            b for b in boards if b in (board, boards[0]) or b.opens_to(user) or b.meetings.exists()
        ],
        "meeting": following,
        "lines": [_line(item, user) for item in following.agenda()] if following else (),
        "later": [meeting for meeting in meetings.coming() if meeting != following],
        "past": Paginator(past, PER_PAGE).get_page(request.GET.get("page")),
        "decided": decided[:PER_PAGE],
    }
    if context["is_clerk"]:
        context["waiting"] = scheduling.unscheduled(board.role)
    return render(request, "hearings/docket.html", context)


@public
def meeting_page(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    meeting = get_object_or_404(Meeting, uuid=uuid)
    if "format" in request.GET:
        agenda = meeting.items.none() if meeting.canceled_on else meeting.items.listed()
        return download(request, item_table(agenda), f"agenda-of-{meeting.day}")
    lines = [_line(item, request.user) for item in meeting.agenda()]
    context = _viewer(meeting.board, request.user) | {"meeting": meeting, "lines": lines}
    return render(request, "hearings/meeting.html", context)


@signed_in
def packet(request: SignedInRequest, uuid: UUID) -> HttpResponseBase:
    item = get_object_or_404(Item.objects.listed().exclude(case=None), uuid=uuid)
    # A party may read what the board reads, once the clerk has sent notice of the hearing.
    is_party = Role.APPLICANT in item.matter.case.roles_of(request.user)
    if not (_line(item, request.user).briefed or (is_party and item.noticed_on)):
        raise PermissionDenied
    name = f"{item.matter.case.number}-packet.pdf"
    back = Back("Back to the meeting", item.meeting.get_absolute_url())
    return bound_file(request, packet_of(item), name, back, download=False)


def _show(
    request: HttpRequest, meeting: Meeting, paper: papers.Paper, **context: Any
) -> HttpResponseBase:
    """Setting a PDF takes a while, so the public gets only the page, which prints the same."""
    has_pdf = meeting.board.opens_to(request.user) and pdf.available()
    if has_pdf and "pdf" in request.GET:
        file = BytesIO(pdf.render(paper.title, paper.html) or b"")
        return private_file(file, f"{slugify(paper.title)}.pdf", "application/pdf", download=False)
    shown = {"meeting": meeting, "paper": paper, "has_pdf": has_pdf}
    return render(
        request, "hearings/paper.html", _viewer(meeting.board, request.user) | shown | context
    )


def _standing(uuid: UUID) -> Meeting:
    return get_object_or_404(Meeting.objects.standing(), uuid=uuid)


@public
def agenda(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    meeting = _standing(uuid)
    return _show(request, meeting, papers.agenda(meeting))


@staff(Role.CLERK)
def newspaper(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    meeting = _standing(uuid)
    return _show(request, meeting, papers.newspaper(meeting), text=papers.newspaper_text(meeting))


@signed_in
def minutes(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    meeting = _standing(uuid)
    if not meeting.board.opens_to(request.user):
        raise PermissionDenied
    return _show(request, meeting, papers.minutes(meeting))


@public
def decision(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    """Public once it is filed. Until then it is the draft that the chair is to sign."""
    item = get_object_or_404(Item.objects.listed().exclude(case=None), uuid=uuid)
    if not item.filed_on and not (
        item.ruling and item.is_live and _line(item, request.user).briefed
    ):
        raise Http404
    return _show(request, item.meeting, papers.decision(item), item=item)
