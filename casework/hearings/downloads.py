"""Meetings and agendas as tables. They hold only what the public reads, whoever asks."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from casework.cases.models import Case, Party
from casework.downloads import table_of
from casework.formats import Table
from casework.hearings.matters import matter_of
from casework.hearings.models import Item, Meeting


def meeting_table(meetings: Iterable[Meeting]) -> Table:
    return table_of(
        meetings,
        date="day",
        time=lambda meeting: f"{timezone.localtime(meeting.starts_at):%H:%M}",
        place="place",
        canceled_on="canceled_on",
    )


def item_table(items: QuerySet[Item]) -> Table:
    cases = Case.objects.filter(pk__in=items.values("case"))
    matters = {pk: matter_of(case) for pk, case in cases.reread().items()}
    leads = Party.objects.current().leading().filter(case__in=cases)
    names = {lead.case_id: matters[lead.case_id].brought_by(lead) for lead in leads}
    return table_of(
        items.select_related("case", "meeting", "continued_to").prefetch_related("motions"),
        meeting="meeting.day",
        case=lambda item: item.case.number if item.case else None,
        subject=lambda item: matters[item.case_id].subject if item.case else item.business,
        brought_by=lambda item: names.get(item.case_id),
        status=lambda item: item.status if item.case or item.continued_to else None,
        decision_filed_on="filed_on",
    )
