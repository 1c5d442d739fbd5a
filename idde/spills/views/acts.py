from casework.cases import menu
from casework.cases.act_view import ActView
from idde.facilities.forms.facility import PartyForm, ReasonForm
from idde.facilities.views.acts import OpensCase
from idde.spills import following, forms, opening

RECORDED = "The spill is recorded. Nobody outside the office has been told."


class RecordOn(ActView):
    act, form_class = opening.record_on, forms.SpillForm
    slug, title, group = "spill-record", "Record a spill", menu.KEEP
    button, done = "Record the spill", RECORDED
    template_name = "facilities/act_with_map.html"

    def came_from(self) -> str:
        return self.case.spills.latest("pk").get_absolute_url()


class RecordNotice(ActView):
    act, form_class = following.record_notice, forms.NoticeForm
    slug, title, group = "spill-notice", "Record a notice of the spill", menu.REVIEW
    button, done = "Record it", "The notice is recorded."


class RecordConfirmation(ActView):
    act, form_class = following.record_confirmation, forms.ConfirmationForm
    slug, title, group = "spill-confirmation", "Record the written confirmation", menu.REVIEW
    button, done = "Record it", "The confirmation is recorded."


class NameParty(ActView):
    act, form_class = opening.name_party, forms.NamingForm
    slug, title, group = "spill-name", "Name the person responsible", menu.REVIEW
    done = "They are named, and have not been told."


class SendDuties(ActView):
    act, form_class, previews = following.send_duties, forms.LetterForm, True
    slug, title, group = "spill-letter", "Write to the person responsible", menu.REVIEW
    button, done = "Send the letter", "The letter is issued."


class Close(ActView):
    act, form_class = following.close, forms.ClosingForm
    slug, title, group = "spill-close", "Close the spill", menu.REVIEW
    button, done = "Close it", "The spill is closed."


class RecordResponse(ActView):
    act, form_class = following.record_response, forms.ResponseForm
    slug, title, group = "spill-response", "Record containment and cleanup", menu.INSPECT


class CheckRecord(ActView):
    act, form_class = following.check_record, forms.RecordCheckForm
    slug, title, group = "spill-check", "Check the on-site record", menu.INSPECT
    button, done = "Record it", "The check is recorded."


class OpenDischarge(OpensCase):
    act = following.open_discharge
    slug, title, group = "spill-investigate", "Open an investigation", menu.ENFORCE
    button, done = "Open it", "The investigation is open. Nobody outside the office has been told."


class Correct(ActView):
    act, form_class = opening.correct, forms.CorrectionForm
    slug, title, group = "spill-correct", "Correct the details", menu.CORRECT
    template_name = "facilities/act_with_map.html"


class CorrectParty(ActView):
    act, form_class = opening.correct_party, PartyForm
    slug, title, group = "spill-party", "Correct the person responsible", menu.CORRECT


class Strike(ActView):
    act, form_class = following.strike, forms.StrikeForm
    slug, title, group = "spill-strike", "Strike an entry", menu.CORRECT
    button, done = "Strike it", "It is struck, and the dates are counted again."


class Reopen(ActView):
    act, form_class = following.reopen, ReasonForm
    slug, title, group = "spill-reopen", "Reopen the spill", menu.CORRECT
    button, done = "Reopen it", "The spill is open again."


ACT_PAGES: list[type[ActView]] = [
    RecordNotice,
    RecordConfirmation,
    NameParty,
    SendDuties,
    Close,
    RecordResponse,
    CheckRecord,
    OpenDischarge,
    Correct,
    CorrectParty,
    Strike,
    Reopen,
]
