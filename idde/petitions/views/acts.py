"""The page of each official act: filing, on a discharge, and the rest, on a petition."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casework.acts import Outcome
from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.models import Case
from casework.forms import CaseForm
from casework.people.models import Role
from enforcement.appeals.forms import (
    FilingDateForm,
    PaperWithdrawalForm,
    ReasonForm,
    WithdrawalForm,
)
from idde.petitions import forms
from idde.petitions.actions import designee, ending, filing


class Filing(ActView):
    """Reached from a decision, which `?decision=` selects. It leads to the new petition."""

    act = filing.file_petition
    filed: Case | None = None

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        chosen = self.request.GET.get("decision")
        return super().make_form(data, files, initial={"decision": chosen} if chosen else None)

    def success_message(self, outcome: Outcome) -> str:
        self.filed = outcome.notices[0].case if outcome.notices else None
        return f"It is filed, as {self.filed.number}." if self.filed else "It is filed."

    def came_from(self) -> str:
        return (self.filed or self.case).get_absolute_url()


class File(Filing):
    form_class, only = forms.FilingForm, Role.APPLICANT
    slug, title, button = "petition-file", "Ask for a hearing", "File it"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.act.when(self.case) and not filing.open_to(self.case, self.user):
            messages.info(request, "Nothing on this case is left for you to contest.")
            return redirect(self.case)
        return super().get(request, *args, **kwargs)


class EnterFromPaper(Filing):
    form_class, only, previews = forms.PaperFilingForm, Role.CLERK, True
    slug, title, group = "petition-paper", "Appeal, petition or protest", menu.ENTER
    button = "Enter it"


class Withdraw(ActView):
    act, form_class, only = ending.withdraw, WithdrawalForm, Role.APPLICANT
    slug, title = "petition-withdraw", "Withdraw it"
    button, done, previews = "Withdraw it", "It is withdrawn.", True

    def check(self) -> None:
        super().check()
        if not self.case.is_brought_by(self.user):
            raise PermissionDenied


class Refer(ActView):
    act, form_class, previews = designee.refer, forms.ReferralForm, True
    slug, title, group = "petition-designee", "Set a hearing before a designee", menu.HEAR
    button, done = "Send the notice", "The hearing is set."

    @classmethod
    def title_on(cls, case: Any) -> str:
        return "Move the designee's hearing" if case.designee else cls.title


class FileDesigneesDecision(ActView):
    act, form_class, previews = designee.file_decision, forms.DesigneesDecisionForm, True
    slug, title, group = "petition-decision", "File the designee's signed decision", menu.HEAR
    button, done = "File the decision", "The decision is filed."


class Recall(ActView):
    act, form_class, previews = designee.recall, ReasonForm, True
    slug, title, group = "petition-recall", "Return it to the board", menu.HEAR
    button, done = "Send the letter", "It is waiting for a date before the board."


class CloseAsMoot(ActView):
    act, previews = ending.close_as_moot, True
    slug, title, group = "petition-moot", "Close it as moot", menu.HEAR
    button, done = "Close it", "It is closed."


class PaperWithdrawal(ActView):
    act, form_class, only = ending.withdraw, PaperWithdrawalForm, Role.CLERK
    slug, title, group = "petition-paper-withdrawal", "Petitioner's withdrawal", menu.ENTER
    button, done, previews = "Enter it", "It is withdrawn.", True


class CorrectReceipt(ActView):
    act, form_class, previews = ending.correct_receipt, FilingDateForm, True
    slug, title, group = "petition-correct-date", "Correct the date it arrived", menu.CORRECT
    button, done = "Correct it", "The date of receipt is corrected."


class Strike(ActView):
    act, form_class, previews = ending.strike, ReasonForm, True
    slug, title, group = "petition-strike", "Strike it as entered in error", menu.CORRECT
    button, done = "Strike it", "It is struck. If a paper is still to be entered, enter it now."


class Reinstate(ActView):
    act, form_class, previews = ending.reinstate, ReasonForm, True
    slug, title, group = "petition-reinstate", "Reinstate it as pending", menu.CORRECT
    button, done = "Reinstate it", "It is pending again."


ON_A_DISCHARGE: list[type[ActView]] = [File, EnterFromPaper]
ON_A_PETITION: list[type[ActView]] = [
    *(Withdraw, Refer, FileDesigneesDecision, Recall, CloseAsMoot),
    *(PaperWithdrawal, CorrectReceipt, Strike, Reinstate),
]
