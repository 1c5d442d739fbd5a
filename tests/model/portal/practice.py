from casework.inspections.actions import corrections, visits
from casework.inspections.models import Inspection
from permits.maintenance import schedule
from permits.maintenance.actions import inventory, reports
from tests.model.ordinance import practice as law
from tests.model.portal.office import WHY, Office, today
from tests.permits import building


class Practice(Office):
    MODEL = law.Practice
    TAKES = {"Practice": "find_fault return_to_service retire"}
    REMINDERS = (schedule.REMINDER,)

    def __init__(self, people):
        super().__init__(people)
        self.case = building.older_practice(self.clerk)

    def figures(self):
        return {"next dates": {duty.kind: duty.due_on for duty in schedule.in_force(self.case)}}

    def changes(self):
        return list(corrections.outstanding(self.case))

    def report(self, user, duty, on):
        if duty == "upkeep":
            done = {"tasks": list(self.case.duties.filter(kind=duty))}
        else:
            done = {"checklist": [{"item": "The outlet is clear.", "answer": "yes"}]}
        reports.send_report(self.case, user, report=reports.Report("Morgan Miller", on, **done))

    def inspect(self, user, **found):
        visit = {"purpose": Inspection.Purpose.MAINTENANCE, "inspected_on": today()}
        visits.record_inspection(self.case, user, **visit, **found)

    def fail_inspection(self, user, due):
        self.inspect(user, passed=False, changes=[visits.Change("Clear the outlet.", due)])

    def pass_inspection(self, user, change_made):
        self.inspect(user, passed=True, made=self.changes() if change_made else [])

    def settle_change(self, user, made):
        corrections.settle_changes(self.case, user, corrections=self.changes(), made=made, **WHY)

    def give_more_time(self, user, due):
        corrections.give_more_time(self.case, user, corrections=self.changes(), due_on=due, **WHY)

    def order_work(self, user):
        corrections.order_town_work(self.case, user, corrections=self.changes(), starts_on=today())

    def retire(self, user):
        inventory.retire(self.case, user, **WHY)

    def restore(self, user):
        inventory.restore(self.case, user, **WHY)
