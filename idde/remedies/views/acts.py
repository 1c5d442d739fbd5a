from casework.cases import menu
from casework.cases.act_view import ActView
from idde.remedies import forms
from idde.remedies.actions import compensating, corrections, referring, ticketing


class Impose(ActView):
    act, form_class = compensating.impose, forms.CompensationForm
    previews = draftable = True
    slug, title, group = "remedy-impose", "Impose a compensatory action", menu.POWERS
    button, done = "Impose it", "The action is imposed."


class Extend(ActView):
    act, form_class, previews = compensating.extend, forms.MoreTimeForm, True
    slug, title = "remedy-time", "Give more time for a compensatory action"
    button, done = "Give more time", "The new date is set."
    about = ("compensations",)


class Accept(ActView):
    act, form_class, previews = compensating.accept, forms.DoneForm, True
    slug, title = "remedy-done", "Accept a compensatory action as done"
    button, done = "Accept it", "The action is accepted as done."
    about = ("compensations",)


class RecordFailure(ActView):
    act, form_class, previews = compensating.record_failure, forms.FailureForm, True
    slug, title = "remedy-failed", "Find that a compensatory action was not done"
    button, done = "Record it", "It is recorded. What it was in lieu of is open to you again."
    about = ("compensations",)


class Withdraw(ActView):
    act, form_class, previews = compensating.withdraw, forms.WithdrawalForm, True
    slug, title = "remedy-withdraw", "Withdraw a compensatory action"
    button, done = "Withdraw it", "The action is withdrawn."
    about = ("compensations",)


class Refer(ActView):
    act, form_class, draftable = referring.refer, forms.ReferralForm, True
    slug, title, group = "remedy-refer", "Refer the matter to the attorney", menu.POWERS
    button, done = "Record the referral", "The referral is recorded. Send the attorney its packet."

    def came_from(self) -> str:
        referral = self.case.attorney_referrals.last()
        return referral.get_absolute_url() if referral else super().came_from()


class RecordDevelopment(ActView):
    act, form_class = referring.record_development, forms.DevelopmentForm
    slug, title = "remedy-outcome", "Record what came of a referral"
    button, done = "Record it", "It is recorded, for staff alone."
    about = ("attorney_referrals",)


class RecordCitation(ActView):
    act, form_class = ticketing.record_citation, forms.CitationForm
    slug, title, group = "remedy-citation", "Record a municipal citation", menu.ENTER
    button, done = "Record the citation", "The citation is recorded."


class RecordDisposition(ActView):
    act, form_class = ticketing.record_disposition, forms.DispositionForm
    slug, title = "remedy-disposition", "Record how a citation was disposed of"
    button, done = "Record it", "It is recorded."
    about = ("municipal_citations",)


class Strike(ActView):
    act, form_class, previews = corrections.strike, forms.StrikeForm, True
    slug, title, group = "remedy-strike", "Strike an entry about a remedy", menu.CORRECT
    button, done = "Strike it", "It is struck, and the history says so."
    about = ("compensations", "attorney_referrals", "municipal_citations")


ACT_PAGES: list[type[ActView]] = [
    *(Impose, Extend, Accept, RecordFailure, Withdraw),
    *(Refer, RecordDevelopment, RecordCitation, RecordDisposition, Strike),
]
