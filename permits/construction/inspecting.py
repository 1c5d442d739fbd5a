from datetime import date

from casework.inspections.models import Inspection
from casework.inspections.scope import Checklist, Scope
from permits.construction.models import Permit, WorkNotice


class PermitScope(Scope):
    case: Permit
    purposes = (Inspection.Purpose.CONSTRUCTION, Inspection.Purpose.FINAL)

    @property
    def is_open(self) -> bool:
        return self.case.may_be_inspected

    @property
    def section(self) -> str:
        return self.case.law.sections.final_inspection

    @property
    def work_section(self) -> str:
        return self.case.law.sections.town_work

    @property
    def first_day(self) -> date | None:
        return self.case.filed_on

    def doubts(self, purpose: Inspection.Purpose) -> list[str]:
        if purpose == Inspection.Purpose.FINAL and not self.case.work_notice(
            WorkNotice.Kind.COMPLETION
        ):
            return ["The holder has given no notice that the practices are finished."]
        return []

    def checklists(self) -> list[Checklist]:
        law = self.case.law
        kinds = (
            (practice, law.practice_kind(practice.kind)) for practice in self.case.planned.all()
        )
        return [
            *(
                Checklist(f"{practice} ({kind.title.lower()})", kind.checklist)
                for practice, kind in kinds
            ),
            Checklist("The site", law.maintenance.site_checklist),
        ]
