"""The Director's pages for two-factor sign-in, and the two of allauth's that need more."""

from typing import Any

from allauth.mfa.base.views import authenticate
from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from casework.people import roles, sessions, two_factor
from casework.people.access import SignedInRequest, director_only, public, signed_in
from casework.people.models import User
from casework.refusals import Refused


@signed_in
@method_decorator(never_cache, name="dispatch")
class SetUp(ActivateTOTPView):
    def form_valid(self, form: Any) -> HttpResponse:
        """Any other session was opened with the password alone."""
        response = super().form_valid(form)
        sessions.end_sessions(self.request.user)
        update_session_auth_hash(self.request, self.request.user)
        return response


@public
def enter_code(request: HttpRequest) -> HttpResponse:
    """allauth takes a post with no code for a security key's, and the portal has none of those."""
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return authenticate(request)


@director_only
def requirement(request: SignedInRequest) -> HttpResponse:
    if (choice := request.POST.get("required")) in {"yes", "no"}:
        try:
            two_factor.set_required(request.user, required=choice == "yes")
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "Two-factor sign-in: saved.")
        return redirect("settings_two_factor")
    people = roles.holders(*roles.titles()).prefetch_related("groups")
    protected = set(two_factor.protected().filter(pk__in=people))
    context = {
        "people": [(each, roles.in_words(each.roles()), each in protected) for each in people],
        "has_own": request.user in protected,
    }
    return render(request, "people/two_factor.html", context)


@director_only
def reset(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    if not person.roles():
        messages.info(request, "That person has no role.")
    elif request.method != "POST":
        return render(request, "people/two_factor_reset.html", {"person": person})
    else:
        try:
            two_factor.reset(request.user, person)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, f"{person} can now sign in with a password alone.")
    return redirect("settings_two_factor")
