"""An illicit discharge, from the report through its notice (§ 266-29) to entry (§ 266-30B)."""

from dataclasses import dataclass
from datetime import date

from tests.model.ordinance.days import business_days, calendar_days
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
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

# A reviewer may end a case too, until it has had a notice.
DIRECTOR_OR_REVIEWER = ("director", "clerk", "party")


@dataclass
class Notice:
    signed_on: date
    comply_by: date
    fine: int
    served_on: date | None = None
    appealed_on: date | None = None
    upheld_on: date | None = None


class Discharge(Model):
    """One notice stands at a time, and the Town abates once."""

    VARIANTS = ({"paper": False}, {"paper": True})

    def __init__(self, today, paper):
        super().__init__(today, "reported")
        self.paper, self.opened_on = paper, today
        self.is_looked_into = self.is_named = self.is_known = self.is_state_told = False
        self.confirmed_on = self.notice = self.abated_on = self.closed_as = self.closed_on = None
        self.served_days, self.fines_owed = [], 0

    @property
    def served_on(self):
        return self.notice and self.notice.served_on

    @property
    def is_appealed(self):
        return self.notice and self.notice.appealed_on and not self.notice.upheld_on

    def take_effect(self):
        stages = {
            self.closed_as: self.closed_as,
            "cited": self.served_on,
            "confirmed": self.confirmed_on,
            "investigating": self.is_looked_into,
        }
        self.state = next((stage for stage, is_so in stages.items() if is_so), "reported")

    @property
    def tell_state_by(self):
        """The state hears of a removal that takes over 30 days, even once it is over."""
        if not self.confirmed_on or self.is_state_told:
            return None
        last_day = calendar_days(self.confirmed_on, 30)
        goes_on = self.abated_on and self.abated_on < (self.served_on or self.confirmed_on)
        removed_on = None if goes_on else self.abated_on
        if self.closed_as == "eliminated":
            removed_on = self.closed_on
        is_owed = removed_on > last_day if removed_on else not self.closed_as
        return last_day if is_owed else None

    @property
    def last_day_before_entry(self):
        """The date to comply, the time to appeal, and ten working days after a lost appeal."""
        if not self.served_on:
            return None
        return max(self.notice.comply_by, business_days(self.served_on, 10), self.wait or date.min)

    @property
    def wait(self):
        return self.notice.upheld_on and business_days(self.notice.upheld_on, 10)

    def last_days(self):
        yield "discharge_tell_state", self.tell_state_by
        yield "cost_notice", self.abated_on and business_days(self.abated_on, 60)
        yield from (("discharge_appeal", business_days(day, 10)) for day in self.served_days)
        if self.served_on and not self.closed_as:
            is_left = not (self.abated_on and self.abated_on >= self.served_on)
            yield "discharge_cure", (is_left or self.notice.fine) and self.notice.comply_by
            yield "discharge_entry_wait", is_left and self.wait

    def figures(self):
        return {"fines owed": self.fines_owed}

    @act(STAFF, 0.5)
    def trace(self):
        require(not self.closed_as)
        self.is_looked_into = True

    @act(REVIEWER, 1.5)
    def name_party(self):
        require(not self.closed_as or self.abated_on)
        require(not self.is_named)
        self.is_named = True

    @act(REVIEWER, 1.5, on=lately)
    def confirm(self, on):
        assume(not self.confirmed_on)
        require(not self.closed_as)
        self.require_true(on, self.opened_on)
        self.confirmed_on, self.is_looked_into = on, True

    @act(REVIEWER, 0.2)
    def withdraw_finding(self):
        assume(not self.is_state_told)
        require(self.state == "confirmed")
        require(not self.is_known)
        self.confirmed_on = None

    @act(DIRECTOR, 2, comply_by=soon, fine=one_of(0, 0, 250))
    def cite(self, comply_by, fine):
        assume(not self.notice)
        require(self.state == "confirmed")
        require(self.is_named)
        require(comply_by > self.today)
        self.notice, self.is_known = Notice(self.today, comply_by, fine), True
        self.letters += 1
        if not self.paper:
            self.serve(self.today)

    def serve(self, on):
        """The last day to comply moves by the days that a paper notice waited."""
        notice = self.notice
        if waited := (on - notice.signed_on).days:
            notice.comply_by = calendar_days(notice.comply_by, waited)
        notice.served_on = on
        self.served_days.append(on)
        self.fines_owed += notice.fine

    @act(CLERK, 3, on=lately)
    def mail_notice(self, on):
        assume(self.paper and self.notice)
        require(not self.served_on)
        self.require_true(on, self.notice.signed_on)
        self.serve(on)

    @act(DIRECTOR, 0.2)
    def withdraw_notice(self):
        """It takes its fine with it, and counts for nothing from then on."""
        assume(not self.is_appealed)
        require(self.notice)
        require(not self.closed_as)
        if self.served_on:
            self.served_days.remove(self.served_on)
            self.fines_owed -= self.notice.fine
            self.letters += 1
        self.notice = None

    @act(CLERK, 0.8)
    def appeal(self):
        """Even a late one holds entry. The board's decision is final."""
        assume(self.notice)
        require(self.served_on)
        require(not self.notice.appealed_on)
        self.notice.appealed_on = self.today

    @act(OTHERS, 0.7, verdict=one_of("uphold", "dismiss_late", "reverse"))
    def rule(self, verdict):
        assume(self.is_appealed)
        if verdict == "reverse":
            self.fines_owed -= self.notice.fine
            self.notice = None
        else:
            self.notice.upheld_on = self.today

    @act(DIRECTOR, 3, on=either(around("last_day_before_entry"), lately))
    def abate(self, on):
        """An entry is judged by its own day, so an appeal filed after it is no bar."""
        assume(not self.abated_on)
        require(self.state == "cited")
        self.require_true(on)
        require(on > self.notice.comply_by)
        require(on > business_days(self.served_on, 10))
        if self.notice.appealed_on and self.notice.appealed_on <= on:
            require(self.notice.upheld_on)
            require(on > self.wait)
        self.abated_on = on
        self.letters += 1

    @act(DIRECTOR, 0.15)
    def abate_summarily(self):
        """A nuisance needs a finding, but no notice and no waiting (§ 266-32)."""
        assume(self.is_named and not self.abated_on)
        require(self.state in ("confirmed", "cited"))
        self.abated_on, self.is_known = self.today, True
        self.letters += 1

    @act(STAFF, 0.3)
    def tell_state(self):
        require(self.tell_state_by)
        self.is_state_told = True

    @act(
        DIRECTOR_OR_REVIEWER,
        0.3,
        outcome=one_of("eliminated", "eliminated", "exempt", "unfounded", "referred"),
    )
    def close(self, outcome):
        require(not self.closed_as)
        require(outcome != "eliminated" or self.confirmed_on)
        require(not self.notice or self.served_on)
        require(not self.notice or outcome in ("eliminated", "referred"))
        self.closed_as, self.closed_on = outcome, self.today
        self.letters += self.is_known

    @act(DIRECTOR_OR_REVIEWER)
    def reopen(self):
        require(self.closed_as not in (None, "merged"))
        self.closed_as, self.is_looked_into = None, True
        self.letters += self.is_known

    @act(STAFF, 0.4)
    def merge(self):
        """A case with a finding or a responsible party is the one to keep."""
        require(self.state in ("reported", "investigating"))
        require(not self.is_named)
        self.closed_as = "merged"

    @act(STAFF)
    def unmerge(self):
        require(self.state == "merged")
        self.closed_as, self.is_looked_into = None, True
