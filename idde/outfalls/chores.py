from django.template.defaultfilters import pluralize
from django.urls import reverse

from casework.cases.chores import Chore, Desk, Listing
from idde.outfalls.actions import SCREENER
from idde.outfalls.models import Outfall


def to_do(desk: Desk) -> list[Chore]:
    due = Outfall.objects.due() if SCREENER in desk.powers else []
    if not due:
        return []
    text = f"Screen {len(due)} outfall{pluralize(due)} in dry weather"
    if overdue := sum(outfall.is_overdue for outfall in due):
        text += f" ({overdue} overdue)"
    return [Chore(Listing("Outfalls due for screening", reverse("outfalls_due")), text)]
