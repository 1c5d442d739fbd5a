from typing import Any

from casework.cases.views import CasePage, CaseView, Panel
from casework.documents.models import Document
from permits.maintenance import schedule
from permits.maintenance.models import Practice


class PracticePage(CasePage):
    case: Practice
    template_name = "maintenance/practice.html"

    def particulars(self) -> dict[str, Any]:
        practice = self.case
        drawings = practice.documents.filter(purpose=Document.Purpose.AS_BUILT)
        agreement = practice.standing_agreement
        return {
            "duties": sorted(schedule.in_force(practice), key=lambda duty: duty.due_on),
            "drawings": drawings.select_related("upload"),
            "agreement": agreement,
            "sees_agreement": agreement and agreement.roles_of(self.user),
        }


def _covered(page: CaseView) -> Any:
    built = Practice.objects.filter(under_agreement=page.case).order_by("pk")
    return [(practice, practice.roles_of(page.user)) for practice in built] or None


COVERED = Panel("built", "Practices as built", "maintenance/covered.html", _covered)
