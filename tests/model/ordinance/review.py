"""The review of an application (§ 266-9C) and of a modification (§ 266-9D(5))."""

from decimal import Decimal

from tests.model.ordinance.days import DAY, business_days
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    PARTY,
    REVIEWER,
    Model,
    act,
    around,
    assume,
    dollars,
    either,
    lately,
    one_of,
    require,
    soon,
)

ON_THE_CLOCK = ("proposed", "under_review", "information_requested")
PENDING = ("awaiting_fee", "incomplete", *ON_THE_CLOCK)
UNANSWERED = (*PENDING, "approval_ordered")
GRANTED = ("approved", "deemed_approved", "accepted_as_minor")
FEE = Decimal(700)


def arrival(model, dice):
    """What is sent online arrives today."""
    return lately(model, dice) if model.paper else model.today


def later(model, dice):
    return (model.due or model.today) + dice.choice([0, 1, 10, 40]) * DAY


class Review(Model):
    """What the two share: the clock, the answer, corrections of the record, and the board."""

    def __init__(self, today, paper=False):
        super().__init__(today, "draft")
        self.paper = paper
        self.filed_on = self.undecided_since = self.received_on = self.requested_on = None
        self.due = self.extended_to = self.claimable_since = None
        self.missed = []
        self.signed = self.answer = None
        self.has_signed = self.was_complete = self.heard = False

    def last_days(self):
        return [("review", self.due)]

    def figures(self):
        return {"claimable since": self.claimable_since, "in force": self.state in GRANTED}

    def start(self, on):
        """Thirty business days, or the applicant's written date if that is later."""
        self.state = "under_review"
        self.due = max(business_days(on, 30), self.extended_to or on)

    def stop(self, state):
        self.state, self.due, self.signed = state, None, None

    def take_effect(self):
        """Silence approves on the next calendar day, unless the applicant owed an answer."""
        if self.due and self.due < self.today:
            self.missed.append(self.due)
            lapses_on = self.due + DAY
            if self.state == "under_review":
                self.stop("deemed_approved")
                self.answer = self.decide(lapses_on)
            else:
                self.stop(self.state)
                self.claimable_since = self.claimable_since or lapses_on

    def require_since_the_lapse(self, on, since):
        """What came before a lapse would undo it, which takes a correction."""
        self.require_true(on, max(since, self.claimable_since or since))

    @act(REVIEWER, 1.5)
    def request_information(self):
        require(self.state == "under_review")
        require(not self.signed)
        self.state, self.requested_on = "information_requested", self.today
        self.letters += 1

    @act(PARTY, 2, on=arrival)
    def answer_request(self, on):
        require(self.state == "information_requested")
        self.require_since_the_lapse(on, self.requested_on)
        self.received_on, self.signed = on, None
        self.start(on)
        self.letters += 1

    @act(PARTY, until=later, on=arrival)
    def extend(self, until, on):
        require(self.due)
        self.require_since_the_lapse(on, self.undecided_since)
        require(until > self.due)
        self.due = self.extended_to = until
        self.letters += 1

    @act(PARTY, 0.1, on=arrival)
    def withdraw(self, on):
        require(self.state in UNANSWERED)
        self.require_since_the_lapse(on, self.filed_on)
        self.stop("withdrawn")
        self.letters += 1

    @act(DIRECTOR, 0.4)
    def approve(self):
        require(self.state in (*ON_THE_CLOCK, "approval_ordered"))
        require(not (self.state == "proposed" and self.due))
        self.sign("approved")

    @act(DIRECTOR, 0.4)
    def disapprove(self):
        require(self.state in PENDING)
        require(not (self.state == "proposed" and self.due))
        self.sign("disapproved")

    def sign(self, outcome):
        """The Town must inform, so a letter on paper decides nothing until it is mailed."""
        require(not self.signed)
        if self.paper:
            self.signed, self.has_signed = (outcome, self.today), True
            self.letters += 1
        else:
            self.inform(outcome, self.today)

    def inform(self, outcome, on):
        self.was_complete = self.state in ON_THE_CLOCK
        self.stop(outcome)
        self.answer = self.decide(on)

    @property
    def last_missed(self):
        return self.missed[-1] if self.missed else None

    def require_in_time(self, on):
        flagged = self.state in ON_THE_CLOCK and self.claimable_since
        require(flagged or self.state == "deemed_approved")
        assume(len(self.missed) == 1 and not self.due and not self.signed)
        self.require_true(on, self.undecided_since)
        require(on <= self.last_missed)

    def undo_lapse(self):
        """Legal dates govern. The case stands as on its last day, and the correction is sent."""
        self.due, self.claimable_since = self.missed.pop(), None
        if self.state == "deemed_approved":
            self.state = "under_review"
            self.appeals.remove(self.answer)
            self.answer = None
        self.decide()

    @act(DIRECTOR, on=around("last_missed"), until=either(around("last_missed"), soon))
    def correct_extension(self, on, until):
        self.require_in_time(on)
        require(until > self.last_missed)
        self.undo_lapse()
        self.due = self.extended_to = until

    @act(DIRECTOR, 0.2, on=around("last_missed"))
    def correct_withdrawal(self, on):
        self.require_in_time(on)
        self.undo_lapse()
        self.stop("withdrawn")

    @act(DIRECTOR, 0.4, on=around("last_missed"))
    def correct_refusal(self, on):
        self.require_in_time(on)
        self.undo_lapse()
        self.inform("disapproved", on)
        self.letters -= 1  # It went out without the portal.

    @act(OTHERS, verdict=one_of("affirm", "reverse", "remand", "remand"))
    def overrule(self, verdict):
        """A neighbor appeals the answer, and the board decides (§ 266-15A)."""
        assume(self.answer and not self.heard)
        self.letters += 1
        if self.state == "disapproved" and verdict != "affirm":
            self.undecided_since, self.extended_to = self.today, None
            self.state = "approval_ordered"
            if verdict == "remand":
                self.review_afresh()
        elif verdict == "reverse":
            self.state = "overturned"
        else:
            self.heard = True
            return
        self.answer = None
        self.letters += 1

    def review_afresh(self):
        self.start(self.today)


