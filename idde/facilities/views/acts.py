from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.models import CaseLink
from casework.people.models import Role
from idde.facilities.actions import (
    correcting,
    entering,
    escalating,
    inspecting,
    registering,
    requiring,
    submitting,
)
from idde.facilities.forms import facility, requirements, visits


class OpensCase(ActView):
    """An act that opens a linked case, and leads to it."""

    relation = CaseLink.Relation.DISCHARGE

    def came_from(self) -> str:
        link = self.case.links_in.filter(relation=self.relation).latest("pk")
        return link.source.get_absolute_url()


class RegisterSite(OpensCase):
    act, relation = registering.register_site, CaseLink.Relation.FACILITY
    slug, title, group = "facility-from-permit", "List the site as a facility", menu.KEEP
    button, done = "List it", "The site is on the list of facilities."


class Send(ActView):
    act, form_class, only = submitting.submit, requirements.SubmissionForm, Role.APPLICANT
    slug, title, group = "facility-send", "Send a document or report", menu.YOURS
    button, done = "Send it", "Thank you. Staff will review it and answer by letter."


class Require(ActView):
    act, form_class, previews = requiring.require, requirements.RequirementForm, True
    slug, title, group = "facility-require", "Require something by letter", menu.REVIEW
    button, done = "Send the letter", "The requirement is issued."


class Review(ActView):
    act, form_class, previews = submitting.review, requirements.ReviewForm, True
    slug, title, group = "facility-review", "Review what the operator sent", menu.REVIEW
    button, done = "Send the letter", "The review is recorded."


class FindMet(ActView):
    act, form_class = requiring.find_met, requirements.MetForm
    slug, title, group = "facility-met", "Find a requirement met", menu.REVIEW
    done = "The requirement is met."


class MoveDate(ActView):
    act, form_class, previews = requiring.move_date, requirements.NewDateForm, True
    slug, title, group = "facility-date", "Change a requirement's date", menu.REVIEW
    button, done = "Send the letter", "The new date is set."


class Withdraw(ActView):
    act, form_class, previews = requiring.withdraw, requirements.WithdrawalForm, True
    slug, title, group = "facility-withdraw", "Withdraw a requirement", menu.REVIEW
    button, done = "Send the letter", "The requirement is withdrawn."


class Inspect(ActView):
    act, form_class, previews = inspecting.record_inspection, visits.InspectionForm, True
    slug, title, group = "facility-inspection", "Record an inspection", menu.INSPECT
    button, done = "Record it", "The inspection is recorded."


class Plan(ActView):
    act, form_class = inspecting.plan, visits.PlanForm
    slug, title, group = "facility-plan", "Plan the next inspection", menu.INSPECT


class RecordOralRequest(ActView):
    act, form_class = requiring.record_oral_request, requirements.OralRequestForm
    slug, title, group = "facility-oral", "Record an oral request to clear access", menu.INSPECT
    button, done = "Record it", "The request is recorded."


class RecordRefusal(ActView):
    act, form_class = entering.record_refusal, visits.RefusalForm
    slug, title, group = "facility-refusal", "Record a refusal or delay of access", menu.INSPECT
    button, done = "Record it", "It is recorded."


class SetUpDevice(ActView):
    act, form_class = inspecting.set_up_device, visits.DeviceForm
    slug, title, group = "facility-device", "Record a monitoring device", menu.INSPECT
    button, done = "Record it", "The device is recorded."


class RemoveDevice(ActView):
    act, form_class = inspecting.remove_device, visits.RemovalForm
    slug, title, group = "facility-device-removed", "Record a device's removal", menu.INSPECT
    button, done = "Record it", "The removal is recorded."


class OpenDischarge(OpensCase):
    act, form_class = escalating.open_discharge, visits.GroundForm
    slug, title, group = "facility-investigate", "Open an investigation", menu.ENFORCE
    button, done = "Open it", "The investigation is open. The operator has not been told."


class SetAside(ActView):
    act, form_class = escalating.set_aside, visits.SetAsideForm
    slug, title, group = "facility-set-aside", "Take no further action", menu.ENFORCE
    done = "It is off the dashboard, and stays on the record."


class SeekWarrant(ActView):
    act, form_class = entering.seek_warrant, visits.WarrantForm
    slug, title, group = "facility-warrant", "Record a warrant sought", menu.ENFORCE
    button, done = "Record it", "It is recorded. The operator is not shown it."


class RecordRuling(ActView):
    act, form_class = entering.record_ruling, visits.RulingForm
    slug, title, group = "facility-ruling", "Record the ruling on a warrant", menu.ENFORCE
    button, done = "Record it", "The ruling is recorded."


class RecordExecution(ActView):
    act, form_class = entering.record_execution, visits.ExecutionForm
    slug, title, group = "facility-execution", "Record a warrant executed", menu.ENFORCE
    button, done = "Record it", "The entry is recorded. Now record what the inspection found."


class EnterPaper(ActView):
    act, form_class = submitting.submit, requirements.PaperSubmissionForm
    slug, title, group = "facility-paper", "Something the operator sent", menu.ENTER
    button, done = "Put it on file", "It is on file, and waits for review."

    @classmethod
    def admitted(cls) -> set[Role]:
        """An inspector is handed papers as often as the clerk is."""
        return super().admitted() - {Role.APPLICANT}


class CorrectOperator(ActView):
    act, form_class = registering.correct_operator, facility.PartyForm
    slug, title, group = "facility-operator", "Correct or change the operator", menu.KEEP


class Close(ActView):
    act, form_class = registering.close, facility.ClosingForm
    slug, title, group = "facility-close", "Close the facility's record", menu.KEEP
    button, done = "Close it", "The facility's record is closed, and stays on file."


class Reopen(ActView):
    act, form_class = registering.reopen, facility.ReasonForm
    slug, title, group = "facility-reopen", "Reopen the facility's record", menu.KEEP
    button, done = "Reopen it", "The facility is active again."


class CorrectDetails(ActView):
    act, form_class = registering.correct_details, facility.CorrectionForm
    slug, title, group = "facility-details", "Correct the details", menu.CORRECT
    template_name = "facilities/act_with_map.html"


class CorrectPermit(ActView):
    act, form_class = submitting.correct_permit, requirements.PermitCorrectionForm
    slug, title, group = (
        "facility-wpdes",
        "Correct the WPDES number or expiration date",
        menu.CORRECT,
    )


class FindUnmet(ActView):
    act, form_class = requiring.find_unmet, requirements.UnmetForm
    slug, title, group = "facility-unmet", "Undo a finding that one was met", menu.CORRECT
    done = "The requirement is owed again."


class Strike(ActView):
    act, form_class = correcting.strike, visits.StrikeForm
    slug, title, group = "facility-strike", "Strike an entry", menu.CORRECT
    button, done = "Strike it", "It is struck, and stays in the file, marked."


ACT_PAGES: list[type[ActView]] = [
    Send,
    Require,
    Review,
    FindMet,
    MoveDate,
    Withdraw,
    Inspect,
    Plan,
    RecordOralRequest,
    RecordRefusal,
    SetUpDevice,
    RemoveDevice,
    OpenDischarge,
    SetAside,
    SeekWarrant,
    RecordRuling,
    RecordExecution,
    EnterPaper,
    CorrectOperator,
    Close,
    Reopen,
    CorrectDetails,
    CorrectPermit,
    FindUnmet,
    Strike,
]
