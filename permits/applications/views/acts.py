"""The page of each official act on an application."""

from typing import Any, ClassVar

from django.http import HttpResponse
from django.urls import reverse

from casework.acts import Outcome
from casework.cases import menu
from casework.cases.act_view import ActView
from casework.forms import CaseForm
from casework.notices.models import Notice
from casework.people.models import Role
from permits.applications import checklist, drafting
from permits.applications.actions import corrections, deciding, filing, requests, review, verdicts
from permits.applications.forms import deciding as deciding_forms
from permits.applications.forms import filing as filing_forms
from permits.applications.forms import review as review_forms
from permits.applications.views import comments
from permits.plans import sheet


class CheckAndSend(ActView):
    """The last step of the task list: every answer on one page, and the button that sends them."""

    form_class: ClassVar[type[CaseForm]] = filing_forms.SendForm
    paper_form_class: ClassVar[type[CaseForm]] = filing_forms.PaperSendForm
    title = "Check your answers"

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        form_class = self.paper_form_class if self.as_staff else self.form_class
        return form_class(data, files, case=self.case, user=self.user)

    def preview(self, form: CaseForm, *, confirming: bool) -> HttpResponse | None:
        # For the applicant, this page is itself the preview.
        return super().preview(form, confirming=confirming) if self.as_staff else None

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        if not self.act.when(self.case):
            return self.not_now()
        copy = drafting.open_copy(self.case, self.user)
        self.template_name = f"{self.case.kind}s/check.html"
        return super().show(
            form,
            submittal=copy,
            screening=checklist.screening(copy),
            blockers=checklist.blockers(copy),
            missing=checklist.missing_items(copy),
            **sheet.before_sending(copy),
            tasks_url=reverse("tasks", args=[self.case.uuid]),
        )


class Submit(CheckAndSend):
    act, form_class, slug = filing.file_application, filing_forms.FileForm, "submit"
    paper_form_class = filing_forms.PaperFileForm
    button, done = "Submit the application", "The application is filed."


class SendMissing(CheckAndSend):
    act, slug = filing.supply_items, "send-missing"
    button, done = "Submit the missing items", "The items were received."


class SendAnswer(CheckAndSend):
    act, slug = filing.answer_request, "send-answer"
    button, done = "Submit the answer", "The answer was received."


class Extend(ActView):
    act, form_class, only = filing.grant_extension, filing_forms.ExtensionForm, Role.APPLICANT
    slug, title, group = "extension", "Grant more time for the review", menu.YOURS
    button, done, previews = "Grant the extension", "The extension is recorded.", True


class AddDocument(ActView):
    act, form_class, only = filing.add_unrequested, filing_forms.UnrequestedForm, Role.APPLICANT
    slug, title, group = "add-document", "Send another document", menu.YOURS
    button, done = "Send it", "Staff have the document. No date has changed."


class Withdraw(ActView):
    act, form_class, only = filing.withdraw, filing_forms.WithdrawalForm, Role.APPLICANT
    slug, title, group = "withdraw", "Withdraw the application", menu.YOURS
    button, done = "Withdraw the application", "The application is withdrawn."


class Rule(ActView):
    group, previews, draftable = menu.DECIDE, True, True

    @property
    def confirm_label(self) -> str:
        return "Sign, to be mailed" if self.case.by_mail else "Sign and send"

    def success_message(self, outcome: Outcome) -> str:
        held = any(notice.hold == Notice.Hold.MAILING for notice in outcome.notices)
        return "The decision is signed. Print it and mail it." if held else "The decision was sent."


class Approve(Rule):
    act, form_class = deciding.approve, deciding_forms.ApprovalForm
    slug, title = "approve", "Approve and issue the permit"


class Disapprove(Rule):
    act, form_class = deciding.disapprove, deciding_forms.DisapprovalForm
    slug, title, template_name = "disapprove", "Disapprove", "applications/disapprove.html"


class ApproveWithFeeInLieu(Rule):
    act, form_class = deciding.approve_with_fee_in_lieu, deciding_forms.FeeInLieuForm
    slug, title = "fee-in-lieu", "Approve with a fee in lieu"


class Exempt(Rule):
    act, form_class = deciding.exempt, deciding_forms.ExemptionForm
    slug, title = "exempt", "Find the site exempt"


class Designate(ActView):
    act, form_class, previews = review.designate, review_forms.DesignationForm, True
    slug, title, group = "designate", "Designate the site as needing a permit", menu.DECIDE
    button, done = "Sign and send", "The site is designated."


class TakeUp(ActView):
    act = verdicts.take_up
    slug, title, group = "take-up", "Take it up again, to approve it", menu.DECIDE
    button, done = "Take it up", "It can now be approved."


class TakeBack(ActView):
    act = deciding.take_back_ruling
    slug, title, group = "take-back", "Take back the signed decision", menu.DECIDE
    button, done = "Take it back", "The letter is canceled. Destroy any printed copy."


