"""A petition's page, its part of the whole record, and what it shows on its discharge's page."""

from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string

from casework.cases import menu
from casework.cases.menu import Offer
from casework.cases.views import CasePage, CaseView, Panel
from casework.deadlines.models import Deadline
from casework.hearings.actions import voted
from casework.records.binding import Part
from casework.records.contents import Version
from idde.petitions import matter, parties, timeliness
from idde.petitions.actions import filing
from idde.petitions.models import Petition
from idde.petitions.views.acts import Withdraw


class PetitionPage(CasePage):
    template_name = "petitions/petition.html"
    lead_title = "Brought by"
    case: Petition

    def particulars(self) -> dict[str, Any]:
        petition = self.case
        return {
            "flags": matter.flags(petition) if petition.is_pending else [],
            "late": timeliness.lateness(petition),
            "voted": voted(petition),
            "respondent": parties.respondent(petition),
            "opens": bool(petition.concerns.roles_of(self.user)),
        }

    def other_offers(self) -> list[Offer]:
        petition = self.case
        if petition.is_pending and petition.is_brought_by(self.user) and not voted(petition):
            return [Offer(menu.YOURS, f"Withdraw the {petition.noun}", Withdraw.url(petition))]
        return []


def record_parts(petition: Petition, version: Version) -> Iterator[Part]:
    context = {"case": petition, "law": petition.law, "late": timeliness.lateness(petition)}
    html = render_to_string("petitions/record.html", context)
    yield Part(f"The {petition.noun}", petition.filed_on, html)


def _petitions_of(page: CaseView) -> dict[str, Any] | None:
    """Those that were filed and, for a party, the decisions that there is still time to contest."""
    filed = page.case.petitions.select_related("decision__appeal_deadline").order_by("-pk")
    rows = [
        {"petition": each, "opens": each.roles_of(page.user), "late": timeliness.lateness(each)}
        for each in filed
    ]
    own = [] if page.as_staff else filing.open_to(page.case, page.user)
    in_time = [each for each in own if each.appeal_deadline.status == Deadline.Status.OPEN]
    return {"rows": rows, "in_time": in_time} if rows or in_time else None


PANEL = Panel(
    "petitions",
    "Appeals and protests",
    "petitions/section.html",
    _petitions_of,
    "petitions/alert.html",
)
