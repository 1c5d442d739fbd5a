"""What screenings add to a discharge's page and to its attorney's record."""

from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string

from casework.cases.views import CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import Version
from idde.discharges.models import Discharge
from idde.outfalls.actions import tie
from idde.outfalls.models import Outfall, Screening
from idde.outfalls.nearness import nearest_first

MOST_OFFERED = 5


def _facts(page: CaseView) -> dict[str, Any] | None:
    if not page.as_staff:
        return None
    screenings, nearby = Screening.objects.of(page.case), []
    if page.case.place and tie.is_open(page.case, page.roles):
        outfalls = nearest_first(Outfall.objects.in_use(), page.case.place)
        nearby = [away for away in outfalls[:MOST_OFFERED] if away.is_near]
    return {"screenings": screenings, "nearby": nearby} if screenings or nearby else None


PANEL = Panel("outfalls", "Outfalls", "outfalls/panel.html", _facts)


def record_parts(discharge: Discharge, version: Version) -> Iterator[Part]:
    if version != Version.ATTORNEY:
        return
    for screening in Screening.objects.of(discharge).reverse():
        html = render_to_string("outfalls/record.html", {"screening": screening})
        title = f"Screening of {screening.outfall.code}"
        yield Part(title, screening.screened_on, html)
        for photo in screening.photos.all():
            yield Part(f"{title}: photo", screening.screened_on, upload=photo)
