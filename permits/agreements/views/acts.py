"""The page of each act on an agreement, and of the two that are done on its permit."""

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.people.models import STAFF, Role
from permits.agreements import forms, opening
from permits.agreements.actions import drafts, permits, recording
from permits.agreements.models import Agreement


class PartyPage(ActView):
    only, group = Role.APPLICANT, menu.YOURS


class StaffPage(ActView):
    """Staff's way to an act that the party reaches by another page."""

    @classmethod
    def admitted(cls) -> set[Role]:
        return {*STAFF}


class Revise(PartyPage):
    act, form_class = drafts.revise, forms.DraftForm
    slug, title = "agreement-edit", "Edit the draft"
    button, done = "Save the draft", "The draft is saved."


class ReviseAsStaff(StaffPage):
    act, form_class = drafts.revise, forms.DraftForm
    slug, title, group = "agreement-staff-edit", "Edit the draft", menu.REVIEW
    button, done = "Save the draft", "The draft is saved."


class Submit(PartyPage):
    act, template_name = drafts.submit, "agreements/submit.html"
    slug, title = "agreement-submit", "Send the generated text for approval"
    button, done = "Send it for approval", "It is sent. You will get the answer in writing."


class SubmitOwn(PartyPage):
    act, form_class = drafts.submit, forms.OwnDocumentForm
    slug, title = "agreement-upload", "Send a document of your own"
    button, done = "Send it for approval", "It is sent. You will get the answer in writing."


class EnterDocument(ActView):
    act, form_class, only = drafts.submit, forms.PaperDocumentForm, Role.CLERK
    slug, title, group = "agreement-paper", "The party's own document", menu.ENTER
    button, done = "Put it on file", "It is on file, ready to be checked."


class EnterRequest(ActView):
    act, form_class, only = drafts.submit, forms.PaperRequestForm, Role.CLERK
    slug, title = "agreement-paper-submit", "Request to approve the generated text"
    group, button, done = menu.ENTER, "Enter the request", "It is ready for a decision."
    template_name = "agreements/submit.html"


class Check(ActView):
    act, form_class, previews = drafts.check_document, forms.CheckForm, True
    slug, title, group = "agreement-check", "Check the document's provisions", menu.REVIEW
    button, done = "Finish the check", "The check is on file."


class Approve(ActView):
    act, previews = drafts.approve, True
    slug, title, group = "agreement-approve", "Approve the draft", menu.DECIDE
    button, done = "Approve it", "It is approved, and its text is fixed."


class SendBack(ActView):
    act, form_class, previews = drafts.send_back, forms.ChangesForm, True
    slug, title, group = "agreement-send-back", "Send the draft back for changes", menu.REVIEW
    button, done = "Send it back", "It is sent back."


class Reopen(ActView):
    act, form_class, previews = drafts.reopen, forms.ChangesForm, True
    slug, title, group = "agreement-reopen", "Reopen the text", menu.DECIDE
    button, done = "Reopen it", "It is a draft again."


class ReportSigning(PartyPage):
    act, form_class = recording.note_signing, forms.SigningForm
    slug, title = "agreement-signed", "Report that it is signed"
    done = "Thank you. The next step is to record it."


class EnterSigning(ActView):
    act, form_class, only = recording.note_signing, forms.SigningForm, Role.CLERK
    slug, title, group = "agreement-paper-signed", "Enter the signing", menu.ENTER
    done = "The signing is on file."


class ReportRecording(PartyPage):
    act, form_class = recording.report_recording, forms.RecordingForm
    slug, title = "agreement-report", "Send the recorded copy"
    button, done = "Send it", "Thank you. Staff will confirm the recording in writing."


class EnterRecording(ActView):
    act, form_class, previews = recording.enter_recording, forms.ConfirmRecordingForm, True
    slug, title, group = "agreement-record", "Enter the recording", menu.ENTER
    button, done = "Enter the recording", "The recording is on file."


class CorrectRecording(ActView):
    act, form_class, previews = recording.correct_recording, forms.CorrectionForm, True
    slug, title, group = "agreement-correct", "Correct the number, a date or the copy", menu.CORRECT
    button, done = "Correct it", "The record is corrected."


class TakeBack(ActView):
    act, form_class = recording.take_back, forms.ReasonForm
    slug, title, group = "agreement-take-back", "Take back the signing or recording", menu.CORRECT
    button, done = "Take it back", "It stands as approved again."


class Amending(ActView):
    act, button = recording.amend, "Start the amendment"
    done = "The amendment is a draft. Edit it to say what should change."

    def came_from(self) -> str:
        return (self.case.pending_amendment or self.case).get_absolute_url()


class Amend(Amending, PartyPage):
    slug, title, form_class = "agreement-amend", "Propose an amendment", forms.AmendForm


class AmendAsStaff(Amending, StaffPage):
    slug, title, group = "agreement-staff-amend", "Start an amendment", menu.REVIEW
    form_class = forms.StaffAmendForm


class KeepText(ActView):
    act, form_class = recording.keep_text, forms.ReasonForm
    slug, title, group = "agreement-keep", "Find that the text still fits the plan", menu.REVIEW
    done = "The finding is on file."


class Cancel(ActView):
    act, form_class, previews = recording.cancel, forms.ReasonForm, True
    slug, title, group = "agreement-cancel", "Cancel this agreement or amendment", menu.CORRECT
    done = "It is canceled."

    @classmethod
    def title_on(cls, case: Agreement) -> str:
        return f"Cancel this {case.noun}"

    @property
    def confirm_label(self) -> str:
        return self.title_on(self.case)


class Require(ActView):
    act, form_class, previews = permits.require_agreement, forms.ReasonForm, True
    slug, title, group = "agreement-require", "Require a maintenance agreement", menu.DECIDE
    button, done = "Require it", "The agreement is open as a draft."

    def came_from(self) -> str:
        return (opening.standing_for(self.case) or self.case).get_absolute_url()


class FindNoneNeeded(ActView):
    act, form_class, previews = permits.find_none_needed, forms.ReasonForm, True
    slug, title, group = "agreement-not-needed", "Find that no agreement is needed", menu.DECIDE
    button, done = "Make the finding", "The permit needs no maintenance agreement."


ON_AGREEMENT: list[type[ActView]] = [
    Revise,
    Submit,
    SubmitOwn,
    Check,
    ReviseAsStaff,
    SendBack,
    Approve,
    Reopen,
    EnterDocument,
    EnterRequest,
    ReportSigning,
    EnterSigning,
    ReportRecording,
    EnterRecording,
    Amend,
    AmendAsStaff,
    KeepText,
    CorrectRecording,
    TakeBack,
    Cancel,
]
ON_PERMIT: list[type[ActView]] = [Require, FindNoneNeeded]
