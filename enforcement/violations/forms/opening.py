"""Opening a violation, and correcting what was entered then."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils import timezone

from casework.cases.forms import RenamingForm, SuccessorForm
from casework.documents.fields import UploadsField
from casework.fields import DateField, OneOf, ProseField
from casework.forms import CaseForm, PlainForm
from casework.land.fields import ParcelField, ParcelsField
from casework.land.owners import owner_of
from casework.parcels.models import Parcel
from enforcement.violations.opening import Complainant

THEY_READ = "The responsible party will be able to read this, so do not name a complainant."
STAFF_READ = "Only staff see this."
NO_PROMISE = (
    "Only staff and the attorney see this. Do not promise secrecy: the public records law may "
    "require its release."
)


def reason_field(label: str = "Reason") -> forms.CharField:
    return forms.CharField(label=label, max_length=300, help_text=THEY_READ)


class LookUpForm(PlainForm):
    parcel = ParcelField()


class NatureForm(CaseForm):
    nature = ProseField(label="What is wrong", max_length=5_000, help_text=THEY_READ)
    initiated_on = DateField(
        label="When the work or runoff began",
        required=False,
        help_text="As nearly as you know. The ordinance does not apply to work or runoff that "
        "began before it took effect.",
    )


class OpeningForm(NatureForm):
    headings = {"nature": "The violation", "words": "If someone complained"}

    began_on = DateField(
        label="First day on which it is known to have existed", initial=timezone.localdate
    )
    uploads = UploadsField(
        label="Photos or other files",
        required=False,
        help_text="They go on the record, unless you enter a complaint below. Then only staff see "
        "them.",
    )
    words = ProseField(
        label="What they said", rows=3, max_length=5_000, required=False, help_text=NO_PROMISE
    )
    complainant = forms.CharField(label="Their name", max_length=150, required=False)
    contact = forms.CharField(label="How to reach them", max_length=300, required=False)
    received_on = DateField(
        label="Date of the complaint", required=False, help_text="Leave it blank for today."
    )

    def clean(self) -> None:
        given = self.cleaned_data
        begun = any(map(given.get, ("complainant", "contact", "received_on")))
        if begun and given.get("words") == "":
            self.add_error("words", "Enter what they said, or clear the rest of the complaint.")

    def fold_complaint(self, answers: dict[str, Any]) -> dict[str, Any]:
        complainant = Complainant(
            received_on=answers.pop("received_on") or timezone.localdate(),
            words=answers.pop("words"),
            name=answers.pop("complainant"),
            contact=answers.pop("contact"),
        )
        return answers | {"complainant": complainant if complainant.words else None}


class AgainstForm(OpeningForm):
    inspection = OneOf(
        label="The inspection that found it",
        required=False,
        blank=True,
        empty_label="None",
        help_text="Its findings, photos and required changes become evidence.",
    )

    def prepare(self) -> None:
        self.offer_if_any("inspection", self.case.inspections.standing())
        self.order_fields(["inspection", "nature", "began_on"])

    def arguments(self) -> dict[str, Any]:
        return self.fold_complaint(dict(self.cleaned_data))


class BareParcelForm(SuccessorForm, OpeningForm):
    headings = OpeningForm.headings | {"parcels": "The land", "name": "The responsible party"}

    parcels = ParcelsField(rows=1)
    site = forms.CharField(label="Address or location", max_length=200)
    title = forms.CharField(
        label="Short name for the case",
        max_length=200,
        required=False,
        help_text="Such as “Grading on Gravel Way.” The address serves if you leave this blank.",
    )

    @staticmethod
    def known_of(parcel: Parcel) -> dict[str, Any]:
        owner = owner_of(parcel) if parcel.pk else None
        party = asdict(owner.as_successor) if owner else {}
        return party | {"parcels": parcel.number, "site": parcel.address}

    def prepare(self) -> None:
        self.order_fields(
            ["parcels", "site", "title", *SuccessorForm.base_fields, "nature", "began_on"]
        )

    def arguments(self) -> dict[str, Any]:
        answers = self.fold_complaint(self.gather())
        answers["address"] = answers.pop("site")
        return answers


class DescriptionForm(NatureForm):
    title = forms.CharField(label="Short name for the case", max_length=200)
    address = forms.CharField(label="Address or location", max_length=200, required=False)
    reason = forms.CharField(max_length=300, help_text=STAFF_READ)
    field_order = ["title", "address"]

    def prepare(self) -> None:
        for name in ("title", "address", "nature", "initiated_on"):
            self.initial[name] = getattr(self.case, name)


class PartyForm(RenamingForm):
    reason = reason_field()


class ComplaintForm(CaseForm):
    received_on = DateField(label="Date of the complaint", initial=timezone.localdate)
    words = ProseField(label="What they said", max_length=5_000, help_text=NO_PROMISE)
    name = forms.CharField(label="Their name", max_length=150, required=False)
    contact = forms.CharField(label="How to reach them", max_length=300, required=False)