class Refer(ActView):
    act, form_class = review.refer, review_forms.ReferralForm
    slug, title, group = "refer", "Refer to a reviewer", menu.REVIEW
    button, done = "Refer the case", "The reviewer has been told."


class ReturnFindings(ActView):
    act, form_class = review.return_referral, review_forms.FindingsForm
    slug, title, group = "findings", "Return findings", menu.REVIEW
    button, done = "Return the findings", "The findings are in the staff notes."


class AcceptDocument(ActView):
    act, form_class = review.accept_document, review_forms.AcceptanceForm
    slug, title, group = "accept-document", "Accept an unrequested upload", menu.REVIEW
    button, done = "Accept it", "The document is now part of the submittal."


class FindAbsent(ActView):
    act, form_class, previews = review.find_absent, review_forms.AbsenceForm, True
    slug, title, group = "absent", "Find the submittal incomplete", menu.REVIEW
    button, done = "Sign and send", "The finding is made. The clock starts when the item arrives."


class BillReviewCosts(ActView):
    act, form_class, previews = review.bill_review_costs, review_forms.ReviewCostsForm, True
    slug, title, group = "review-costs", "Bill review costs", menu.REVIEW
    button, done = "Send the invoice", "The invoice is issued. No date has changed."


class FromPaper(ActView):
    group, only = menu.ENTER, Role.CLERK
    button, done = "Enter it", "It is entered with its true date."


class PaperExtension(FromPaper):
    act, form_class = filing.grant_extension, filing_forms.PaperExtensionForm
    slug, title, previews = "paper-extension", "Written extension", True


class PaperWithdrawal(FromPaper):
    act, form_class = filing.withdraw, filing_forms.PaperWithdrawalForm
    slug, title, previews = "paper-withdrawal", "Written withdrawal", True


class PaperDocument(FromPaper):
    act, form_class = filing.add_unrequested, filing_forms.PaperUnrequestedForm
    slug, title = "paper-document", "Document that was not requested"


class PaperRequest(FromPaper):
    act, form_class = requests.record_outside_request, review_forms.OutsideRequestForm
    slug, title = "paper-request", "Request sent outside the portal"


class PaperDecision(FromPaper):
    act, form_class = deciding.record_outside_decision, deciding_forms.OutsideDecisionForm
    slug, title, previews = "paper-decision", "Decision sent outside the portal", True


class Correction(ActView):
    form_class = deciding_forms.CorrectionForm
    template_name, group, previews = "applications/correction.html", menu.CORRECT, True
    button, done = "Sign and send the correction", "The record is corrected."


class CorrectStart(Correction):
    act, form_class = corrections.correct_start, deciding_forms.StartCorrectionForm
    slug, title = "correct-start", "The review began on another day"


class CorrectMailing(Correction):
    act, form_class = corrections.correct_mailing, deciding_forms.MailingCorrectionForm
    slug, title = "correct-mailing", "The signed letter was mailed in time"


class CorrectDecision(Correction):
    act, form_class = corrections.correct_decision, deciding_forms.DecisionCorrectionForm
    slug, title = "correct-decision", "A decision was sent in time"


class CorrectExtension(Correction):
    act, form_class = corrections.correct_extension, deciding_forms.ExtensionCorrectionForm
    slug, title = "correct-extension", "An extension arrived in time"


class CorrectAnswer(Correction):
    act, form_class = corrections.correct_answer, deciding_forms.AnswerCorrectionForm
    slug, title = "correct-answer", "An answer arrived in time"


class CorrectWithdrawal(Correction):
    act, form_class = corrections.correct_withdrawal, deciding_forms.WithdrawalCorrectionForm
    slug, title = "correct-withdrawal", "A withdrawal arrived in time"


class CorrectServerDate(Correction):
    act, form_class = corrections.correct_server_date, deciding_forms.ServerDateCorrectionForm
    slug, title = "correct-server-date", "The server's date was wrong"


# In the order of the menu. These are for modifications too.
REVIEW_PAGES: list[type[ActView]] = [
    *(SendMissing, SendAnswer, Extend, AddDocument),
    *(comments.Comments, comments.CloseComment, comments.CarryComment, comments.DiscardComment),
    *(comments.SendRequest, Refer, ReturnFindings, AcceptDocument, FindAbsent, BillReviewCosts),
    *(PaperExtension, PaperWithdrawal, PaperDocument, PaperRequest, PaperDecision),
    *(CorrectStart, CorrectMailing, CorrectDecision, CorrectExtension, CorrectAnswer),
    *(CorrectWithdrawal, CorrectServerDate, TakeUp),
]
ACT_PAGES: list[type[ActView]] = [
    *REVIEW_PAGES,
    *(Submit, Withdraw, Approve, Disapprove, ApproveWithFeeInLieu, Exempt, Designate, TakeBack),
]
