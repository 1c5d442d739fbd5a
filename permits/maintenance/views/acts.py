from casework.cases import menu
from casework.cases.act_view import ActView
from casework.people.models import STAFF, Role
from permits.maintenance import forms
from permits.maintenance.actions import inventory, reports, responsibility


class SendReport(ActView):
    act, form_class, only = reports.send_report, forms.ReportForm, Role.APPLICANT
    slug, title, group = "practice-report", "Report an inspection or maintenance", menu.YOURS
    button, done = "Send the report", "Thank you. Your report is on file."


class RecordReport(ActView):
    act, form_class = reports.send_report, forms.ReportForm
    slug, title, group = "paper-practice-report", "Owner's report, or maintenance done", menu.ENTER
    button, done = "Put it on file", "The report is on file."

    @classmethod
    def admitted(cls) -> set[Role]:
        return set(STAFF)


class NoteReport(ActView):
    act, form_class = reports.note_report, forms.ReasonForm
    slug, title, group = "note-report", "Find that a report needs no visit", menu.INSPECT


class SendReminder(ActView):
    act, previews = reports.send_reminder, True
    slug, title, group = "practice-reminder", "Send a reminder with a new link", menu.KEEP
    button, done = "Send the letter", "The reminder is made."


class HandOver(ActView):
    act, form_class, previews = responsibility.hand_over, forms.HandOverForm, True
    slug, title, group = "hand-over", "Hand over maintenance", menu.KEEP
    button, done = "Hand it over", "Maintenance has a new responsible party."


class SetSchedule(ActView):
    act, form_class, previews = inventory.set_schedule, forms.ScheduleForm, True
    slug, title, group = "practice-schedule", "Change the schedule", menu.KEEP
    button, done = "Save the schedule", "The schedule is saved."


class CorrectDetails(ActView):
    act, form_class = inventory.correct_details, forms.DetailsForm
    slug, title, group = "practice-details", "Change its details", menu.KEEP
    template_name = "construction/act_with_map.html"


class AddDrawings(ActView):
    act, form_class = inventory.add_drawings, forms.DrawingsForm
    slug, title, group = "practice-drawings", "Add drawings", menu.KEEP


class DraftAgreement(ActView):
    act = inventory.draft_agreement
    slug, title, group = "practice-agreement", "Draft a maintenance agreement", menu.KEEP
    button, done = "Start the draft", "The draft is started, and linked at the top of this page."


class EnterAgreement(ActView):
    act, form_class = inventory.enter_agreement, forms.OldAgreementForm
    slug, title, group = "practice-old-agreement", "Agreement that is already recorded", menu.ENTER
    button, done = "Put it on file", "The agreement is on file."


class Retire(ActView):
    act, form_class, previews = inventory.retire, forms.ReasonForm, True
    slug, title, group = "retire-practice", "Retire the practice", menu.CORRECT
    button, done = "Retire it", "The practice is retired. Its record stays."


class Restore(ActView):
    act, form_class, previews = inventory.restore, forms.ReasonForm, True
    slug, title, group = "restore-practice", "Return it to the inventory", menu.CORRECT
    button, done = "Return it", "The practice is in service again."


ACT_PAGES: list[type[ActView]] = [
    SendReport,
    RecordReport,
    NoteReport,
    CorrectDetails,
    SetSchedule,
    HandOver,
    SendReminder,
    AddDrawings,
    DraftAgreement,
    EnterAgreement,
    Retire,
    Restore,
]
