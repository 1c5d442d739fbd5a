"""The page on which people make and revoke tokens."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from casework.people.access import SignedInRequest, signed_in
from casework.refusals import Refused
from stormwater_portal.api import tokens
from stormwater_portal.api.models import Token

REVOKED_SHOWN = 5


class TokenForm(forms.Form):
    name = forms.CharField(max_length=80, help_text="Where it will be used, such as “Office QGIS.”")
    reach = forms.ChoiceField(
        label="What may it read?",
        choices=Token.Reach.choices,
        initial=Token.Reach.EVERYTHING,
        widget=forms.RadioSelect,
        help_text="For QGIS or ArcGIS, the map layers are enough.",
    )


@signed_in
@never_cache
def token_page(request: SignedInRequest) -> HttpResponse:
    """A new secret is in the answer to the post itself, so that it is stored nowhere."""
    if "revoke" in request.POST:
        return _revoke(request)
    user, made, secret = request.user, None, ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made, secret = tokens.issue(user, **form.cleaned_data)
            form = TokenForm()
        except Refused as refusal:
            form.add_error(refusal.field or None, str(refusal))
    live = tokens.revocable_by(user).live()
    revoked = Token.objects.filter(owner=user).exclude(revoked_at=None).order_by("-revoked_at")
    context = {
        "form": form,
        "made": made,
        "secret": secret,
        "site": settings.SITE_URL,
        "own": live.filter(owner=user),
        "others": live.exclude(owner=user).select_related("owner").order_by("owner__name", "pk"),
        "revoked": revoked.select_related("revoked_by")[:REVOKED_SHOWN],
    }
    return render(request, "api/tokens.html", context)


def _revoke(request: SignedInRequest) -> HttpResponse:
    try:
        token = forms.ModelChoiceField(tokens.revocable_by(request.user)).clean(
            request.POST["revoke"]
        )
    except forms.ValidationError:
        messages.error(request, "That is not a token that you can revoke.")
    else:
        tokens.revoke(token, request.user)
        messages.success(request, f"“{token}” is revoked, and no longer works.")
    return redirect("api_tokens")
