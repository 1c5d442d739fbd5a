"""Opening a case, and saying where it is and who answers for it."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils import timezone

from casework.cases.forms import RenamingForm, SuccessorForm
from casework.fields import DateField, PlaceField, ProseField
from casework.forms import CaseForm, PlainForm
from casework.land.fields import ParcelField, ParcelsField
from casework.land.owners import owner_of
from casework.parcels.models import Parcel

THEY_READ = "The responsible party will be able to read this, so do not name who reported it."


def reason_field(label: str = "Reason") -> forms.CharField:
    return forms.CharField(label=label, max_length=300, help_text=THEY_READ)


def address_field(*, required: bool = False) -> forms.CharField:
    return forms.CharField(
        label="Address or location", max_length=200, required=required, help_text=THEY_READ
    )


class ReasonForm(CaseForm):
    reason = reason_field()


class StaffReasonForm(CaseForm):
    reason = forms.CharField(max_length=300, help_text="Only staff see this.")


class OpeningForm(CaseForm):
    seen = ProseField(label="What you saw", help_text="Only staff see this, until you share it.")
    on = DateField(label="Date", initial=timezone.localdate)
    address = address_field()
    place = PlaceField(required=False)


class RedatingForm(CaseForm):
    on = DateField(label="Date that it was first reported or seen")
    reason = reason_field()

    def prepare(self) -> None:
        self.initial["on"] = self.case.filed_on


class PlaceForm(CaseForm):
    address = address_field()
    place = PlaceField(required=False)
    parcels = ParcelsField(rows=1, required=False)
    reason = forms.CharField(max_length=300, required=False, help_text="Only staff see this.")

    def prepare(self) -> None:
        case = self.case
        self.initial.update(address=case.address, place=case.place, parcels=case.parcels.in_force())


class LookUpForm(PlainForm):
    parcel = ParcelField(label="Fill this in from a tax parcel number")


class NamingForm(SuccessorForm, CaseForm):
    headings = {"parcels": "The land", "name": "The responsible party"}

    parcels = ParcelsField(
        rows=1,
        required=False,
        help_text="The land that it comes from. Leave this blank if there is none, as with a "
        "truck on the road. A cost can be assessed only against a parcel that is listed.",
    )
    site = address_field(required=True)
    field_order = ["parcels", "site"]

    @staticmethod
    def known_of(parcel: Parcel) -> dict[str, Any]:
        owner = owner_of(parcel) if parcel.pk else None
        return {"site": parcel.address} | (asdict(owner.as_successor) if owner else {})

    def arguments(self) -> dict[str, Any]:
        return self.gather()


class UnknownPartyForm(CaseForm):
    reason = ProseField(label="What was tried", max_length=2_000, help_text="Only staff see this.")


class PartyForm(RenamingForm):
    reason = reason_field()
