from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from casework.cases.forms import SuccessorForm
from casework.fields import DateField
from casework.forms import PlainForm
from casework.land.fields import ParcelsField
from casework.parcels import numbers
from casework.parcels.models import Parcel
from casework.town.law import current_law


class SearchForm(PlainForm):
    all_optional = True

    q = forms.CharField(label="Number, owner or address", max_length=200, required=False)


class AddressForm(PlainForm):
    address = forms.CharField(label="Site address", max_length=200, required=False)


class NewParcelForm(AddressForm):
    number = forms.CharField(
        label="Tax parcel number", max_length=100, widget=forms.TextInput({"class": "narrow"})
    )
    unusual = forms.BooleanField(
        label="The number is right, though it has an unusual shape", required=False
    )

    field_order = ["number", "unusual", "address"]

    def clean_number(self) -> str:
        law = current_law()
        found = numbers.split(self.cleaned_data["number"], law)
        if len(found) != 1 or len(found[0]) > numbers.LONGEST:
            raise ValidationError("Enter one parcel number.")
        [number] = found
        usual = law.town.parcel_pattern.fullmatch(number)
        if not (usual or self["unusual"].data or Parcel.objects.filter(number=number).exists()):
            raise ValidationError(
                f"The {law.town.body}'s parcel numbers are {law.town.parcel_shape}. If this one "
                "is right, check the box below."
            )
        return number


class ReasonForm(PlainForm):
    reason = forms.CharField(max_length=280, help_text="It stays on the record.")


class OwnerForm(SuccessorForm):
    takes_email = forms.BooleanField(
        label=SuccessorForm.base_fields["takes_email"].label,
        required=False,
        help_text="If that address has an account, this also lets them see a case online once "
        "they become responsible for it, or are mailed a notice of the cost of abatement.",
    )
    on = DateField(
        label="Date they became the owner",
        help_text="The date of the deed, even if the office heard of it later.",
    )
    deed = forms.CharField(
        label="Document number of the deed",
        max_length=40,
        required=False,
        widget=forms.TextInput({"class": "narrow"}),
    )


class FirstOwnerForm(OwnerForm):
    on = DateField(label="Date they became the owner", required=False)
    sold = forms.BooleanField(
        label="They bought it from whoever is responsible now, so duties pass to them",
        required=False,
    )


class CorrectionForm(ReasonForm, OwnerForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["on"].required = False


class RenumberingForm(PlainForm):
    parents = ParcelsField(
        label="Parcels as they were",
        known_only=True,
        rows=2,
        help_text="One for a split, or several for a merge.",
    )
    successors = ParcelsField(
        label="Parcels as they are now",
        help_text="Paste a list, or put “to” between the first and last of a range. Include an "
        "old number that stays in use.",
    )
    outlots = ParcelsField(
        label="Which of those are outlots",
        required=False,
        rows=1,
        help_text="An outlot is bound like the others, and takes no share of the costs.",
    )
    on = DateField(label="Date it was recorded")
    instrument = forms.CharField(
        label="Plat, survey map or deed",
        max_length=200,
        help_text="Its name or document number, such as: Plat of Example Acres.",
    )
