"""A practice in the inventory: its schedule, and the changes that it needs (§ 266-11B)."""

from tests.model.ordinance.days import months
from tests.model.ordinance.terms import (
    DIRECTOR,
    REVIEWER,
    STAFF,
    YES_OR_NO,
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

EVERY = {"owner_inspection": 12, "upkeep": 12, "town_inspection": 60}


class Practice(Model):
    def __init__(self, today):
        super().__init__(today, "in_service")
        self.done_on = dict.fromkeys(EVERY, today)
        self.is_retired = False
        # The one change that is outstanding, if any is.
        self.change_due, self.is_ordered = None, False

    def take_effect(self):
        working = "needs_correction" if self.change_due else "in_service"
        self.state = "retired" if self.is_retired else working

    def next_dates(self):
        """Each counts from the latest day on which it was done, in whatever order entered."""
        owed = {} if self.is_retired else EVERY
        return {duty: months(self.done_on[duty], count) for duty, count in owed.items()}

    def last_days(self):
        """A duty that the owner misses is asked for again each year."""
        for duty, day in self.next_dates().items():
            while day < self.today and duty != "town_inspection":
                day = months(day, 12)
            yield duty, day
        yield "correction", self.change_due

    def figures(self):
        return {"next dates": self.next_dates()}

    @act(STAFF, 2, duty=one_of("owner_inspection", "upkeep"), on=lately)
    def report(self, duty, on):
        require(not self.is_retired)
        self.require_true(on)
        self.done_on[duty] = max(self.done_on[duty], on)

    @act(REVIEWER, due=soon)
    def fail_inspection(self, due):
        assume(not self.change_due)
        require(not self.is_retired)
        require(due >= self.today)
        self.done_on["town_inspection"] = self.today
        self.change_due, self.is_ordered = due, False
        self.decide()

    @act(REVIEWER, 0.6, change_made=YES_OR_NO)
    def pass_inspection(self, change_made):
        require(not self.is_retired)
        require(change_made or not self.change_due)
        self.done_on["town_inspection"], self.change_due = self.today, None
        self.letters += 1

    @act(REVIEWER, 0.3, made=YES_OR_NO)
    def settle_change(self, made):
        require(self.change_due)
        self.change_due = None
        self.letters += 1

    @act(REVIEWER, due=either(soon, around("change_due")))
    def give_more_time(self, due):
        require(self.change_due)
        require(due > self.change_due and due >= self.today)
        self.change_due, self.is_ordered = due, False
        self.letters += 1

    @act(DIRECTOR, 2)
    def order_work(self):
        """Only if the change was not made "in the specified time period" (§ 266-11B(8))."""
        require(self.change_due)
        require(self.today > self.change_due)
        require(not self.is_ordered)
        self.is_ordered = True
        self.decide()

    @act(DIRECTOR, 0.3)
    def retire(self):
        require(not self.is_retired)
        self.is_retired, self.change_due = True, None
        self.decide()

    @act(DIRECTOR)
    def restore(self):
        require(self.is_retired)
        self.is_retired = False
        self.letters += 1
