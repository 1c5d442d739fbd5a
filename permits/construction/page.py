from typing import Any

from django.utils import timezone

from casework.cases.views import CasePage
from casework.inspections.actions import visits
from casework.ledger.models import Purpose
from casework.notices.models import Notice
from casework.town.calendar import office_calendar
from permits.construction.actions import closing, issuing
from permits.construction.models import Permit, WorkNotice
from standards.wording import in_a_row

Kind = WorkNotice.Kind


class PermitPage(CasePage):
    case: Permit
    template_name = "construction/permit.html"

    def particulars(self) -> dict[str, Any]:
        permit, rules = self.case, self.case.law.permit
        calendar, today = office_calendar(), timezone.localdate()
        held = permit.state == Permit.State.HELD
        lacking = closing.awaited(permit) if permit.is_in_force else []
        awaits_final = (
            permit.state == Permit.State.COMPLETED and closing.FINAL_INSPECTION in lacking
        )
        repairing = closing.CHANGES in lacking
        links = self.links() if permit.state == Permit.State.CLOSED else []
        return {
            "fee_in_lieu_owed": permit.ledger.balance(Purpose.FEE_IN_LIEU),
            "permit_letter": self.permit_letter(),
            "before_issuing": in_a_row(issuing.awaited(permit)) if held else "",
            "before_closing": lacking,
            "awaits_final": awaits_final,
            "repairing": repairing,
            "final_to_schedule": awaits_final and not repairing and not visits.scheduled(permit),
            "sees_practices": any(other.kind == "practice" for _, other in links),
            "start": permit.work_notice(Kind.START),
            "stages": [(s, permit.work_notice(Kind.MILESTONE, s)) for s in permit.milestones],
            "completion": permit.work_notice(Kind.COMPLETION),
            "replaced": permit.work_notices.exclude(withdrawn_on=None),
            "earliest_start": calendar.first_day_after_notice(today, rules.notice_before_start),
            "if_finished_today": calendar.count(today, rules.notice_after_completion).due_on,
            "planned": permit.planned.all(),
            "as_builts": permit.as_builts.prefetch_related("documents__upload").order_by("-pk"),
        }

    def permit_letter(self) -> Notice | None:
        """After a deemed approval, the application's letter stands in for the permit document."""
        permit = self.case
        if not (permit.deemed and permit.approval):
            return permit.notices.released().filter(kind="permit").last()
        application = permit.approval.case
        letters = application.notices.released().filter(kind="deemed_approval")
        return letters.last() if application.roles_of(self.user) else None
