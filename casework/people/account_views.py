"""One's own account, and the two links that give it a role."""

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casework.people import accounts, invitations, roles, setup, two_factor
from casework.people.access import SignedInRequest, public, signed_in
from casework.people.forms import FirstDirectorForm, NewcomerForm, OwnNameForm
from casework.people.models import StaffInvitation
from casework.refusals import Refused


@signed_in
def account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = OwnNameForm(
        request.POST if request.method == "POST" else None, initial={"name": user.name}
    )
    if form.is_valid():
        user.name = form.cleaned_data["name"]
        user.save(update_fields=["name"])
        messages.success(request, "Your name is saved.")
        return redirect("account")
    context = {
        "form": form,
        "roles": roles.in_words(user.roles()),
        "has_two_factor": two_factor.is_on_for(user),
        "designations": roles.standing_designations().filter(designee=user),
    }
    return render(request, "people/account.html", context)


@public
@never_cache
@sensitive_post_parameters("password")
def first_director(request: HttpRequest, token: str) -> HttpResponse:
    if not setup.works(token):
        if request.user.is_authenticated and request.user.is_director:
            return redirect("settings")
        return render(request, "people/first_director_closed.html", status=404)
    form = FirstDirectorForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            director = setup.make_first_director(token, **form.cleaned_data)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            logout(request)  # allauth asks for a code only of someone who is not signed in.
            messages.success(request, "Your account is ready. Now check each of the settings.")
            return perform_login(request, director, redirect_url=reverse("settings"))
    return render(request, "people/first_director.html", {"form": form})


@public
@never_cache
@sensitive_post_parameters("password")
def join_staff(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(StaffInvitation.objects.exclude(email=""), token=token)
    owner, offered = accounts.verified_owner(invitation.email), roles.in_words(invitation.roles)
    if not invitation.is_open and owner and owner == request.user and owner.roles():
        return redirect("after_sign_in")

    posted = request.method == "POST" and invitation.is_open
    form = NewcomerForm(request.POST if posted and not owner else None)
    try:
        if posted and request.user.is_authenticated:
            invitations.accept(invitation, request.user)
            _welcome(request, offered)
            return redirect("after_sign_in")
        if form.is_valid():
            newcomer = invitations.accept_as_newcomer(invitation, **form.cleaned_data)
            _welcome(request, offered)
            return perform_login(request, newcomer, redirect_url=reverse("after_sign_in"))
    except Refused as refusal:
        if request.user.is_authenticated:
            messages.error(request, str(refusal))
            return redirect(request.path)
        form.refuse(refusal)
    context = {"invitation": invitation, "owner": owner, "roles": offered, "form": form}
    return render(request, "people/join.html", context)


def _welcome(request: HttpRequest, offered: str) -> None:
    messages.success(request, f"Welcome. You have joined as {offered}.")
