from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.people.models import Role
from idde.access import forms, standing
from idde.access.actions import corrections, reinstating, suspending, terminating


class Writing(ActView):
    group, previews = menu.POWERS, True


class Suspend(Writing):
    act, form_class, draftable = suspending.suspend, forms.SuspensionForm, True
    slug, title = "access-suspend", "Suspend access in an emergency"
    button, done = "Issue the order", "Access is suspended."


class RecordDisobedience(ActView):
    act, form_class = suspending.record_disobedience, forms.FindingForm
    slug, title = "access-disobeyed", "Record that the order was not obeyed"
    button, done = "Record it", "It is recorded, and emergency steps may now be taken."
    about = ("suspensions",)


class Lift(Writing):
    act, form_class = suspending.lift, forms.ReasonForm
    slug, title = "access-lift", "Lift the suspension"
    button, done = "Lift it", "The suspension is lifted."
    about = ("suspensions",)


class Propose(Writing):
    act, form_class, draftable = terminating.propose, forms.ProposalForm, True
    slug, title = "access-propose", "Propose to terminate access"
    button, done = "Sign the notice", "The notice is signed."


class Terminate(Writing):
    act, form_class = terminating.terminate, forms.TerminationForm
    slug, title = "access-terminate", "Terminate access"
    button, done = "Terminate access", "Access is terminated."
    about = ("terminations",)

    def not_now(self) -> HttpResponse:
        proposal = self.case.terminations.proposed().first()
        if not (proposal and self.case.is_enforceable):
            return super().not_now()
        messages.warning(self.request, standing.earliest(proposal).refusal)
        return redirect(self.case)


class Withdraw(ActView):
    act, form_class, previews = terminating.withdraw, forms.ReasonForm, True
    slug, title = "access-withdraw", "Withdraw the proposed termination"
    button, done = "Withdraw it", "The proposal is withdrawn."
    about = ("terminations",)


class Ask(ActView):
    act, form_class, only = reinstating.ask, forms.RequestForm, Role.APPLICANT
    slug, title, group = "access-request", "Ask to have access reinstated", menu.YOURS
    button, done = "Send the request", "We have your request. Do not reconnect until we approve it."
    about = ("terminations",)


class RecordRequest(ActView):
    act, form_class, only = reinstating.ask, forms.PaperRequestForm, Role.CLERK
    slug, title, group = "paper-access-request", "Request to reinstate access", menu.ENTER
    button, done = "Put it on file", "The request is on file."
    about = ("terminations",)


class Approve(Writing):
    act, form_class, draftable = reinstating.approve, forms.ApprovalForm, True
    slug, title, group = "access-reinstate", "Approve the reinstatement of access", menu.DECIDE
    button, done = "Approve it", "The reinstatement is approved."
    about = ("terminations",)


class Deny(Writing):
    act, form_class, draftable = reinstating.deny, forms.DenialForm, True
    slug, title, group = "access-deny", "Deny the reinstatement of access", menu.DECIDE
    button, done = "Deny it", "The request is denied."
    about = ("terminations",)


class RecordOffense(ActView):
    act, form_class = reinstating.record_offense, forms.FindingForm
    slug, title = "access-offense", "Record an unapproved reinstatement"
    button, done = "Record the offense", "The offense is recorded."
    about = ("terminations",)


class SettleOffense(ActView):
    act, form_class = reinstating.settle_offense, forms.ReasonForm
    slug, title = "access-offense-settled", "Take no further step on the offense"
    button, done = "Record it", "It is recorded, for staff alone."
    about = ("terminations",)


class Strike(ActView):
    act, form_class, previews = corrections.strike, forms.StrikeForm, True
    slug, title, group = "access-strike", "Strike an entry about access", menu.CORRECT
    button, done = "Strike it", "It is struck, and the history says so."
    about = ("suspensions", "terminations")


ACT_PAGES: list[type[ActView]] = [
    *(Suspend, RecordDisobedience, Lift, Propose, Terminate, Withdraw),
    *(Ask, RecordRequest, Approve, Deny, RecordOffense, SettleOffense, Strike),
]
