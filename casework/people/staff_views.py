"""The Director's pages for staff, board members and designees."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from casework.deadlines.models import Deadline
from casework.downloads import download, table_of
from casework.forms import entry_key
from casework.people import invitations, roles
from casework.people.access import SignedInRequest, director_only
from casework.people.forms import DesigneeForm, InvitationForm, RolesForm
from casework.people.models import Designation, StaffInvitation, User
from casework.refusals import Refused


@director_only
def people(request: SignedInRequest) -> HttpResponseBase:
    holders = roles.holders(*roles.titles()).prefetch_related("groups")
    if "format" in request.GET:
        table = table_of(
            holders, name=str, email="email", roles=lambda person: roles.in_words(person.roles())
        )
        return download(request, table, "staff")
    context = {
        "people": [(person, roles.in_words(person.roles())) for person in holders],
        "invitations": [
            (sent, roles.in_words(sent.roles), invitations.link_to(sent))
            for sent in invitations.waiting()
        ],
        "designations": roles.standing_designations().select_related("designee"),
    }
    return render(request, "people/staff.html", context)


@director_only
def invite(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            invitations.invite(request.user, key=entry_key(request), **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            email = form.cleaned_data["email"]
            messages.success(request, f"We have invited {email}. Their link is also shown below.")
            return redirect("settings_people")
    return render(request, "people/invite.html", {"form": form})


@director_only
@require_POST
def cancel_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(StaffInvitation.objects.exclude(email=""), pk=pk)
    try:
        invitations.cancel(request.user, invitation)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "The invitation is canceled.")
    return redirect("settings_people")


@director_only
def change_roles(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    if not person.roles():
        messages.info(request, "That person has no role. To give them one, send an invitation.")
        return redirect("settings_people")
    form = RolesForm(
        request.POST if request.method == "POST" else None, initial={"roles": [*person.roles()]}
    )
    if form.is_valid():
        chosen = [] if "remove" in request.POST else form.cleaned_data["roles"]
        try:
            roles.set_roles(request.user, person, roles=chosen)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            now = f"is now {roles.in_words(chosen)}" if chosen else "no longer has a role"
            messages.success(request, f"{person} {now}.")
            if person == request.user:
                update_session_auth_hash(request, person)
            stepped_down = person == request.user and not person.is_director
            return redirect("after_sign_in" if stepped_down else "settings_people")
    assigned = Deadline.objects.open().filter(assignee=person).count()
    context = {"form": form, "person": person, "assigned": assigned}
    return render(request, "people/roles.html", context)


@director_only
def name_designee(request: SignedInRequest) -> HttpResponse:
    form = DesigneeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            roles.name_designee(request.user, key=entry_key(request), **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, f"You have named {form.cleaned_data['designee']}.")
            return redirect("settings_people")
    context = {"form": form, "has_staff": roles.possible_designees().exists()}
    return render(request, "people/designee.html", context)


@director_only
@require_POST
def revoke_designation(request: SignedInRequest, pk: int) -> HttpResponse:
    roles.revoke_designation(request.user, get_object_or_404(Designation, pk=pk))
    messages.success(request, "The designation is revoked.")
    return redirect("settings_people")
