from typing import Any

from django.utils import timezone

from casework.cases.views import CasePage
from casework.ledger.models import Purpose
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
        return {
            "fee_in_lieu_owed": permit.ledger.balance(Purpose.FEE_IN_LIEU),
            "permit_letter": permit.notices.released().filter(kind="permit").last(),
            "before_issuing": in_a_row(issuing.awaited(permit)) if held else "",
            "before_closing": closing.awaited(permit) if permit.is_in_force else [],
            "start": permit.work_notice(Kind.START),
            "stages": [(s, permit.work_notice(Kind.MILESTONE, s)) for s in permit.milestones],
            "completion": permit.work_notice(Kind.COMPLETION),
            "replaced": permit.work_notices.exclude(withdrawn_on=None),
            "earliest_start": calendar.first_day_after_notice(today, rules.notice_before_start),
            "if_finished_today": calendar.count(today, rules.notice_after_completion).due_on,
            "planned": permit.planned.all(),
            "as_builts": permit.as_builts.prefetch_related("documents__upload").order_by("-pk"),
        }
