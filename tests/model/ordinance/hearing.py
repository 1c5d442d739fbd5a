"""An appeal to the board of appeals (§ 266-15), and one to the governing board (§ 266-30A)."""

from tests.model.ordinance.days import DAY, business_days, calendar_days
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    Model,
    act,
    around,
    assume,
    either,
    lately,
    one_of,
    require,
)

PENDING = ("filed", "scheduled")
# A letter for each of five seats: yes, no, abstains, recused or absent.
VOTES = one_of("yyyyy", "yyynn", "yynna", "yyaan", "yynr-", "yynn-", "yyaar", "yyr--", "ynn--")


class Hearing(Model):
    """The decision that is appealed was made, sent and appealed on the first day."""

    def __init__(self, today):
        super().__init__(today, "filed", letters=1)
        self.last_day_to_file = self.time_to_file(today)
        self.decided_on = self.filed_on = today
        self.meets_on = self.heard_on = self.carried = self.result = None
        self.has_record = self.is_lifted = False

    def figures(self):
        return {
            "holds the Town": self.state in PENDING and not self.is_lifted,
            "late": self.filed_on > self.last_day_to_file,
            "result": self.result,
        }

    @act(CLERK, 2, days=one_of(0, 0, 0, 1, 10, 50))
    def docket(self, days):
        require(self.state == "filed")
        self.state, self.meets_on = "scheduled", self.today + days * DAY

    @act(CLERK, 0.5)
    def take_off(self):
        assume(self.state == "scheduled")
        require(not self.has_record)
        self.state, self.meets_on = "filed", None

    @act(CLERK, 0.6, days=one_of(1, 20))
    def continue_hearing(self, days):
        assume(self.state == "scheduled")
        require(not self.carried)
        self.meets_on, self.has_record = max(self.meets_on, self.today) + days * DAY, False

    @act(CLERK, 3, votes=VOTES, remedy=one_of("keep", "reverse"))
    def hear(self, votes, remedy):
        """Three of five are a quorum, and a motion needs a majority of those who sit.

        One who abstains sits, and is not a yes. One who is recused does not sit.
        """
        assume(self.meets_on and not self.has_record)
        require(self.state == "scheduled")
        require(self.meets_on <= self.today)
        self.has_record = True
        if (sitting := sum(vote in "yna" for vote in votes)) >= 3:
            self.heard_on = self.heard_on or self.meets_on
            self.carried = remedy if votes.count("y") > sitting / 2 else None

    @act(CLERK, on=either(lately, around("meets_on")))
    def file_decision(self, on):
        """It takes effect when its signed copy is filed, not at the vote."""
        require(self.state == "scheduled")
        require(self.carried)
        self.require_true(on, self.meets_on)
        self.state, self.result, self.ended_on = "decided", self.carried, on
        self.letters += 1

    @act(CLERK, 0.5, on=either(around("last_day_to_file"), lately))
    def correct_filing(self, on):
        """However late it is, only the board turns it away."""
        assume(not self.meets_on and not self.heard_on)
        require(self.state in PENDING)
        self.require_true(on, self.decided_on)
        require(on != self.filed_on)
        self.filed_on = on
        self.letters += 1

    @act(CLERK, 0.4)
    def withdraw(self):
        require(self.state in PENDING)
        self.state = "withdrawn"
        self.letters += 1

    @act(CLERK)
    def reinstate(self):
        """It keeps any place that it still has on an agenda."""
        require(self.state == "withdrawn")
        self.state = "scheduled" if self.meets_on else "filed"
        self.letters += 1


class Appeal(Hearing):
    def time_to_file(self, decided_on):
        return calendar_days(decided_on, 30)

    def last_days(self):
        return [("court_review", self.result and calendar_days(self.ended_on, 30))]

    @act(DIRECTOR, 0.5)
    def certify_peril(self):
        require(self.state in PENDING)
        require(not self.is_lifted)
        self.is_lifted = True
        self.letters += 1

    @act(DIRECTOR, 0.5)
    def withdraw_certificate(self):
        require(self.state in PENDING)
        require(self.is_lifted)
        self.is_lifted = False
        self.letters += 1


class Petition(Hearing):
    def time_to_file(self, decided_on):
        return business_days(decided_on, 10)

    def last_days(self):
        """It is heard when a quorum first sits on it. Missing the day decides nothing."""
        last_day = business_days(self.filed_on, 30)
        is_owed = self.state in PENDING and not (self.heard_on and self.heard_on <= last_day)
        return [("petition_hearing", is_owed and last_day)]

    @act(CLERK, 0.4)
    def withdraw(self):
        """Not so as to escape a vote that has been taken."""
        require(not (self.state in PENDING and self.carried))
        super().withdraw()
