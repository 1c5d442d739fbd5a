from typing import Any

from django.http import HttpResponse

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.forms import CaseForm
from idde.discharges import classifying, closing, dating, naming, observing, opening, removal
from idde.discharges.forms import conclusions, log, whereabouts
from idde.discharges.models import Discharge


class DischargeAct(ActView):
    """Its page has the map, and hides the questions that do not apply."""

    template_name = "discharges/act.html"


class TakeUp(DischargeAct):
    act = opening.take_up
    slug, title, group = "discharge-take-up", "Take up the report", menu.INSPECT
    button, done = "Take it up", "It is under investigation."


class Trace(DischargeAct):
    act, form_class = observing.trace, log.TraceForm
    slug, title, group = "discharge-trace", "Trace the source", menu.INSPECT
    button, done = "Add it to the log", "The step is in the log."


class Visit(DischargeAct):
    act, form_class = observing.visit, log.VisitForm
    slug, title, group = "discharge-visit", "Record a visit", menu.INSPECT
    button, done = "Add it to the log", "The visit is in the log."


class Sample(DischargeAct):
    act, form_class = observing.sample, log.SampleForm
    slug, title, group = "discharge-sample", "Record a sample", menu.INSPECT
    button, done = "Add it to the log", "The sample is in the log."


class AddPhotos(DischargeAct):
    act, form_class = observing.add_photos, log.PhotosForm
    slug, title, group = "discharge-photos", "Add photos", menu.INSPECT
    button, done = "Add them to the log", "The photos are in the log."


class PutOnRecord(DischargeAct):
    act, form_class = observing.put_on_record, log.SharingForm
    slug, title = "discharge-share", "Put entries on the record"
    button, done = "Put them on the record", "They are on the record."


class TakeOffRecord(DischargeAct):
    act, form_class = observing.take_off_record, log.UnsharingForm
    slug, title = "discharge-unshare", "Take an entry off the record"
    button, done = "Take it off", "It is for staff only."


class StrikeEntry(DischargeAct):
    act, form_class = observing.strike, log.StrikingForm
    slug, title = "discharge-strike-entry", "Strike an entry"
    button, done = "Strike it", "It is struck, and stays in the file, marked."


class Classify(DischargeAct):
    act, form_class = classifying.confirm, conclusions.FindingForm
    slug, title, group = "discharge-classify", "Classify the violation", menu.DECIDE
    button, done = "Save the finding", "The finding is saved."

    @classmethod
    def title_on(cls, case: Discharge) -> str:
        return "Correct the finding" if case.confirmed_on else cls.title


class WithdrawFinding(DischargeAct):
    act, form_class = classifying.withdraw_finding, whereabouts.ReasonForm
    slug, title, group = "discharge-withdraw-finding", "Withdraw the finding", menu.CORRECT
    button, done = "Withdraw it", "It is under investigation again."


class NameParty(DischargeAct):
    act, form_class = naming.name_party, whereabouts.NamingForm
    slug, title, group = "discharge-name-party", "Name the responsible party", menu.DECIDE
    button, done = "Name them", "The responsible party is named, and has not been told."

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        """Starts from the owner of record of the parcel that was looked up, or is on the case."""
        asked = self.request.GET
        self.look_up = whereabouts.LookUpForm(asked if "parcel" in asked else None)
        parcels = self.case.parcels.in_force()
        if self.look_up.is_valid():
            found = self.look_up.cleaned_data["parcel"]
            parcels = [found, *(parcel for parcel in parcels if parcel != found)]
        known = whereabouts.NamingForm.known_of(parcels[0]) if parcels else {}
        return super().make_form(data, files, initial=known | {"parcels": parcels}, **kwargs)

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        return super().show(form, look_up=self.look_up, **context)


class LeaveUnnamed(DischargeAct):
    act, form_class = naming.leave_unnamed, whereabouts.UnknownPartyForm
    slug, title, group = "discharge-no-party", "Record that no party can be found", menu.DECIDE
    button, done = "Record it", "It is recorded. You can still name a party if one is found."


class CorrectParty(DischargeAct):
    act, form_class = naming.correct_party, whereabouts.PartyForm
    slug, title, group = "discharge-party", "Correct the responsible party", menu.CORRECT


class CorrectPlace(DischargeAct):
    act, form_class = naming.correct_place, whereabouts.PlaceForm
    slug, title, group = "discharge-place", "Correct the place or parcels", menu.CORRECT


class Redate(DischargeAct):
    act, form_class = dating.redate, whereabouts.RedatingForm
    slug, title, group = "discharge-redate", "Correct the day it became known", menu.CORRECT


class Close(DischargeAct):
    act, form_class, previews = closing.close, conclusions.ClosingForm, True
    slug, title, group = "discharge-close", "Close the case", menu.DECIDE
    button, done = "Close it", "The case is closed."


class Exempt(DischargeAct):
    act, form_class, previews = closing.close, conclusions.ExemptionForm, True
    slug, title, group = "discharge-exempt", "Close it as exempt", menu.DECIDE
    button, done = "Close it", "The case is closed as exempt."

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        obstacle = "" if form.is_bound else closing.why_not_cleared(self.case, self.user)
        return super().show(form, obstacle=obstacle, **context)


class Reword(DischargeAct):
    act, form_class = closing.reword, conclusions.RewordingForm
    slug, title, group = "discharge-reword", "Reword the reason for closing", menu.CORRECT
    done = "It is reworded. Only staff can read the old words."


class Reopen(DischargeAct):
    act, form_class, previews = closing.reopen, whereabouts.ReasonForm, True
    slug, title, group = "discharge-reopen", "Reopen the case", menu.CORRECT
    button, done = "Reopen it", "The case is open again."


class TellState(DischargeAct):
    act, form_class = removal.tell_state, conclusions.TellingForm
    slug, title, group = "discharge-tell-state", "Record that the state was told", menu.KEEP
    button, done = "Record it", "It is recorded."


class StrikeTelling(DischargeAct):
    act, form_class = removal.strike_telling, whereabouts.StaffReasonForm
    slug, title, group = "discharge-untell-state", "Strike the report to the state", menu.CORRECT
    button, done = "Strike it", "The entry is struck."


ACT_PAGES: list[type[ActView]] = [
    TakeUp,
    Trace,
    Visit,
    Sample,
    AddPhotos,
    Classify,
    NameParty,
    LeaveUnnamed,
    Close,
    Exempt,
    TellState,
    PutOnRecord,
    TakeOffRecord,
    StrikeEntry,
    CorrectPlace,
    CorrectParty,
    Redate,
    WithdrawFinding,
    StrikeTelling,
    Reword,
    Reopen,
]
