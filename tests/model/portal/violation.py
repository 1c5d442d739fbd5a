from collections import Counter
from datetime import timedelta

from casework.ledger.models import Purpose
from enforcement.appeals.actions import pending
from enforcement.forfeitures import actions as forfeitures
from enforcement.forfeitures.models import Judgment
from enforcement.orders.actions import ending as orders
from enforcement.violations import citing, ending, remedying
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.orders.steps import stop_work
from tests.enforcement.violations import steps
from tests.model.ordinance import violation as law
from tests.model.portal.office import WHY, Office, today


class Violation(Office):
    MODEL = law.Violation
    TAKES = {"Violation": "cite end resume close dismiss reopen"}

    def __init__(self, people):
        super().__init__(people)
        self.case = steps.opened(self.director, began_on=today() - timedelta(days=3))

    def figures(self):
        """Every entry counts, so a day that is entered twice or never taken back shows."""
        by_day = Counter()
        for entry in self.case.ledger.filter(purpose=Purpose.EXPOSURE):
            by_day[entry.date] += entry.amount
        return {
            "exposure": {day: amount for day, amount in by_day.items() if amount},
            "payable": self.case.ledger.balance(Purpose.FORFEITURE),
        }

    def sign_notice(self, user, due):
        steps.sign(self.case, user, steps=[citing.Remedy("Seed the bare soil.", due)])

    def take_back_notice(self, user):
        citing.take_back_notice(self.case, user, **WHY)

    def mail_notice(self, user, on):
        steps.mail(self.case, user, on)

    def verify_steps(self, user):
        owed = list(self.case.steps.owed())
        remedying.verify(self.case, user, steps=owed, done_on=today(), **WHY)

    def set_days(self, user, began, ended_on):
        began_on = self.case.began_on + timedelta(days=began)
        ending.set_days(self.case, user, began_on=began_on, ended_on=ended_on, **WHY)

    def close(self, user):
        ending.close(self.case, user, **WHY)

    def dismiss(self, user):
        ending.dismiss(self.case, user, **WHY)

    def reopen(self, user):
        ending.reopen(self.case, user, **WHY)

    def stop_work(self, user):
        stop_work(self.case, user)

    def retract_order(self, user):
        orders.retract(self.case, user, order=self.case.orders.last(), **WHY)

    def set_rate(self, user, daily):
        forfeitures.set_rate(self.case, user, daily=daily, **WHY)

    def record_judgment(self, user, first, last, amount):
        fixed = {"kind": Judgment.Kind.SETTLEMENT, "entered_on": today(), "forfeiture": amount}
        forfeitures.record_judgment(self.case, user, first_day=first, last_day=last, **fixed)

    def strike_judgment(self, user):
        latest = self.case.judgments.standing().order_by("pk").last()
        forfeitures.strike_judgment(self.case, user, judgment=latest, **WHY)

    def appeal_notice(self, user):
        self.pending = self.appeal(self.case.citations.mailed().last().decision)

    def certify_peril(self, user):
        pending.certify_peril(self.pending, user, facts="The bank is about to fail.")

    def decide_appeal(self, user, verdict):
        appeals.decide(self.pending, self.clerk, verdict)
