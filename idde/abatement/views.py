from casework.cases import menu
from casework.cases.act_view import ActView
from idde.abatement import entering, finishing, forms


class Abate(ActView):
    act, form_class, previews = entering.abate, forms.AbatementForm, True
    slug, title, group = "abatement-enter", "Record an entry to abate", menu.ENFORCE
    button, done = "Record the abatement", "The abatement is recorded."


class AbateSummarily(ActView):
    act, form_class, previews = entering.abate_summarily, forms.SummaryForm, True
    slug, title, group = "abatement-summary", "Abate without waiting", menu.POWERS
    button, done = "Sign and record it", "The abatement is recorded, with its reasons."


class EnterAgain(ActView):
    act, form_class = entering.enter_again, forms.EntryForm
    slug, title = "abatement-again", "Record a further entry"
    button, done = "Record the entry", "The entry is recorded."
    about = ("abatements",)


class RecordRefusal(ActView):
    act, form_class = entering.record_refusal, forms.RefusalForm
    slug, title, group = "abatement-refusal", "Record a refusal of entry", menu.ENTER
    button, done = "Record the refusal", "The refusal is recorded."


class TellParty(ActView):
    act, previews = entering.tell_party, True
    slug, title = "abatement-letter", "Tell the party of the abatement"
    button, done = "Send the letter", "The letter is issued."
    about = ("abatements",)


class Finish(ActView):
    act, form_class = finishing.finish, forms.FinishForm
    slug, title, group = "abatement-finish", "Finish the abatement", menu.ENFORCE
    button, done = "Record it as finished", "The abatement is finished."
    about = ("abatements",)


class Redate(ActView):
    act, form_class = finishing.redate, forms.DatesForm
    slug, title = "abatement-redate", "Correct an abatement's dates"
    button, done = "Save the dates", "The dates are saved."
    about = ("abatements",)


class Strike(ActView):
    act, form_class = finishing.strike, forms.WhichAbatementForm
    slug, title = "abatement-strike", "Strike an abatement"
    button, done = "Strike it", "It is struck, and stays in the file, marked."
    about = ("abatements",)


class StrikeEntry(ActView):
    act, form_class = finishing.strike_entry, forms.WhichEntryForm
    slug, title = "abatement-strike-entry", "Strike an entry or a refusal"
    button, done = "Strike it", "It is struck, and stays in the file, marked."
    about = ("entries",)


ACT_PAGES: list[type[ActView]] = [
    Abate,
    Finish,
    AbateSummarily,
    EnterAgain,
    RecordRefusal,
    TellParty,
    Redate,
    Strike,
    StrikeEntry,
]
