from casework.acts import Outcome
from casework.cases import menu
from casework.cases.act_view import ActView
from casework.notices import warnings
from casework.notices.redating import RedateMailing
from enforcement.violations.forms.acts import WhichWarningForm, WrittenWarningForm
from idde.citations import citing, complying, ending, forms, warning
from idde.discharges.models import Discharge


class RecordVerbalWarning(ActView):
    act, form_class = warning.record_verbal, forms.VerbalWarningForm
    slug, title, group = "citation-verbal-warning", "Record a verbal warning", menu.ENFORCE
    button, done = "Record it", "The warning is recorded."


class SendWrittenWarning(ActView):
    act, form_class, previews = warning.send_written, WrittenWarningForm, True
    slug, title, group = "citation-written-warning", "Send a written warning", menu.ENFORCE
    button, done = "Send the warning", "The warning is issued."


class StrikeWarning(ActView):
    act, form_class = warnings.strike, WhichWarningForm
    slug, title = "citation-strike-warning", "Strike a warning"
    button, done = "Strike it", "It is struck, and stays in the file, marked."
    about = ("warnings",)


class IssueNotice(ActView):
    act, form_class, previews, draftable = citing.issue_notice, forms.NoticeForm, True, True
    slug, title, group = "citation-notice", "Issue a notice of violation", menu.ENFORCE
    button = "Sign the notice"

    @classmethod
    def title_on(cls, case: Discharge) -> str:
        return "Issue a further notice" if case.citations.in_force().exists() else cls.title

    def success_message(self, outcome: Outcome) -> str:
        if any(notice.hold for notice in outcome.notices):
            return "The notice is signed. It takes effect when its mailing is recorded."
        return "The notice is issued."


class RecordMet(ActView):
    act, form_class, previews = complying.record_met, forms.MetForm, True
    slug, title, group = "citation-met", "Record demands as met", menu.ENFORCE
    button, done = "Record them as met", "Those demands are met."
    about = ("citations",)


class Extend(ActView):
    act, form_class, previews = complying.extend, forms.ExtensionForm, True
    slug, title = "citation-extend", "Give more time to comply"
    button, done = "Set the new date", "The new date is set."
    about = ("citations",)


class Drop(ActView):
    act, form_class, previews = complying.drop, forms.DemandsForm, True
    slug, title = "citation-drop", "Stop requiring a demand"
    button, done = "Drop them", "Those demands are no longer owed."
    about = ("citations",)


class Restore(ActView):
    act, form_class, previews = complying.restore, forms.RestorationForm, True
    slug, title = "citation-restore", "Restore a settled demand"
    button, done = "Restore them", "Those demands are owed again."
    about = ("citations",)


class Withdraw(ActView):
    act, form_class, previews = ending.withdraw, forms.WithdrawalForm, True
    slug, title = "citation-withdraw", "Withdraw a notice"
    button, done = "Withdraw it", "The notice is withdrawn."
    about = ("citations",)


ACT_PAGES: list[type[ActView]] = [
    RecordMet,
    RecordVerbalWarning,
    SendWrittenWarning,
    IssueNotice,
    Extend,
    Drop,
    Restore,
    Withdraw,
    StrikeWarning,
    RedateMailing,
]
