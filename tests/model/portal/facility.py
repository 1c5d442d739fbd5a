from idde.facilities.actions import registering, requiring
from tests.idde.facilities import steps
from tests.model.ordinance import facility as law
from tests.model.portal.office import WHY, Office, today


class Facility(Office):
    MODEL = law.Facility
    TAKES = {"Facility": "close reopen"}

    def __init__(self, people):
        super().__init__(people)
        self.case = steps.listed(self.clerk)

    def figures(self):
        return {"unmet": [requirement.due_on for requirement in self.case.requirements.unmet()]}

    def latest(self):
        return {"requirement": self.case.requirements.order_by("pk").last()}

    def set_requirement(self, user, due, every):
        steps.required(self.case, user, due=due.isoformat(), every_months=every)

    def find_met(self, user):
        requiring.find_met(self.case, user, on=today(), **self.latest())

    def move_date(self, user, due):
        requiring.move_date(self.case, user, due_on=due, **self.latest(), **WHY)

    def withdraw(self, user):
        requiring.withdraw(self.case, user, **self.latest(), **WHY)

    def close(self, user, on):
        registering.close(self.case, user, on=on, **WHY)

    def reopen(self, user):
        registering.reopen(self.case, user, **WHY)
