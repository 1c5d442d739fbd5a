from datetime import timedelta
from decimal import Decimal

from django.db.models import Sum

from casework.costs.actions import Cost
from casework.costs.models import CostItem
from casework.inspections.actions.corrections import record_town_work
from permits.construction.actions import issuing
from permits.guarantees import expiry
from permits.guarantees.account import Account
from permits.guarantees.actions import drawing, posting, releasing, requiring
from permits.guarantees.models import Instrument
from standards.guarantee import Part
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.model.ordinance import guarantee as law
from tests.model.portal.office import WHY, Office, today
from tests.permits import building
from tests.permits.guarantees import steps


class Guarantee(Office):
    MODEL = law.Guarantee
    REMINDERS = (expiry.LETTER,)

    def __init__(self, people):
        super().__init__(people)
        required = steps.amounts(**law.REQUIRED)
        self.case = builders.permit(self.party, self.clerk, self.director, guarantee=required)

    def instruments(self):
        return list(self.case.instruments.order_by("pk"))

    def figures(self):
        account = Account.of(self.case)
        held = [(each.expires_on, account.held_in(each)) for each in self.instruments()]
        cents = self.case.ledger.filter(account="guarantee").aggregate(sum=Sum("amount_cents"))
        return {
            "instruments": [(day, both.construction, both.maintenance) for day, both in held],
            "in the ledger": Decimal(cents["sum"] or 0) / 100,
            "unrecovered": sum(work.unrecovered for work in self.case.works.all()),
        }

    def post(self, user, expires_on, construction, maintenance):
        number = f"B-{len(self.instruments())}"
        bond = posting.Paper(Instrument.Kind.BOND, "Example Surety", number, expires_on)
        steps.post(self.case, user, bond if expires_on else steps.CASH, construction, maintenance)

    def renew(self, user, which, expires_on):
        renewal = {"instrument": self.instruments()[which], "expires_on": expires_on}
        posting.renew(self.case, user, **renewal, **steps.arrived(user))

    def issue(self, user):
        issuing.issue_permit(self.case, user)

    def set_amount(self, user, **amounts):
        requiring.require(self.case, user, guarantee=steps.amounts(**amounts), **WHY)

    def release_share(self, user, percent):
        releasing.release_for_stage(self.case, user, stage="Grading", percent=percent)

    def release_amount(self, user, amount):
        releasing.release_for_stage(self.case, user, stage="Grading", amount=amount)

    def file_as_builts(self, user):
        building.file_as_builts(self.case, user)

    def release_on_as_builts(self, user):
        releasing.release_on_as_builts(self.case, user)

    def release_on_handover(self, user):
        releasing.release_on_handover(self.case, user)

    def release_excess(self, user):
        releasing.release_excess(self.case, user)

    def do_work(self, user, cost):
        costs = [Cost(CostItem.Kind.CONTRACTOR, "Dredging", cost)]
        record_town_work(self.case, user, description="Dredged", finished_on=today(), costs=costs)

    def give_notice(self, user, days):
        cure_by = None if days is None else today() + timedelta(days=days)
        steps.notice(self.case, user, cure_by=cure_by)

    def withdraw_notice(self, user):
        drawing.withdraw_notice(self.case, user, notice=self.case.default_notices.last(), **WHY)

    def appeal_notice(self, user):
        self.pending = self.appeal(self.case.default_notices.last().letter.decision)

    def decide_appeal(self, user, verdict):
        appeals.decide(self.pending, self.clerk, verdict)

    def draw(self, user, part):
        steps.draw(self.case, user, self.case.works.last(), Part(part))
