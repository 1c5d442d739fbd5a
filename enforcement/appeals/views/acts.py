"""The page of each official act on an appeal."""

from typing import Any

from django.core.exceptions import PermissionDenied

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.forms import CaseForm
from casework.people.models import Role
from enforcement.appeals import forms
from enforcement.appeals.actions import corrections, pending, verdicts
from enforcement.appeals.models import Appeal


class AddStatement(ActView):
    act, form_class, only = pending.add_statement, forms.StatementForm, Role.APPLICANT
    slug, title, group = "appeal-statement", "Send the board a statement or exhibits", menu.YOURS
    button, done = "Send it", "It is on file, for the board and every party to read."


class Withdraw(ActView):
    act, form_class, only = pending.withdraw, forms.WithdrawalForm, Role.APPLICANT
    slug, title, group = "appeal-withdraw", "Withdraw the appeal or request", menu.YOURS
    button, done, previews = "Withdraw it", "It is withdrawn.", True

    @classmethod
    def title_on(cls, case: Appeal) -> str:
        return f"Withdraw the {case.noun}"

    def check(self) -> None:
        super().check()
        if not self.case.is_brought_by(self.user):
            raise PermissionDenied


class CertifyPeril(ActView):
    act, form_class, previews = pending.certify_peril, forms.PerilForm, True
    slug, title, group = "appeal-peril", "Certify imminent peril", menu.DECIDE
    button, done = "Sign and send", "The certificate is on file, and the stay is lifted."


class WithdrawCertificate(ActView):
    act, form_class, previews = pending.withdraw_certificate, forms.ReasonForm, True
    slug, title, group = "appeal-peril-ended", "Withdraw the certificate of peril", menu.DECIDE
    button, done = "Sign and send", "The certificate is withdrawn, and the stay holds again."


class CarryOut(ActView):
    act, form_class = verdicts.record_carried_out, forms.CarriedOutForm
    slug, title, group = "appeal-carry-out", "Record how the decision was carried out", menu.DECIDE
    button, done = "Record it", "It is recorded here and on the case appealed."


class Match(ActView):
    act, form_class, previews = corrections.match, forms.MatchForm, True
    slug, title, group = "appeal-match", "Match it to a decision", menu.KEEP
    button, done = "Match it", "The match is recorded."

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        words = self.request.GET.get("q", self.case.address).replace("\0", "")[:100]
        return super().make_form(data, files, words=words)


class PaperStatement(ActView):
    act, form_class, only = pending.add_statement, forms.PaperStatementForm, Role.CLERK
    slug, title, group = "appeal-paper-statement", "Statement or exhibits", menu.ENTER
    button, done = "Enter it", "It is entered with its true date."


class PaperWithdrawal(ActView):
    act, form_class, only = pending.withdraw, forms.PaperWithdrawalForm, Role.CLERK
    slug, title, group = "appeal-paper-withdrawal", "Written withdrawal", menu.ENTER
    button, done, previews = "Enter it", "It is withdrawn.", True


class CorrectFilingDate(ActView):
    act, form_class, previews = corrections.correct_filing_date, forms.FilingDateForm, True
    slug, title, group = "appeal-correct-date", "It was filed on another day", menu.CORRECT
    button, done = "Sign and send", "The filing date is corrected."


class Reinstate(ActView):
    act, form_class, previews = corrections.reinstate, forms.ReasonForm, True
    slug, title, group = "appeal-reinstate", "It was not withdrawn", menu.CORRECT
    button, done = "Sign and send", "It is pending again."


ACT_PAGES: list[type[ActView]] = [
    *(AddStatement, Withdraw, CertifyPeril, WithdrawCertificate, CarryOut, Match),
    *(PaperStatement, PaperWithdrawal, CorrectFilingDate, Reinstate),
]
