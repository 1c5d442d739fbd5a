"""A spill's page, its panel on a facility or a discharge, and its part of the whole record."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.template.loader import render_to_string

from casework.cases.models import Case
from casework.cases.views import CasePage, CaseView, Panel
from casework.documents.models import Document
from casework.records.binding import Part
from casework.records.contents import Version
from idde.spills import duties
from idde.spills.models import Spill

ENTRIES = ("notifications", "confirmations", "record_checks")


class SpillPage(CasePage):
    template_name = "spills/spill.html"
    lead_title = "Person responsible"

    def links(self) -> list[tuple[str, Case]]:
        tied = [("Facility", self.case.establishment), ("Investigation", self.case.investigation)]
        return [(label, other) for label, other in tied if other and other.roles_of(self.user)]

    def particulars(self) -> dict[str, Any]:
        spill = self.case
        prefetch_related_objects([spill], *ENTRIES)
        photos = spill.documents.visible_to(self.roles).filter(purpose=Document.Purpose.PHOTO)
        return {"shortfalls": duties.shortfalls(spill), "photos": photos.select_related("upload")}


def record_parts(spill: Spill, version: Version) -> list[Part]:
    html = render_to_string("spills/record.html", {"case": spill, "law": spill.law})
    return [Part("Details of the spill", html=html)]


def _spills(page: CaseView) -> list[Spill] | None:
    found = page.case.spills.order_by("-learned_on", "-pk")
    return [spill for spill in found if spill.roles_of(page.user)] or None


PANEL = Panel("spills", "Spills", "spills/panel.html", _spills, about=("spills",))
