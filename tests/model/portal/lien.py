from datetime import date, timedelta

from casework.ledger.models import Purpose
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from idde.assessments import billing, levying, liens, protests
from idde.petitions.actions import ending, filing
from tests.casework.land import plats
from tests.idde.abatement.steps import abated
from tests.idde.assessments import steps
from tests.idde.petitions import steps as petitions
from tests.idde.steps import PARCEL
from tests.model.ordinance import lien as law
from tests.model.portal.office import WHY, Office, today


class Lien(Office):
    MODEL = law.Lien

    def __init__(self, people):
        super().__init__(people)
        self.case = abated(self.director)
        plats.sell(PARCEL, self.director, steps.OWNER, on=date(2020, 1, 2))
        self.work = steps.costs(self.case, self.clerk, contractor=law.COST)

    def figures(self):
        return {
            "owed": self.case.ledger.balance(Purpose.ABATEMENT),
            "lien": sum(lien.amount for lien in liens.in_force(self.case)),
        }

    def bill(self):
        return self.case.bills.first()

    def lien(self):
        return liens.in_force(self.case).first()

    def sign_notice(self, user):
        billing.send_notice(self.case, user, works=[self.work], parcels=self.case.parcels.all())

    def mail_notice(self, user, on):
        letters = [self.bill().letter]
        record_mailing(self.case, user, notices=letters, method=Delivery.Method.MAIL, sent_on=on)

    def record_receipt(self, user, on):
        known = {"received_on": on, "how_known": "The return receipt."}
        protests.record_receipt(self.case, user, bill=self.bill(), **known)

    def protest(self, user):
        said = petitions.SAID | {"received_on": today(), "petitioner": petitions.OWNER}
        filing.file_petition(self.case, user, decision=self.bill().decision, **said)

    def withdraw_protest(self, user):
        ending.withdraw(self.bill().decision.petitions.last(), user, received_on=today())

    def rule(self, user, amount, days):
        remedy = {law.COST: "uphold", 0: "reverse"}.get(amount, "modify")
        petitions.rule(
            self.bill().decision.petitions.last(),
            self.clerk,
            remedy,
            amount=amount if remedy == "modify" else None,
            due_on=today() + timedelta(days=days) if amount else None,
        )

    def pay(self, user, amount):
        steps.pay(self.case, user, amount)

    def levy(self, user, on):
        levying.levy(self.case, user, bill=self.bill(), resolution="2027-14", adopted_on=on)

    def pay_part(self, user, amount):
        liens.pay_part(self.case, user, lien=self.lien(), amount=amount, paid_on=today())

    def satisfy(self, user):
        liens.satisfy(self.case, user, lien=self.lien(), at_office=True, paid_on=today())

    def rescind(self, user):
        levying.rescind(self.case, user, bill=self.bill(), **WHY)