class Application(Review):
    VARIANTS = ({"paper": False}, {"paper": True})

    def __init__(self, today, paper):
        super().__init__(today, paper)
        self.charged, self.payments, self.items_on = 0, [], None

    @property
    def owed(self):
        return self.charged - sum(amount for _, amount in self.payments)

    def figures(self):
        return super().figures() | {"fee owed": self.owed}

    def weigh(self):
        """The clock starts on the day that the last item, the fee included, reached the Town."""
        if not self.items_on:
            self.state = "incomplete"
        elif self.owed > 0:
            self.state = "awaiting_fee"
        else:
            by_day = sorted(self.payments)
            paid = (day for day, _ in by_day if sum(a for d, a in by_day if d <= day) >= FEE)
            self.start(max(self.items_on, next(paid)))

    @act(PARTY, 5, on=arrival)
    def file(self, on):
        require(self.state == "draft")
        self.require_true(on)
        self.filed_on = self.undecided_since = self.received_on = self.items_on = on
        self.state, self.charged = "awaiting_fee", FEE
        self.letters += 2  # The invoice and the receipt.

    @act(CLERK, 3, amount=dollars("700", "700", "699.99", "350", "0"), on=lately)
    def pay(self, amount, on):
        require(self.state != "draft")
        assume(self.owed > 0)
        require(amount > 0)
        self.require_true(on)
        self.payments.append((on, amount))
        if self.state == "awaiting_fee":
            self.weigh()
            self.letters += self.state == "under_review"

    @act(CLERK, 0.3)
    def return_check(self):
        """It stops nothing until staff find in writing that the fee is absent."""
        assume(self.payments and self.state in PENDING)
        self.payments.pop()

    @act(REVIEWER, 0.6, item=one_of("fee", "plan"))
    def find_absent(self, item):
        require(self.state in PENDING)
        require(not self.claimable_since)
        require(item == "plan" or self.owed > 0)
        if item == "plan":
            self.items_on = None
        self.stop(self.state)
        self.weigh()
        self.decide()

    @act(PARTY, 3, on=arrival)
    def supply(self, on):
        require(self.state == "incomplete")
        self.require_true(on, self.received_on)
        self.received_on = self.items_on = on
        self.signed = None
        self.weigh()
        self.letters += 1

    @act(CLERK, 2, on=lately)
    def mail_decision(self, on):
        assume(self.has_signed)
        require(self.signed)
        outcome, signed_on = self.signed
        self.require_true(on, signed_on)
        self.inform(outcome, on)
        self.letters -= 1  # It was counted when it was signed.

    @act(DIRECTOR, 0.1)
    def exempt(self):
        require(self.state in PENDING)
        self.sign("exempt")

    def inform(self, outcome, on):
        super().inform(outcome, on)
        if outcome == "exempt" and not self.payments:
            self.charged = 0

    def review_afresh(self):
        """One that was never complete gets no clock until it is."""
        if self.was_complete:
            self.start(self.today)
        else:
            self.items_on = self.items_on and self.today
            self.weigh()


class Modification(Review):
    def __init__(self, today):
        super().__init__(today)
        self.permit_is_void = False

    @act(PARTY, 5)
    def propose(self):
        """Its time runs from receipt, whenever staff choose review."""
        require(self.state == "draft")
        require(not self.permit_is_void)
        self.filed_on = self.undecided_since = self.today
        self.start(self.today)
        self.state = "proposed"
        self.letters += 1

    @act(REVIEWER, 2)
    def require_review(self):
        require(self.state == "proposed")
        require(self.due)
        self.state = "under_review"
        self.decide()

    @act(DIRECTOR, 0.3)
    def accept_as_minor(self):
        require(self.state == "proposed")
        self.sign("accepted_as_minor")

    @act(OTHERS, 0.1)
    def void_permit(self):
        assume(not self.permit_is_void)
        self.permit_is_void = True

    def take_effect(self):
        """A pending one ends with its permit."""
        if self.permit_is_void and self.state in UNANSWERED:
            self.stop("void")
            self.letters += 1
        super().take_effect()

    def require_in_time(self, on):
        """The plan of a permit that has ended can no longer change."""
        super().require_in_time(on)
        require(not self.permit_is_void)

    @act(OTHERS, verdict=one_of("affirm", "reverse", "remand", "remand"))
    def overrule(self, verdict):
        assume(not self.permit_is_void)
        super().overrule(verdict)
