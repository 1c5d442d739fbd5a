from datetime import timedelta
from decimal import Decimal

from casework.inspections.actions import corrections, visits
from casework.inspections.models import Inspection
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from enforcement.orders.actions import ending
from enforcement.orders.actions import permit as orders
from enforcement.orders.models import Kind
from permits.applications.actions import deciding
from permits.construction.actions import closing, issuing, notices
from standards.profile import Provision
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.violations import steps as violations
from tests.model.ordinance import permit as law
from tests.model.portal.office import WHY, Office, today
from tests.permits import building
from tests.permits.agreements import examples

FEE_IN_LIEU = Decimal(9000)
ORDERS = {"suspended": Kind.SUSPENSION, "revoked": Kind.REVOCATION}


class Permit(Office):
    MODEL = law.Permit
    TAKES = {"Permit": "issue begin complete resume suspend revoke reinstate close void"}

    def __init__(self, people, fee_in_lieu):
        super().__init__(people)
        application = builders.under_review(self.party, self.clerk)
        if fee_in_lieu:
            asked = application.law.permit.fee_in_lieu_findings
            findings = [Provision(section=each.section, text="It is so.") for each in asked]
            deciding.approve_with_fee_in_lieu(
                application, self.director, amount=FEE_IN_LIEU, findings=findings
            )
        else:
            deciding.approve(application, self.director)
        self.case = application.standing_permit
        self.violations = [violations.opened(self.director, self.case) for _ in range(2)]

    def figures(self):
        given = {kind: self.case.work_notice(kind) for kind in ("start", "completion")}
        return {kind: notice and (notice.due_on, notice.is_late) for kind, notice in given.items()}

    def pay_fee(self, user):
        paid = {"purpose": Purpose.FEE_IN_LIEU, "amount": FEE_IN_LIEU, "received_on": today()}
        record_payment(self.case, user, **paid)

    def issue(self, user):
        issuing.issue_permit(self.case, user)

    def notify_start(self, user, day):
        notices.notify_start(self.case, user, event_on=day)

    def notify_completion(self, user, day):
        notices.notify_completion(self.case, user, event_on=day)

    def set_aside_completion(self, user):
        notices.set_aside_completion(self.case, user, **WHY)

    def file_as_builts(self, user):
        building.file_as_builts(self.case, user)

    def return_as_builts(self, user):
        closing.return_as_builts(self.case, user, **WHY)

    def inspect(self, user, **found):
        final = {"purpose": Inspection.Purpose.FINAL, "inspected_on": today()}
        visits.record_inspection(self.case, user, **final, **found)

    def fail_inspection(self, user, due):
        self.inspect(user, passed=False, changes=[visits.Change("Clear the outlet.", due)])

    def pass_inspection(self, user, changes_made):
        made = list(corrections.outstanding(self.case)) if changes_made else []
        self.inspect(user, passed=True, made=made)

    def record_agreement(self, user):
        examples.recorded(self.case, user)

    def close(self, user):
        closing.close_permit(self.case, user)

    def warn(self, user, violation, days):
        notice = {"grounds": "No pond was dug.", "not_before": today() + timedelta(days=days)}
        orders.give_notice(self.violations[violation], user, **notice)

    def halt(self, user, violation, kind):
        case, grounds = self.violations[violation], "No pond was dug."
        if kind == "suspended":
            orders.suspend(case, user, grounds=grounds, release_terms="Dig it.")
        else:
            orders.revoke(case, user, grounds=grounds)

    def retract(self, user, violation, kind):
        case = self.violations[violation]
        ending.retract(case, user, order=case.orders.standing(ORDERS[kind]).get(), **WHY)

    def reinstate(self, user, violation):
        orders.reinstate(self.violations[violation], user, **WHY)

    def reverse_approval(self, user):
        appeals.decide(self.appeal(self.case.approval), self.clerk, "reverse")
