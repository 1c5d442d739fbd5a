from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from casework.cases import parties
from casework.cases.models import CaseInvitation, Party
from casework.cases.views import CaseView
from casework.forms import CaseForm, entry_key
from casework.people.access import public
from casework.refusals import Refused


class InvitationForm(CaseForm):
    email = forms.EmailField(label="Their e-mail", max_length=254)
    role = forms.ChoiceField(label="Their part in the project", widget=forms.RadioSelect)

    def prepare(self) -> None:
        roles = [Party.Role.ENGINEER, Party.Role.OWNER, Party.Role.DEVELOPER, Party.Role.CONTRACTOR]
        if not (lead := self.case.addressee).user:
            roles.insert(0, Party.Role(lead.role))
        self.offer("role", [(role, role.label) for role in roles])


class ManagesPeople(CaseView):
    def check(self) -> None:
        # A paper draft is the clerk's own work until it is filed.
        if not parties.manages(self.case, self.user) or (self.case.is_draft and self.case.on_paper):
            raise PermissionDenied


class People(ManagesPeople):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(InvitationForm(case=self.case, user=self.user))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = InvitationForm(request.POST, case=self.case, user=self.user)
        if form.is_valid():
            try:
                parties.invite(self.case, self.user, key=entry_key(request), **form.cleaned_data)
            except Refused as refusal:
                form.refuse(refusal)
            else:
                messages.success(request, f"We have invited {form.cleaned_data['email']}.")
                return redirect("case_people", self.case.uuid)
        return self.show(form)

    def show(self, form: InvitationForm) -> HttpResponse:
        followers = self.case.parties.current().exclude(user=None)
        return self.render(
            "cases/people.html",
            form=form,
            accounts=[
                party for party in followers.select_related("user") if not party.stands_apart
            ],
            invitations=[sent for sent in self.case.invitations.all() if sent.is_open],
        )


class RemoveParty(ManagesPeople):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        party = get_object_or_404(self.case.parties.exclude(user=None), pk=pk)
        try:
            parties.remove(party, self.user)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, f"{party.name} can no longer see this {self.case.kind}.")
        if not self.case.roles_of(self.user):
            return redirect("my_applications")
        return redirect("case_people", self.case.uuid)


class CancelInvitation(ManagesPeople):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        parties.cancel_invitation(get_object_or_404(self.case.invitations, pk=pk), self.user)
        messages.success(request, "The invitation is canceled.")
        return redirect("case_people", self.case.uuid)


@public
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(CaseInvitation, token=token)
    if request.user.is_authenticated:
        if request.method == "POST":
            try:
                parties.accept(invitation, request.user)
            except Refused as refusal:
                messages.error(request, str(refusal))
        if not invitation.is_open and invitation.case.roles_of(request.user):
            return redirect(invitation.case)
    return render(request, "cases/join.html", {"invitation": invitation})
