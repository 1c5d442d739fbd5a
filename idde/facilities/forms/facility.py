"""A facility's details and its operator."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.cases.forms import RenamingForm, SuccessorForm
from casework.cases.models import Case
from casework.fields import DateField, PlaceField, ProseField
from casework.forms import CaseForm
from casework.land.fields import ParcelsField
from idde.facilities.models import Facility
from permits.construction.models import Permit


class ReasonForm(CaseForm):
    reason = forms.CharField(max_length=300, help_text="The parties can read this in the history.")


class SiteForm(CaseForm):
    site = forms.CharField(label="Address or location", max_length=200)
    place = PlaceField(required=False)
    parcels = ParcelsField(rows=1, required=False)

    def start_from(self, case: Any) -> None:
        self.initial.update(site=case.address, place=case.place, parcels=case.parcels.in_force())


class DetailsForm(SiteForm):
    title = forms.CharField(label="Name of the facility", max_length=200)
    activity = forms.ChoiceField(choices=Facility.Activity.choices, widget=forms.RadioSelect)
    permit: forms.Field = forms.ModelChoiceField(
        None, label="Its permit, if it is a construction site", required=False, empty_label="None"
    )
    description = ProseField(label="What is done there", rows=3, required=False)
    entry_arrangements = ProseField(
        label="How to get in",
        rows=2,
        required=False,
        help_text="Identification, clearance, or whom to call. Only staff see this.",
    )
    field_order = ["title", "activity", "permit", "description"]

    def prepare(self) -> None:
        permits = Case.objects.for_staff(self.user).filter(kind="permit", state__in=Permit.OPEN)
        if self.case and (linked := self.case.town_permit):
            permits |= Case.objects.filter(pk=linked.pk)
            self.initial["permit"] = linked.pk
        self.offer_if_any("permit", permits.order_by("-pk"))


class RegistrationForm(SuccessorForm, DetailsForm):
    headings = {"title": "The facility", "name": "Its operator"}

    def arguments(self) -> dict[str, Any]:
        return self.gather()


class CorrectionForm(ReasonForm, DetailsForm):
    def prepare(self) -> None:
        super().prepare()
        self.start_from(self.case)
        for name in ("title", "activity", "description", "entry_arrangements"):
            self.initial[name] = getattr(self.case, name)


class PartyForm(ReasonForm, RenamingForm):
    def prepare(self) -> None:
        super().prepare()
        self.fields["same"].label = "What has changed"


class ClosingForm(ReasonForm):
    on = DateField(label="Date the activity ended", initial=timezone.localdate)
    field_order = ["on"]
