from casework.ledger.models import Purpose
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from enforcement.recovery.actions import charging, invoicing
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.recovery import steps
from tests.enforcement.violations import steps as violations
from tests.model.ordinance import recovery as law
from tests.model.portal.office import WHY, Office, today


class Recovery(Office):
    MODEL = law.Recovery

    def __init__(self, people):
        super().__init__(people)
        self.case = violations.opened(self.director)
        self.work = steps.work(self.case, self.director, law.WORK, law.LEGAL)

    def figures(self):
        return {
            "owed": self.case.ledger.balance(Purpose.TOWN_WORK),
            "on the roll": sum(charge.amount for charge in self.charges()),
        }

    def charges(self):
        return list(charging.charges_on(self.case).standing())

    def sent(self):
        return self.work.invoices.first()

    def invoice(self, user):
        invoicing.send_invoice(self.case, user, work=self.work)

    def mail_invoice(self, user):
        mailing = {"method": Delivery.Method.MAIL, "sent_on": today()}
        record_mailing(self.case, user, notices=[self.sent().letter], **mailing)

    def pay(self, user, amount):
        steps.pay(self.case, user, amount)

    def reduce(self, user, amount):
        invoicing.reduce_invoice(self.case, user, invoice=self.sent(), amount=amount, **WHY)

    def put_on_roll(self, user):
        charging.put_on_roll(self.case, user, invoice=self.sent())

    def take_off_roll(self, user):
        charging.cancel_charges(self.case, user, charges=self.charges(), **WHY)

    def appeal_invoice(self, user):
        self.pending = self.appeal(self.sent().decision)

    def affirm(self, user):
        appeals.decide(self.pending, self.clerk, "affirm")
