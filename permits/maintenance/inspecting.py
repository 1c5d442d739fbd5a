from datetime import date

from casework.acts import Act
from casework.inspections.actions.corrections import any_outstanding
from casework.inspections.models import Inspection
from casework.inspections.scope import Checklist, Scope
from permits.maintenance import schedule
from permits.maintenance.links import Link
from permits.maintenance.models import Duty, Practice


class PracticeScope(Scope):
    case: Practice
    purposes = (Inspection.Purpose.MAINTENANCE,)

    @property
    def is_open(self) -> bool:
        return self.case.is_working

    @property
    def section(self) -> str:
        return self.case.law.sections.corrective_action

    @property
    def work_section(self) -> str:
        return self.case.law.sections.town_repairs

    @property
    def is_towns_own(self) -> bool:
        return self.case.is_towns_own

    @property
    def first_day(self) -> date | None:
        return self.case.inspected_before if self.case.under_permit_id else self.case.built_on

    def checklists(self) -> list[Checklist]:
        return [Checklist(self.case.name, self.case.law.practice_kind(self.case.type).checklist)]

    def link(self, act: Act) -> Link:
        return Link.to(self.case, act.today)

    def follow(self, act: Act) -> None:
        practice, at_fault = self.case, any_outstanding(self.case)
        if at_fault and practice.state == Practice.State.IN_SERVICE:
            practice.find_fault()
        elif not at_fault and practice.state == Practice.State.NEEDS_CORRECTION:
            practice.return_to_service()
        by_town = practice.inspections.by_town()
        practice.duties.get(kind=Duty.Kind.TOWN_INSPECTION).done_in.set(by_town)
        latest = practice.inspections.standing().first()
        if latest is None or latest in by_town:
            practice.report_awaits_staff = False
        schedule.keep(practice, act)
