"""The cost of an abatement, the owner's protest, and the lien (§ 266-30C)."""

from decimal import Decimal

from tests.model.ordinance.days import DAY, business_days
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    Model,
    act,
    around,
    assume,
    dollars,
    either,
    lately,
    one_of,
    require,
)

COST = Decimal("1200.50")


class Lien(Model):
    """The Town abated on the first day, and has itemized the cost."""

    def __init__(self, today):
        super().__init__(today, "confirmed", letters=1)
        self.abated_on = today
        self.amount = self.paid = self.lien = 0
        self.signed_on = self.mailed_on = self.received_on = self.pay_by = None
        self.protested_on = self.held_until = self.levied_on = None
        self.is_protested = self.is_ruled_on = False

    @property
    def owed(self):
        return self.amount - self.paid - self.lien

    @property
    def protest_by(self):
        """From the owner's receipt where that is known, and otherwise from the mailing."""
        return self.mailed_on and business_days(self.received_on or self.mailed_on, 10)

    @property
    def first_day_to_levy(self):
        if not self.mailed_on:
            return None
        after = max(self.protest_by, self.pay_by or self.protest_by) + DAY
        return max(after, self.held_until or after)

    def last_days(self):
        yield "cost_notice", not self.mailed_on and business_days(self.abated_on, 60)
        yield "cost_protest", self.protest_by
        yield "cost_payment", self.paid < self.amount and self.pay_by

    def figures(self):
        return {"owed": self.owed, "lien": self.lien}

    @act(DIRECTOR, 3)
    def sign_notice(self):
        """A late one is flagged, not barred."""
        require(not self.signed_on)
        self.signed_on, self.amount = self.today, COST
        self.letters += 1

    @act(CLERK, 3, on=lately)
    def mail_notice(self, on):
        assume(self.signed_on)
        require(not self.mailed_on)
        self.require_true(on, self.signed_on)
        self.mailed_on = on

    @act(CLERK, 0.4, on=either(lately, around("mailed_on")))
    def record_receipt(self, on):
        assume(self.signed_on and not self.levied_on)
        require(self.mailed_on)
        require(not self.is_ruled_on)
        require(on != self.received_on)
        self.require_true(on, self.mailed_on)
        self.received_on = on

    @act(CLERK, 0.7)
    def protest(self):
        assume(self.signed_on)
        require(self.mailed_on)
        require(not self.is_protested and not self.is_ruled_on)
        self.is_protested, self.protested_on = True, self.today

    @act(CLERK, 0.3)
    def withdraw_protest(self):
        assume(self.is_protested and not self.lien)
        self.is_protested, self.held_until = False, self.today

    @act(OTHERS, 0.7, amount=one_of(COST, Decimal("800.25"), 0), days=one_of(1, 5, 20))
    def rule(self, amount, days):
        """The ruling ends a lien if it changes the amount, or the protest had come in time for it.

        A date to pay on which the office is closed runs to the next business day.
        """
        assume(self.is_protested)
        if self.lien and (amount != self.amount or self.protested_on <= self.levied_on):
            self.lien = 0
        if amount and not self.lien:
            self.pay_by = business_days(self.today + (days - 1) * DAY, 1)
        self.amount, self.held_until = amount, self.today
        self.is_protested, self.is_ruled_on = False, True

    @act(CLERK, 0.4, amount=dollars("100", "333.33", "1200.50"))
    def pay(self, amount):
        """What has become a lien is paid on the lien."""
        assume(not self.signed_on or self.lien or amount <= self.owed)
        require(self.signed_on)
        require(not self.lien)
        self.paid += amount

    @act(CLERK, 3, on=either(around("first_day_to_levy"), lately))
    def levy(self, on):
        assume(self.signed_on)
        require(self.mailed_on)
        require(self.owed > 0)
        require(not self.is_protested)
        self.require_true(on, self.first_day_to_levy)
        self.lien, self.levied_on = self.owed, on
        self.letters += 1

    @act(CLERK, 0.7, amount=dollars("0", "200", "1200.50"))
    def pay_part(self, amount):
        require(self.lien)
        require(0 < amount < self.lien)
        self.paid, self.lien = self.paid + amount, self.lien - amount

    @act(CLERK, 0.3)
    def satisfy(self):
        require(self.lien)
        self.paid, self.lien = self.paid + self.lien, 0
        self.letters += 1

    @act(DIRECTOR, 0.5)
    def rescind(self):
        require(self.lien)
        self.lien = 0
