"""A facility, and a practice that the Town requires of it by a date (§§ 266-26 and 266-27)."""

from tests.model.ordinance.days import months
from tests.model.ordinance.terms import (
    REVIEWER,
    STAFF,
    Model,
    act,
    around,
    assume,
    either,
    lately,
    one_of,
    require,
    soon,
)


class Facility(Model):
    def __init__(self, today):
        super().__init__(today, "active")
        self.due = self.first_due = self.every = self.rounds = None

    def last_days(self):
        return [("facility_requirement", self.state == "active" and self.due)]

    def figures(self):
        return {"unmet": [self.due] if self.due else []}

    def require_unmet(self):
        require(self.state == "active")
        require(self.due)

    @act(REVIEWER, 2, due=soon, every=one_of(None, 1, 12))
    def set_requirement(self, due, every):
        assume(not self.due)
        require(self.state == "active")
        require(due >= self.today)
        self.due, self.first_due, self.every, self.rounds = due, due, every, 0
        self.letters += 1

    @act(REVIEWER)
    def find_met(self):
        """Each round counts from the first date, so neither delay nor a short month shifts it."""
        self.require_unmet()
        self.rounds += 1
        self.due = self.every and months(self.first_due, self.rounds * self.every)

    @act(REVIEWER, 0.7, due=either(soon, around("due")))
    def move_date(self, due):
        self.require_unmet()
        require(due >= self.today and due != self.due)
        self.due = due
        self.letters += 1

    @act(REVIEWER, 0.3)
    def withdraw(self):
        self.require_unmet()
        self.due = None
        self.letters += 1

    @act(STAFF, 0.4, on=lately)
    def close(self, on):
        require(self.state == "active")
        self.require_true(on)
        self.state = "closed"

    @act(STAFF)
    def reopen(self):
        require(self.state == "closed")
        self.state = "active"
