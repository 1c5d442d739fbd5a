"""An appeal's page, and what it shows on the page of the case appealed."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from casework.cases import menu
from casework.cases.menu import Offer
from casework.cases.views import CasePage, CaseView, Panel
from casework.hearings.actions import voted
from enforcement.appeals import matter, parties
from enforcement.appeals.actions.pending import is_stayed
from enforcement.appeals.models import Appeal
from enforcement.appeals.views.acts import Withdraw
from permits.construction.models import Permit


class AppealPage(CasePage):
    template_name = "appeals/appeal.html"
    lead_title = "Brought by"
    case: Appeal

    def particulars(self) -> dict[str, Any]:
        appeal = self.case
        return {
            "flags": matter.flags(appeal) if appeal.is_pending else [],
            "is_stayed": is_stayed(appeal),
            "voted": voted(appeal),
            "is_appellant": appeal.is_brought_by(self.user),
            "respondent": parties.respondent(appeal),
            "opens": appeal.concerns and appeal.concerns.roles_of(self.user),
            "statements": appeal.statements.prefetch_related("exhibits__upload"),
        }

    def other_offers(self) -> list[Offer]:
        if self.case.is_pending and self.case.is_brought_by(self.user):
            return [Offer(menu.YOURS, f"Withdraw the {self.case.noun}", Withdraw.url(self.case))]
        return []


@dataclass(frozen=True)
class Row:
    appeal: Appeal
    opens: bool
    is_stayed: bool


def _appeals_of(page: CaseView) -> list[Row] | None:
    """A permit also shows the appeals of the approval that it rests on."""
    about = Q(concerns=page.case)
    if isinstance(page.case, Permit) and page.case.approval_id:
        about |= Q(decision=page.case.approval_id)
    appeals = Appeal.objects.filter(about).select_related("decision").order_by("-pk")
    return [Row(a, bool(a.roles_of(page.user)), is_stayed(a)) for a in appeals] or None


PANEL = Panel("appeals", "Appeals", "appeals/section.html", _appeals_of, "appeals/alert.html")
