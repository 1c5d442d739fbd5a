from casework.cases import menu
from casework.cases.act_view import ActView
from casework.people.models import Role
from permits.construction import forms
from permits.construction.actions import closing, issuing, notices, transfers
from permits.construction.models import Permit, WorkNotice

Kind = WorkNotice.Kind
NOTED = "Thank you. Your notice is on file."
ON_FILE = "It is on file."
WITH_MAP = "construction/act_with_map.html"


class IssuePermit(ActView):
    act = issuing.issue_permit
    slug, title, group = "issue", "Issue the permit", menu.DECIDE
    button, done, previews = "Issue the permit", "The permit is issued.", True


class SignWetlandNotice(ActView):
    act, form_class, only = issuing.sign_wetland_notice, forms.WetlandForm, Role.APPLICANT
    slug, title, group = "wetland-notice", "Sign for the wetland notice", menu.YOURS
    button, done = "I have received this notice", "Thank you. Your signature is on file."


class RecordWetlandSignature(ActView):
    act, form_class, only = issuing.sign_wetland_notice, forms.PaperWetlandForm, Role.CLERK
    slug, title, group = "paper-wetland-notice", "Signed wetland notice", menu.ENTER
    button, done = "Put it on file", "The signature is on file."


class NotifyStart(ActView):
    act, form_class, only = notices.notify_start, forms.StartForm, Role.APPLICANT
    slug, title, group = "start-notice", "Give notice of starting work", menu.YOURS
    button, done = "Give notice", NOTED

    @classmethod
    def title_on(cls, case: Permit) -> str:
        return "Change the date of starting" if case.work_notice(Kind.START) else cls.title


class RecordStart(ActView):
    act, form_class, only = notices.notify_start, forms.PaperStartForm, Role.CLERK
    slug, title, group = "paper-start-notice", "Notice of starting work", menu.ENTER
    button, done = "Put it on file", ON_FILE


class NotifyMilestone(ActView):
    act, form_class, only = notices.notify_milestone, forms.MilestoneForm, Role.APPLICANT
    slug, title, group = "milestone-notice", "Give notice of a stage of work", menu.YOURS
    button, done = "Give notice", NOTED


class RecordMilestone(ActView):
    act, form_class, only = notices.notify_milestone, forms.PaperMilestoneForm, Role.CLERK
    slug, title, group = "paper-milestone-notice", "Notice of a stage of work", menu.ENTER
    button, done = "Put it on file", ON_FILE


class NotifyCompletion(ActView):
    act, form_class, only = notices.notify_completion, forms.CompletionForm, Role.APPLICANT
    slug, title, group = "completion-notice", "Give notice of completion", menu.YOURS
    button, done = "Give notice", NOTED

    @classmethod
    def title_on(cls, case: Permit) -> str:
        return "Change the date of completion" if case.work_notice(Kind.COMPLETION) else cls.title


class RecordCompletion(ActView):
    act, form_class, only = notices.notify_completion, forms.PaperCompletionForm, Role.CLERK
    slug, title, group = "paper-completion-notice", "Notice of completion", menu.ENTER
    button, done = "Put it on file", ON_FILE


class SetAsideCompletion(ActView):
    act, form_class = notices.set_aside_completion, forms.ReasonForm
    slug, title, group = "not-complete", "Set aside the notice of completion", menu.CORRECT
    button, done = "Set it aside", "The permit is under construction again."


class NameMilestones(ActView):
    act, form_class, previews = notices.name_milestones, forms.MilestonesForm, True
    slug, title, group = "milestones", "Name stages that need a notice", menu.KEEP
    button, done = "Send the letter", "The stages are a condition of the permit."


class FileAsBuilts(ActView):
    act, form_class, only = closing.file_as_builts, forms.AsBuiltsForm, Role.APPLICANT
    slug, title, group = "as-builts", "File as-built drawings", menu.YOURS
    button, done = "File them", "Thank you. The drawings are on file."
    template_name = WITH_MAP

    @classmethod
    def title_on(cls, case: Permit) -> str:
        return "Replace the as-built drawings" if case.standing_as_builts else cls.title


class RecordAsBuilts(ActView):
    act, form_class, only = closing.file_as_builts, forms.PaperAsBuiltsForm, Role.CLERK
    slug, title, group = "paper-as-builts", "As-built drawings", menu.ENTER
    button, done = "Put them on file", "The drawings are on file."
    template_name = WITH_MAP


class ReturnAsBuilts(ActView):
    act, form_class, previews = closing.return_as_builts, forms.ReasonForm, True
    slug, title, group = "return-as-builts", "Send back the as-built drawings", menu.INSPECT
    button, done = "Send the letter", "The holder is asked for a corrected set."


class ListPractices(ActView):
    act, form_class = closing.list_practices, forms.PracticesForm
    slug, title, group = "planned-practices", "List the practices to be built", menu.KEEP
    template_name = WITH_MAP


class ClosePermit(ActView):
    act, previews = closing.close_permit, True
    slug, title, group = "close-permit", "Close the permit", menu.DECIDE
    button, done = "Sign the notice", "The notice of a passed final inspection is signed."


class TakeBackClosing(ActView):
    act = closing.take_back_closing
    slug, title, group = "take-back-closing", "Take back the unmailed notice", menu.DECIDE
    button, done = "Take it back", "The notice is canceled, and the permit stays open."


class RequestTransfer(ActView):
    act, form_class = transfers.request_transfer, forms.TransferRequestForm
    slug, title, group = "request-transfer", "Ask to transfer the permit", menu.YOURS
    button, done = (
        "Send the request",
        "Your request is sent. You are responsible until the permit is transferred.",
    )


class Transfer(ActView):
    act, form_class, previews = transfers.transfer, forms.TransferForm, True
    slug, title, group = "transfer", "Transfer the permit", menu.KEEP
    button, done = "Transfer it", "The permit has a new responsible party."


class DeclineTransfer(ActView):
    act, form_class, previews = transfers.decline_transfer, forms.ReasonForm, True
    slug, title, group = "decline-transfer", "Decline the transfer", menu.DECIDE
    button, done = "Send the letter", "The transfer is declined."


ACT_PAGES: list[type[ActView]] = [
    IssuePermit,
    ClosePermit,
    TakeBackClosing,
    SignWetlandNotice,
    RecordWetlandSignature,
    NotifyStart,
    RecordStart,
    NotifyMilestone,
    RecordMilestone,
    NotifyCompletion,
    RecordCompletion,
    FileAsBuilts,
    RecordAsBuilts,
    ReturnAsBuilts,
    SetAsideCompletion,
    ListPractices,
    NameMilestones,
    RequestTransfer,
    Transfer,
    DeclineTransfer,
]
