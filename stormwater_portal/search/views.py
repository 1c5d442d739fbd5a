from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from casework.people.access import SignedInRequest, signed_in
from stormwater_portal.search import finding

FIRST_FEW = 10


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Number, parcel, address, name or project",
        max_length=200,
        required=False,
        widget=forms.SearchInput,
    )


@signed_in
def search(request: SignedInRequest) -> HttpResponse:
    form, only = SearchForm(request.GET), request.GET.get("only", "")
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    if typed and not only and (record := finding.exactly(request.user, typed)):
        return redirect(record)
    shown = finding.MOST_COUNTED if only else FIRST_FEW
    groups = finding.groups(request.user, typed, shown=shown, only=only)
    context = {"form": form, "typed": typed, "only": only, "groups": groups}
    return render(request, "search/results.html", context)
