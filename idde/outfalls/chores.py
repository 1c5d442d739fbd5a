from django.template.defaultfilters import pluralize
from django.urls import reverse

from casework.cases.chores import Chore, Desk, Listing
from idde.outfalls.actions import SCREENER
from idde.outfalls.models import Outfall, Screening
from standards.wording import long_date


def to_do(desk: Desk) -> list[Chore]:
    return [*_leads(), *_due()] if SCREENER in desk.powers else []


def _leads() -> list[Chore]:
    return [
        Chore(
            Listing(str(lead.outfall), lead.outfall.get_absolute_url()),
            f"Follow up the screening of {long_date(lead.screened_on)}",
            lead.get_absolute_url(),
            urgent=True,
        )
        for lead in Screening.objects.to_follow_up().select_related("outfall").reverse()
    ]


def _due() -> list[Chore]:
    due = Outfall.objects.due()
    if not due:
        return []
    text = f"Screen {len(due)} outfall{pluralize(due)} in dry weather"
    if overdue := sum(outfall.is_overdue for outfall in due):
        text += f" ({overdue} overdue)"
    return [Chore(Listing("Outfalls due for screening", reverse("outfalls_due")), text)]
