"""Meetings and agendas as tables. They hold only what the public reads, whoever asks."""

from collections.abc import Iterable

from django.utils import timezone

from casework.downloads import table_of
from casework.formats import Table
from casework.hearings.models import Item, Meeting


def meeting_table(meetings: Iterable[Meeting]) -> Table:
    return table_of(
        meetings,
        date="day",
        time=lambda meeting: f"{timezone.localtime(meeting.starts_at):%H:%M}",
        place="place",
        canceled_on="canceled_on",
    )


def item_table(items: Iterable[Item]) -> Table:
    return table_of(
        items,
        meeting="meeting.day",
        case=lambda item: item.case.number if item.case else None,
        subject=lambda item: item.brief.subject if item.case else item.business,
        brought_by=lambda item: str(item.brief.appellant) if item.case else None,
        status=lambda item: item.status if item.case or item.continued_to else None,
        decision_filed_on="filed_on",
    )
