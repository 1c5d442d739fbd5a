"""The page that opens a case, where there is none yet to act on."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from casework.cases.models import Case
from casework.forms import CaseForm, entry_key, form_key
from casework.people.access import SignedInRequest
from casework.refusals import Refused


def opening_page(
    request: SignedInRequest,
    form_class: type[CaseForm],
    open_case: Callable[..., Case | None],
    template: str,
    *,
    done: str,
    listing: str,
) -> HttpResponse:
    """A form that opens a case. `open_case` gives None for a form that was posted before."""
    data = request.POST if request.method == "POST" else None
    form = form_class(data, request.FILES, case=None, user=request.user)
    try:
        if form.is_valid():
            case = open_case(request.user, key=entry_key(request), **form.arguments())
            if case is None:
                messages.info(request, "That was already done, and has not been repeated.")
                return redirect(listing)
            messages.success(request, done)
            return redirect(case)
    except Refused as refusal:
        form.refuse(refusal)
    return render(request, template, {"form": form, "key": form_key(request)})
