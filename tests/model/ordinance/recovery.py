"""The Town's costs, from the invoice to the tax roll (§ 266-14K, Wis. Stat. 66.0627)."""

from decimal import Decimal

from tests.model.ordinance.days import calendar_days
from tests.model.ordinance.terms import (
    CLERK,
    DIRECTOR,
    OTHERS,
    Model,
    act,
    assume,
    dollars,
    require,
)

WORK, LEGAL = Decimal("1000.10"), Decimal(300)


class Recovery(Model):
    """The work was done on the first day, on one parcel with no guarantee."""

    def __init__(self, today):
        super().__init__(today, "suspected", letters=1)
        self.pay_by = None
        self.owed = self.on_roll = 0
        self.is_mailed = self.is_appealed = False

    @property
    def work(self):
        """Money pays for the work first and legal costs last, so these never reach the roll."""
        return max(self.owed - LEGAL, 0)

    def last_days(self):
        return [("work_invoice", self.owed and self.pay_by)]

    def figures(self):
        return {"owed": self.owed, "on the roll": self.on_roll}

    @act(DIRECTOR, 3)
    def invoice(self):
        require(not self.pay_by)
        self.owed, self.pay_by = WORK + LEGAL, calendar_days(self.today, 30)
        self.decide()

    @act(CLERK)
    def mail_invoice(self):
        assume(self.pay_by)
        require(not self.is_mailed)
        self.is_mailed = True

    @act(CLERK, amount=dollars("0", "99.99", "200", "300", "1000.10"))
    def pay(self, amount):
        """What is on the roll is paid with the taxes."""
        assume(not self.pay_by or self.on_roll or amount <= self.owed)
        require(self.pay_by)
        require(0 < amount <= self.owed)
        self.owed -= amount

    @act(DIRECTOR, 0.3, amount=dollars("50", "1300.11"))
    def reduce(self, amount):
        require(amount <= self.owed)
        self.owed -= amount
        self.letters += 1

    @act(CLERK, 3)
    def put_on_roll(self):
        require(self.work)
        require(self.today > self.pay_by)
        require(self.is_mailed)
        require(not self.is_appealed)
        self.on_roll, self.owed = self.work, LEGAL
        self.letters += 1

    @act(CLERK, 0.6)
    def take_off_roll(self):
        require(self.on_roll)
        self.on_roll, self.owed = 0, self.owed + self.on_roll
        self.letters += 1

    @act(OTHERS, 0.3)
    def appeal_invoice(self):
        """It holds the roll back, and does not move the date to pay."""
        assume(self.pay_by and not self.is_appealed)
        self.is_appealed = True
        self.letters += 1

    @act(OTHERS, 0.5)
    def affirm(self):
        assume(self.is_appealed)
        self.is_appealed = False
