from dataclasses import fields
from typing import Any

from django import forms

from casework.cases.succession import Successor
from casework.fields import ProseField, YesNoField, check_phone
from casework.forms import CaseForm, PlainForm


class SuccessorForm(PlainForm):
    """The details of a new responsible party. `gather` folds them into one `successor`."""

    name = forms.CharField(
        label="Name", max_length=150, help_text="A person, a company or an association."
    )
    organization = forms.CharField(label="Company or association", max_length=150, required=False)
    address = ProseField(label="Mailing address", rows=3, max_length=400)
    phone = forms.CharField(
        label="Telephone", max_length=40, required=False, validators=[check_phone]
    )
    email = forms.EmailField(label="E-mail", max_length=254, required=False)
    takes_email = forms.BooleanField(
        label="They have agreed to get letters by e-mail",
        required=False,
        help_text="If that address has an account, this also lets them see the case online. "
        "If it has none, letters go by mail too.",
    )

    def gather(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        details = {field.name: answers.pop(field.name) for field in fields(Successor)}
        return answers | {"successor": Successor(**details)}


class RenamingForm(SuccessorForm, CaseForm):
    """Corrects the responsible party, or names another. A subclass adds the `reason`."""

    same = YesNoField(
        label="What is wrong",
        yes="The details of the same person or company",
        no="Someone else is responsible",
    )
    field_order = ["same"]

    def prepare(self) -> None:
        party = self.case.addressee
        # An investigation keeps the answer itself until its party is told of the case.
        takes_email = getattr(self.case, "takes_email", party.takes_email)
        self.initial.update(party.details(), takes_email=takes_email)

    def arguments(self) -> dict[str, Any]:
        return self.gather()
