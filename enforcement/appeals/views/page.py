"""An appeal's page, and what it shows on the page of the case appealed."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from casework.cases.act_view import ActView
from casework.cases.models import Party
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
            "unlisted_party": self.unlisted_party(),
            "opens": appeal.concerns and appeal.concerns.roles_of(self.user),
            "statements": appeal.statements.prefetch_related("exhibits__upload"),
        }

    def unlisted_party(self) -> Party | None:
        """The other side, unless they follow the appeal online and so are under “People.”"""
        party, listed = parties.respondent(self.case), self.case.parties.current()
        if party and party.user_id and listed.filter(user=party.user_id).exists():
            return None
        return party

    def concerns(self, part: Panel | type[ActView]) -> bool:
        if part is Withdraw:
            return self.case.is_brought_by(self.user)
        return super().concerns(part)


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
