"""A violation of Article I: its notice, a stop-work order, and each day's forfeiture (§ 266-14)."""

from tests.model.ordinance.days import DAY, span
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    REVIEWER,
    Model,
    act,
    assume,
    dollars,
    either,
    lately,
    one_of,
    require,
    soon,
)

CONTINUING = ("suspected", "cited")
OPEN = (*CONTINUING, "corrected")


def own_day(model, dice):
    """One of the violation's days, or one just outside them."""
    last = model.ended_on or model.today
    inside = model.began_on + dice.randint(0, (last - model.began_on).days) * DAY
    return dice.choice([inside] * 4 + [model.began_on, last, model.began_on - DAY, last + DAY])


class Violation(Model):
    def __init__(self, today):
        super().__init__(today, "suspected")
        self.began_on, self.ended_on = today - 3 * DAY, None
        self.closed_as = self.signed = self.rate = None
        self.is_known = self.is_stopped = self.is_appealed = self.is_reversed = False
        self.is_cited = self.is_stayed = False
        # The last day of each remedial step that is not yet verified, and each sum that is fixed.
        self.steps, self.judgments = [], []

    def take_effect(self):
        going_on = "cited" if self.is_cited else "suspected"
        self.state = self.closed_as or ("corrected" if self.ended_on else going_on)

    @property
    def days(self):
        """Each calendar day from the first to the last is a separate offense (§ 266-14I)."""
        return span(self.began_on, self.ended_on or self.today)

    @property
    def fixed_days(self):
        return {day for days, _ in self.judgments for day in days}

    def last_days(self):
        return [("remedial_step", day) for day in self.steps if self.state in CONTINUING]

    def figures(self):
        accrues = self.rate and self.state != "dismissed"
        return {
            "exposure": dict.fromkeys(self.days - self.fixed_days, self.rate) if accrues else {},
            "payable": sum(amount for _, amount in self.judgments),
        }

    def tell(self):
        """Someone who never heard of the investigation is not told what becomes of it."""
        self.letters += self.is_known

    @act(DIRECTOR, due=soon)
    def sign_notice(self, due):
        assume(not self.is_reversed)
        require(self.state in CONTINUING)
        require(not self.signed)
        require(not self.is_stayed)
        require(due > self.today)
        self.signed = (self.today, due)
        self.letters += 1

    @act(DIRECTOR, 0.3)
    def take_back_notice(self):
        require(self.signed)
        self.signed = None

    @act(CLERK, 3, on=lately)
    def mail_notice(self, on):
        """If its date has come by the mailing, it moves by the days that the letter waited."""
        require(self.signed)
        signed_on, due = self.signed
        self.require_true(on, signed_on)
        self.signed, self.is_cited, self.is_known = None, True, True
        self.steps.append(due if due > on else due + (on - signed_on))
        self.decide(on)
        self.letters -= due > on  # It was counted when signed. New dates take a second letter.

    @act(REVIEWER, 0.3)
    def verify_steps(self):
        require(self.steps and self.state in CONTINUING)
        self.steps = []
        self.tell()

    @act(REVIEWER, began=one_of(0, 0, 0, -2, 1), ended_on=either(lately, own_day, one_of(None)))
    def set_days(self, began, ended_on):
        began_on = self.began_on + began * DAY
        require(self.state in OPEN)
        require((began_on, ended_on) != (self.began_on, self.ended_on))
        self.require_true(began_on)
        if ended_on:
            require(not self.signed)
            self.require_true(ended_on, began_on)
        self.began_on, self.ended_on = began_on, ended_on
        self.tell()

    def end_as(self, state):
        require(not self.signed)
        require(not self.is_stopped)
        self.closed_as = state
        self.tell()

    @act(DIRECTOR)
    def close(self):
        require(self.state == "corrected")
        self.end_as("resolved")

    @act(DIRECTOR, 0.3)
    def dismiss(self):
        require(self.state in OPEN)
        self.end_as("dismissed")

    @act(DIRECTOR)
    def reopen(self):
        assume(not self.is_reversed)
        require(self.closed_as)
        self.closed_as = None
        self.tell()

    @act(DIRECTOR, 0.5)
    def stop_work(self):
        """It need not wait for the notice (§ 266-14E), but an appeal of the notice holds it."""
        require(self.state in CONTINUING)
        require(not self.is_stopped)
        require(not self.is_stayed)
        self.is_stopped = self.is_known = True
        self.decide()

    @act(DIRECTOR)
    def retract_order(self):
        require(self.is_stopped)
        self.is_stopped = False
        self.decide()

    @act(DIRECTOR, 1.5, daily=dollars("499.99", "500", "750.25", "1000", "1000.01"))
    def set_rate(self, daily):
        require(self.state != "dismissed")
        require(500 <= daily <= 1000)
        require(daily != self.rate)
        self.rate = daily

    @act(CLERK, first=own_day, last=own_day, amount=dollars("500", "1234.56"))
    def record_judgment(self, first, last, amount):
        require(self.state != "dismissed")
        require(first <= last)
        require(span(first, last) <= self.days)
        require(not span(first, last) & self.fixed_days)
        self.judgments.append((span(first, last), amount))
        self.is_known = True
        self.letters += 1

    @act(DIRECTOR, 0.3)
    def strike_judgment(self):
        require(self.judgments)
        self.judgments.pop()

    @act(OTHERS, 0.6)
    def appeal_notice(self):
        """Days under appeal still accrue, and steps are not tolled."""
        assume(self.is_cited and not self.is_appealed and not self.is_reversed)
        self.is_appealed = self.is_stayed = True
        self.letters += 1

    @act(DIRECTOR, 0.4)
    def certify_peril(self):
        assume(self.is_appealed)
        require(self.is_stayed)
        self.is_stayed = False

    @act(OTHERS, 0.5, verdict=one_of("affirm", "reverse"))
    def decide_appeal(self, verdict):
        """A reversal dismisses the whole violation, and the Town's orders fall with it."""
        assume(self.is_appealed)
        self.is_appealed = self.is_stayed = False
        if verdict == "reverse":
            self.is_reversed = True
            self.letters += (self.state != "dismissed") + self.is_stopped
            self.closed_as, self.signed, self.is_stopped = "dismissed", None, False
