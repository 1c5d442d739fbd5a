"""What a meeting puts on paper. Each is one piece of HTML, shown on a page or set as a PDF."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from casework.cases.models import Case
from casework.hearings import noticing
from casework.hearings.models import Item, Meeting, Office
from casework.records.binding import Part
from casework.records.contents import Version
from casework.town.law import current_law
from casework.town.models import Town
from standards.wording import long_date


@dataclass(frozen=True)
class Paper:
    title: str
    html: str


def _render(name: str, meeting: Meeting, **context: Any) -> str:
    shared = {"meeting": meeting, "board": meeting.board, "law": current_law(), "town": Town.get()}
    link = settings.SITE_URL + meeting.get_absolute_url()
    return render_to_string(f"hearings/papers/{name}", shared | {"link": link} | context)


def agenda(meeting: Meeting) -> Paper:
    return Paper(f"Agenda for {long_date(meeting.day)}", _render("agenda.html", meeting))


def newspaper_text(meeting: Meeting) -> str:
    """Plain text, which is what a newspaper wants."""
    return _render("newspaper.txt", meeting).strip()


def newspaper(meeting: Meeting) -> Paper:
    context = {"text": newspaper_text(meeting), "last_days": noticing.last_days(meeting)}
    return Paper("Notice for the newspaper", _render("newspaper.html", meeting, **context))


def minutes(meeting: Meeting) -> Paper:
    return Paper(f"Minutes of {long_date(meeting.day)}", _render("minutes.html", meeting))


def decision(item: Item) -> Paper:
    """It goes on a public page, so of the brief it gives only what an agenda does."""
    title = f"Decision on {item.matter.case.number}"
    if item.decision_html:
        return Paper(title, item.decision_html)
    chair = next((seat.name for seat in item.sitting if seat.office == Office.CHAIR), "")
    return Paper(title, _render("decision.html", item.meeting, item=item, chair=chair))


def cover(item: Item) -> Part:
    return Part("The matter in brief", html=_render("cover.html", item.meeting, item=item))


def record_parts(case: Case, version: Version) -> list[Part]:
    """The minutes of each hearing of this case, and the decision once it is filed."""
    parts = []
    for item in case.hearings.listed().order_by("meeting__starts_at"):
        if item.has_record:
            html = _render("extract.html", item.meeting, item=item)
            parts.append(Part(f"Hearing by the {item.meeting.board}", item.meeting.day, html))
        if item.filed_on:
            parts.append(Part("Written decision", item.filed_on, item.decision_html))
    return parts
