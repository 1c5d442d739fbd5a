from casework.cases import menu
from casework.cases.act_view import ActView
from casework.notices import warnings
from casework.people.models import Role
from enforcement.violations import citing, ending, investigating, opening, remedying, warning
from enforcement.violations.forms import acts as forms
from enforcement.violations.forms.opening import ComplaintForm, DescriptionForm, PartyForm


class AddEvidence(ActView):
    act, form_class = investigating.add_evidence, forms.EvidenceForm
    slug, title, group = "violation-evidence", "Add evidence", menu.INSPECT
    button, done = "Add it", "The evidence is on file."


class MoveEvidence(ActView):
    act, form_class = investigating.move_evidence, forms.WhichEvidenceForm
    slug, title, group = "violation-move-evidence", "Move evidence on or off the record", menu.KEEP
    button, done = "Move it", "The evidence is moved."


class StrikeEvidence(ActView):
    act, form_class = investigating.strike_evidence, forms.WhichEvidenceForm
    slug, title, group = "violation-strike-evidence", "Strike evidence", menu.CORRECT
    button, done = "Strike it", "It is struck, and stays in the file, marked."


class AddComplaint(ActView):
    act, form_class = investigating.add_complaint, ComplaintForm
    slug, title, group = "violation-complaint", "Take a complaint", menu.ENTER
    button, done = "Put it on file", "The complaint is on file."


class StrikeComplaint(ActView):
    act, form_class = investigating.strike_complaint, forms.WhichComplaintForm
    slug, title, group = "violation-strike-complaint", "Strike a complaint", menu.CORRECT
    button, done = "Strike it", "It is struck, and stays in the file, marked."


class RecordVerbalWarning(ActView):
    act, form_class = warning.record_verbal, forms.VerbalWarningForm
    slug, title, group = "violation-verbal-warning", "Record a verbal warning", menu.ENFORCE
    button, done = "Record it", "The warning is recorded."


class SendWrittenWarning(ActView):
    act, form_class, previews = warning.send_written, forms.WrittenWarningForm, True
    slug, title, group = "violation-written-warning", "Send a written warning", menu.ENFORCE
    button, done = "Send the warning", "The warning is issued."


class StrikeWarning(ActView):
    act, form_class = warnings.strike, forms.WhichWarningForm
    slug, title, group = "violation-strike-warning", "Strike a warning", menu.CORRECT
    button, done = "Strike it", "It is struck, and stays in the file, marked."


class IssueNotice(ActView):
    act, form_class, previews, draftable = citing.issue_notice, forms.NoticeForm, True, True
    slug, title, group = "violation-notice", "Issue a notice of violation", menu.ENFORCE
    button, done = "Sign the notice", "The notice is signed. It takes effect when it is mailed."


class TakeBackNotice(ActView):
    act, form_class = citing.take_back_notice, forms.TakeBackForm
    slug, title, group = "violation-take-back", "Take back the unmailed notice", menu.CORRECT
    button, done = "Take it back", "The notice is taken back. Destroy any printed copy."


class ReportDone(ActView):
    act, form_class, only = remedying.report_done, forms.DoneForm, Role.APPLICANT
    slug, title, group = "violation-done", "Show that steps are done", menu.YOURS
    button, done = "Send it", "Thank you. Staff will check the work."


class RecordDone(ActView):
    act, form_class, only = remedying.report_done, forms.PaperDoneForm, Role.CLERK
    slug, title, group = "violation-paper-done", "Report that steps are done", menu.ENTER
    button, done = "Put it on file", "It is on file."


class VerifySteps(ActView):
    act, form_class, previews = remedying.verify, forms.VerificationForm, True
    slug, title, group = "violation-verify", "Verify that steps are done", menu.INSPECT
    button, done = "Verify them", "Those steps are verified."


class RejectSteps(ActView):
    act, form_class, previews = remedying.reject, forms.RejectionForm, True
    slug, title, group = "violation-reject", "Reject steps reported as done", menu.INSPECT
    button, done = "Reject them", "Those steps are still owed."


class ExtendSteps(ActView):
    act, form_class, previews = remedying.extend, forms.ExtensionForm, True
    slug, title, group = "violation-extend", "Give more time for steps", menu.INSPECT
    button, done = "Set the new date", "The new date is set."


class DropSteps(ActView):
    act, form_class, previews = remedying.drop, forms.StepsAndReasonForm, True
    slug, title, group = "violation-drop", "Stop requiring steps", menu.ENFORCE
    button, done = "Drop them", "Those steps are no longer owed."


class RestoreSteps(ActView):
    act, form_class, previews = remedying.restore, forms.RestorationForm, True
    slug, title, group = "violation-restore", "Restore a settled step", menu.CORRECT
    button, done = "Restore it", "It is owed again."


class SetDays(ActView):
    act, form_class, previews = ending.set_days, forms.DaysForm, True
    slug, title, group = "violation-days", "Set the violation's first and last days", menu.INSPECT
    button, done = "Save the dates", "The dates are saved."


class Close(ActView):
    act, form_class, previews = ending.close, forms.ReasonForm, True
    slug, title, group = "violation-close", "Close the violation", menu.ENFORCE
    button, done = "Close it", "The violation is closed."


class Dismiss(ActView):
    act, form_class, previews = ending.dismiss, forms.ReasonForm, True
    slug, title, group = "violation-dismiss", "Dismiss the violation", menu.ENFORCE
    button, done = "Dismiss it", "The violation is dismissed."


class Reopen(ActView):
    act, form_class, previews = ending.reopen, forms.ReasonForm, True
    slug, title, group = "violation-reopen", "Reopen the violation", menu.CORRECT
    button, done = "Reopen it", "The violation is open again."


class Describe(ActView):
    act, form_class = ending.describe, DescriptionForm
    slug, title, group = "violation-describe", "Correct the description", menu.CORRECT


class CorrectParty(ActView):
    act, form_class = opening.correct_party, PartyForm
    slug, title, group = "violation-party", "Correct the responsible party", menu.CORRECT


ACT_PAGES: list[type[ActView]] = [
    AddEvidence,
    VerifySteps,
    RejectSteps,
    ExtendSteps,
    SetDays,
    RecordVerbalWarning,
    SendWrittenWarning,
    IssueNotice,
    DropSteps,
    Close,
    Dismiss,
    ReportDone,
    RecordDone,
    AddComplaint,
    MoveEvidence,
    TakeBackNotice,
    Describe,
    CorrectParty,
    StrikeEvidence,
    StrikeWarning,
    StrikeComplaint,
    RestoreSteps,
    Reopen,
]
