from typing import Any

from django import forms

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CasePage
from casework.forms import CaseForm, OnPaper
from casework.ledger.models import Purpose
from casework.people.models import Role
from permits.construction.actions import issuing


class PermitPage(CasePage):
    template_name = "construction/permit.html"

    def particulars(self) -> dict[str, Any]:
        return {
            "fee_in_lieu_owed": self.case.ledger.balance(Purpose.FEE_IN_LIEU),
            "permit_letter": self.case.notices.released().filter(kind="permit").last(),
        }


class IssuePermit(ActView):
    act = issuing.issue_permit
    slug, title, group = "issue", "Issue the permit", menu.DECIDE
    button, done, previews = "Issue the permit", "The permit is issued.", True


class WetlandForm(CaseForm):
    name = forms.CharField(label="Full name of the person who signs", max_length=150)


class PaperWetlandForm(OnPaper, WetlandForm):
    pass


class SignWetlandNotice(ActView):
    act, form_class, only = issuing.sign_wetland_notice, WetlandForm, Role.APPLICANT
    slug, title, group = "wetland-notice", "Sign for the wetland notice", menu.YOURS
    button, done = "I have received this notice", "Thank you. Your signature is on file."


class RecordWetlandSignature(ActView):
    act, form_class, only = issuing.sign_wetland_notice, PaperWetlandForm, Role.CLERK
    slug, title, group = "paper-wetland-notice", "Signed wetland notice", menu.ENTER
    button, done = "Put it on file", "The signature is on file."


ACT_PAGES: list[type[ActView]] = [IssuePermit, SignWetlandNotice, RecordWetlandSignature]
