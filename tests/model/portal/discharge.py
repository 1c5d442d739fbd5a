from decimal import Decimal

from casework.cases.succession import Successor
from casework.decisions.models import Decision
from casework.ledger.models import Purpose
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from idde.citations import ending
from idde.discharges import classifying, closing, naming, observing, removal
from idde.discharges.exemptions import Claim
from idde.petitions.actions import filing
from idde.reports import merging
from tests.idde import steps
from tests.idde.abatement import steps as abatement
from tests.idde.citations import steps as citations
from tests.idde.discharges.steps import close, seen
from tests.idde.petitions import steps as petitions
from tests.model.ordinance import discharge as law
from tests.model.portal.office import WHY, Office, today

NATURE = "A floor drain is piped to the ditch."


class Discharge(Office):
    MODEL = law.Discharge
    TAKES = {"Discharge": "investigate confirm unconfirm cite uncite close merge reopen"}

    def __init__(self, people, paper):
        super().__init__(people)
        self.online = {} if paper else {"email": self.party.email, "takes_email": True}
        self.case, self.twin = (steps.opened(source="report") for _ in range(2))

    def figures(self):
        return {"fines owed": self.case.ledger.balance(Purpose.FINE)}

    def notice(self):
        return self.case.citations.last()

    def trace(self, user):
        observing.trace(self.case, user, seen=seen(), method="manhole", result="found")

    def name_party(self, user):
        laundry = Successor(**steps.LAUNDRY, **self.online)
        naming.name_party(self.case, user, successor=laundry, site="12 Rinse Road")

    def confirm(self, user, on):
        classifying.confirm(self.case, user, finding="connection", nature=NATURE, on=on)

    def withdraw_finding(self, user):
        classifying.withdraw_finding(self.case, user, **WHY)

    def cite(self, user, comply_by, fine):
        citations.sign(self.case, user, cure_by=comply_by, fine=Decimal(fine) or None)

    def mail_notice(self, user, on):
        letters = [self.notice().letter]
        record_mailing(self.case, user, notices=letters, method=Delivery.Method.MAIL, sent_on=on)

    def withdraw_notice(self, user):
        ending.withdraw(self.case, user, citation=self.notice(), **WHY)

    def appeal(self, user):
        decision = self.notice().decision or Decision(pk=0)
        said = petitions.SAID | {"received_on": today()}
        filing.file_petition(self.case, user, decision=decision, **said)

    def rule(self, user, verdict):
        petitions.rule(self.notice().decision.petitions.get(), self.clerk, verdict)

    def abate(self, user, on):
        abatement.abate(self.case, user, entered_on=on, finished_on=on)

    def abate_summarily(self, user):
        abatement.abate_summarily(self.case, user)

    def tell_state(self, user):
        removal.tell_state(self.case, user, on=today(), how="By telephone.")

    def close(self, user, outcome):
        close(self.case, user, outcome, claim=Claim("firefighting"), referred_to="The county")

    def reopen(self, user):
        closing.reopen(self.case, user, **WHY)

    def merge(self, user):
        merging.merge(self.case, user, into=self.twin)

    def unmerge(self, user):
        merging.unmerge(self.case, user)
