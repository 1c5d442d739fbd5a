"""The two pages that open a violation: on a permit or practice, and on a bare parcel."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from casework.acts import Outcome
from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.models import Case
from casework.forms import CaseForm, entry_key, form_key
from casework.parcels.models import Parcel
from casework.people.access import SignedInRequest, staff
from casework.people.models import STAFF, User
from casework.refusals import Refused
from enforcement.violations import opening
from enforcement.violations.forms.opening import AgainstForm, BareParcelForm, LookUpForm
from enforcement.violations.models import Violation

OPENED = "The violation is open. The responsible party has not been told."


class OpenAgainst(ActView):
    act, form_class = opening.open_against, AgainstForm
    slug, title, group = "violation-open", "Open a violation", menu.ENFORCE
    button, done = "Open it", OPENED

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        asked = self.request.GET.get("inspection")
        for inspection in self.case.inspections.standing():
            if str(inspection.pk) == asked:
                kwargs["initial"] = {
                    "inspection": inspection.pk,
                    "nature": inspection.findings,
                    "began_on": inspection.inspected_on,
                }
        return super().make_form(data, files, **kwargs)

    def came_from(self) -> str:
        return self.case.violations.latest("pk").get_absolute_url()


def _already_on(parcel: Parcel | None, user: User) -> dict[str, Any]:
    if not (parcel and parcel.pk):
        return {}
    cases = Case.objects.for_staff(user).filter(parcels=parcel).order_by("pk")
    concerned = (case.reread() for case in cases.filter(kind__in=opening.CONCERNS))
    pending = Violation.objects.filter(pk__in=cases, state__in=Violation.OPEN)
    return {
        "concerned": list(filter(opening.can_be_violated, concerned)),
        "pending": [violation for violation in pending if violation.roles_of(user)],
    }


@staff(*STAFF)
def open_violation(request: SignedInRequest) -> HttpResponse:
    """The parcel comes first, so that its owner and its cases can be shown."""
    look_up = LookUpForm(request.GET if "parcel" in request.GET else None)
    parcel = look_up.cleaned_data["parcel"] if look_up.is_valid() else None
    if not parcel and request.method != "POST":
        return render(request, "violations/look_up.html", {"form": look_up})
    known = BareParcelForm.known_of(parcel) if parcel else {}
    data = request.POST if request.method == "POST" else None
    form = BareParcelForm(data, request.FILES, case=None, user=request.user, initial=known)
    if form.is_valid():
        outcome, key = Outcome(), entry_key(request)
        try:
            violation = opening.open_violation(
                request.user, key=key, outcome=outcome, **form.arguments()
            )
        except Refused as refusal:
            form.refuse(refusal)
        else:
            if violation is None:
                messages.info(request, "That was already done, and has not been repeated.")
                return redirect("dashboard")
            messages.success(request, OPENED)
            for warning in outcome.warnings:
                messages.warning(request, warning)
            return redirect(violation)
    context = {"form": form, "key": form_key(request), "has_owner": "name" in known}
    return render(request, "violations/open.html", context | _already_on(parcel, request.user))
