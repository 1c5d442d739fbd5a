from casework.ledger import actions as ledger
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from casework.timers.sweep import settle_all
from permits.applications import checklist, drafting
from permits.applications.actions import corrections, deciding, filing, requests, review
from permits.applications.models import Ruling
from permits.modifications import proposing, triage
from standards.profile import Provision
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.model.ordinance import review as law
from tests.model.portal.office import WHY, Office
from tests.permits.modifications import changes


class Review(Office):
    paper = False

    def figures(self):
        return {"claimable since": self.case.approval_claimable_since, "in force": self.in_force()}

    def sender(self, user):
        """A paper applicant's letters are entered by the clerk."""
        return self.clerk if self.paper and user == self.party else user

    def dated(self, on):
        return {"received_on": on if self.paper else None}

    def evidence(self, on):
        return WHY | {"on": on, "evidence": self.scan()}

    def request_information(self, user):
        for comment in requests.awaiting_staff(self.case) if self.case.is_pending else ():
            requests.close_comment(self.case, user, comment=comment)
        requests.draft_comment(self.case, user, text="Show the emergency spillway.")
        self.drafted()
        requests.request_information(self.case, user)

    def answer_request(self, user, on):
        user = self.sender(user)
        if self.case.state == "information_requested":
            with drafting.editing(self.case, user) as copy:
                for comment in self.case.open_request.comments.all():
                    drafting.set_reply(copy, comment, "See sheet C4.")
                if self.paper:
                    drafting.attach(copy, *self.scan(), [])
            self.drafted()
        filing.answer_request(self.case, user, **self.dated(on))

    def extend(self, user, until, on):
        filing.grant_extension(self.case, self.sender(user), until=until, **self.dated(on))

    def withdraw(self, user, on):
        filing.withdraw(self.case, self.sender(user), **self.dated(on))

    def approve(self, user):
        deciding.approve(self.case, user)

    def disapprove(self, user):
        reasons = [Provision(section="§ 266-8D(1)", text="The pond is too small.")]
        deciding.disapprove(self.case, user, reasons=reasons)

    def correct_extension(self, user, on, until):
        corrections.correct_extension(self.case, user, until=until, **self.evidence(on))

    def correct_withdrawal(self, user, on):
        corrections.correct_withdrawal(self.case, user, **self.evidence(on))

    def correct_refusal(self, user, on):
        letter = {"outcome": Ruling.Outcome.DISAPPROVAL, "terms": ["The pond is too small."]}
        corrections.correct_decision(
            self.case, user, officer=self.director, **letter, **self.evidence(on)
        )

    def overrule(self, user, verdict):
        settle_all()  # Nobody can appeal a deemed approval before a page has shown it.
        appeal = self.appeal(self.case.reread().answer)
        appeals.decide(appeal, self.clerk, verdict, terms="Look again.")


class Application(Review):
    MODEL, SHORT_WALKS = law.Application, 2
    TAKES = {
        "Application": "file await_items await_fee begin_review request_information "
        "receive_answer approve disapprove deem_approved exempt withdraw reopen remand "
        "order_approval overturn"
    }

    def __init__(self, people, paper):
        super().__init__(people)
        self.paper = paper
        self.case = builders.draft(self.sender(self.party), on_paper=paper)

    def in_force(self):
        return self.case.standing_permit is not None

    def figures(self):
        return super().figures() | {"fee owed": self.case.ledger.balance(Purpose.PERMIT_FEE)}

    def file(self, user, on):
        filing.file_application(self.case, self.sender(user), **self.dated(on))

    def pay(self, user, amount, on):
        paid = {"purpose": Purpose.PERMIT_FEE, "amount": amount, "received_on": on}
        ledger.record_payment(self.case, user, **paid)

    def return_check(self, user):
        check = self.case.ledger.standing().filter(kind=LedgerEntry.Kind.PAYMENT).latest("pk")
        ledger.reverse_entry(self.case, user, entry=check, **WHY)

    def find_absent(self, user, item):
        items = checklist.required_items(self.case.submittals.first())
        key = next(each.key for each in items if not each.typed) if item == "plan" else item
        review.find_absent(self.case, user, items=[key], explanation="The file is blank.")

    def supply(self, user, on):
        user = self.sender(user)
        if self.case.state == "incomplete":
            with drafting.editing(self.case, user) as copy:
                builders.complete(copy, user)
            self.drafted()
        filing.supply_items(self.case, user, **self.dated(on))

    def mail_decision(self, user, on):
        letter = self.case.rulings.exclude(notice=None).last().notice
        record_mailing(self.case, user, notices=[letter], method=Delivery.Method.MAIL, sent_on=on)

    def exempt(self, user):
        deciding.exempt(self.case, user, section="§ 266-4A(2)(b)", explanation="It is a farm.")


class Modification(Review):
    MODEL = law.Modification
    TAKES = {"Modification": "propose require_review void", "Application": "accept_as_minor"}

    def __init__(self, people):
        super().__init__(people)
        self.permit = builders.permit(self.party, self.clerk, self.director)
        self.case = changes.draft(self.permit, self.party, changes.to_pond(description="Larger"))

    def in_force(self):
        return self.permit.planned.get().description == "Larger"

    def propose(self, user):
        proposing.propose(self.case, user)

    def require_review(self, user):
        triage.require_review(self.case, user)

    def accept_as_minor(self, user):
        triage.accept_as_minor(self.case, user)

    def void_permit(self, user):
        appeals.decide(self.appeal(self.permit.approval), self.clerk, "reverse")
