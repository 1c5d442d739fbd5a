"""A permit's life (§§ 266-9D and F), and the orders that halt it (§§ 266-14F and G).

It never expires: only the notice of a passed final inspection ends it.
"""

from tests.model.ordinance.days import DAY, business_days
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    PARTY,
    REVIEWER,
    YES_OR_NO,
    Model,
    act,
    assume,
    either,
    lately,
    one_of,
    require,
    soon,
)

IN_FORCE = ("issued", "under_construction", "completed")
# Two violations stand against the permit, and each has orders of its own.
VIOLATION = one_of(0, 0, 0, 1)


class Permit(Model):
    VARIANTS = ({"fee_in_lieu": False}, {"fee_in_lieu": True})

    def __init__(self, today, fee_in_lieu):
        # Its one letter is the permit itself, or the invoice for the fee that holds it back.
        super().__init__(today, "held" if fee_in_lieu else "issued", letters=1)
        self.stage, self.is_unpaid = self.state, fee_in_lieu
        self.start = self.completion = None
        self.has_as_builts = self.has_agreement = self.has_passed = self.is_reversed = False
        self.changes, self.warned, self.orders = [], {}, set()

    def take_effect(self):
        """The gravest order in force governs, and the work stands where it stood."""
        kinds = {kind for _, kind in self.orders} if self.stage in IN_FORCE else set()
        self.state = next((kind for kind in ("revoked", "suspended") if kind in kinds), self.stage)

    def last_days(self):
        return [("correction", day) for day in self.changes]

    def figures(self):
        """Three business days before the work starts, and five after it ends (§ 266-9D(3))."""
        late = {}
        for name, notice, days in (("start", self.start, -3), ("completion", self.completion, 5)):
            last_day = notice and business_days(notice["of"], days)
            late[name] = notice and (last_day, notice["given"] > last_day)
        return late

    @act(CLERK, 2)
    def pay_fee(self):
        assume(self.is_unpaid and self.state == "held")
        self.is_unpaid = False

    @act(DIRECTOR, 2)
    def issue(self):
        require(self.state == "held")
        require(not self.is_unpaid)
        self.stage = "issued"
        self.letters += 1

    @act(PARTY, day=either(soon, lately))
    def notify_start(self, day):
        require(self.state in IN_FORCE)
        require(not (self.completion and day > self.completion["of"]))
        require(not (self.start and day < self.today))
        is_put_off = self.start and self.today <= self.start["of"] <= day
        self.start = {"of": day, "given": self.start["given"] if is_put_off else self.today}
        if self.stage == "issued":
            self.stage = "under_construction"

    @act(PARTY, day=lately)
    def notify_completion(self, day):
        require(self.state in IN_FORCE)
        self.require_true(day, self.start and self.start["of"])
        was_told = self.completion and day <= self.completion["given"]
        self.completion = {"of": day, "given": self.completion["given"] if was_told else self.today}
        self.stage = "completed"

    @act(REVIEWER, 0.5)
    def set_aside_completion(self):
        require(self.state == "completed")
        self.stage, self.completion = "under_construction", None

    @act(PARTY)
    def file_as_builts(self):
        require(self.state in IN_FORCE)
        self.has_as_builts = True

    @act(REVIEWER, 0.3)
    def return_as_builts(self):
        require(self.state in IN_FORCE)
        require(self.has_as_builts)
        self.has_as_builts = False
        self.letters += 1

    @act(REVIEWER, 0.4, due=soon)
    def fail_inspection(self, due):
        require(self.stage in IN_FORCE)
        require(due >= self.today)
        self.has_passed = False
        self.changes.append(due)
        self.decide()

    @act(REVIEWER, changes_made=YES_OR_NO)
    def pass_inspection(self, changes_made):
        require(self.stage in IN_FORCE)
        require(changes_made or not self.changes)
        self.has_passed, self.changes = True, []
        self.letters += 1

    @act(OTHERS)
    def record_agreement(self):
        assume(not self.has_agreement and self.state != "void")
        self.has_agreement = True

    @act(DIRECTOR, 2)
    def close(self):
        require(self.state in IN_FORCE)
        require(self.has_as_builts)
        require(self.has_passed)
        require(self.has_agreement)
        self.stage = "closed"
        self.decide()

    @act(DIRECTOR, 0.7, violation=VIOLATION, days=one_of(0, 0, 1, 3))
    def warn(self, violation, days):
        require(self.stage in IN_FORCE)
        require((violation, "revoked") not in self.orders)
        self.warned[violation] = self.today + days * DAY

    @act(DIRECTOR, 1.5, violation=VIOLATION, kind=one_of("suspended", "revoked"))
    def halt(self, violation, kind):
        """Only "following written notification of the responsible party" (§ 266-9D)."""
        require(self.stage in IN_FORCE)
        require(not self.orders & {(violation, kind), (violation, "revoked")})
        require(violation in self.warned)
        require(self.today >= self.warned[violation])
        self.orders.add((violation, kind))

    @act(DIRECTOR, violation=VIOLATION, kind=one_of("suspended", "revoked"))
    def retract(self, violation, kind):
        assume((violation, kind) in self.orders)
        self.orders.remove((violation, kind))

    @act(DIRECTOR, violation=VIOLATION)
    def reinstate(self, violation):
        """It spends the warning too."""
        own = {order for order in self.orders if order[0] == violation}
        require(own)
        self.orders -= own
        self.warned.pop(violation, None)

    @act(OTHERS, 0.08)
    def reverse_approval(self):
        """The board's reversal voids a permit, unless it has run its course."""
        assume(not self.is_reversed)
        self.is_reversed = True
        if self.state != "closed":
            self.stage, self.changes = "void", []
