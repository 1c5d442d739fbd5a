"""The steps that ask who is applying, and who else is behind the project."""

from typing import Any

from django import forms

from casework.cases.models import ContactDetails, Party
from casework.fields import ProseField, check_phone
from permits.applications import drafting
from permits.applications.forms.steps import StepForm
from permits.applications.models import Contact, Submittal


def _contact_fields(*, required: bool) -> dict[str, forms.Field]:
    phone = forms.TextInput({"type": "tel", "class": "narrow"})
    return {
        "name": forms.CharField(label="Name", max_length=150, required=required),
        "organization": forms.CharField(label="Company", max_length=150, required=False),
        "address": ProseField(label="Mailing address", rows=2, max_length=400, required=required),
        "phone": forms.CharField(
            label="Telephone",
            max_length=40,
            required=required,
            validators=[check_phone],
            widget=phone,
        ),
        "email": forms.EmailField(label="E-mail", max_length=254, required=False),
    }


class ApplicantForm(StepForm):
    heading = "Applicant's contact details"

    def prepare(self) -> None:
        self.fields = _contact_fields(required=True)
        self.fields["phone"].required = not self.copy.on_paper

    def saved(self) -> dict[str, Any]:
        return self.copy.contact(Party.Role.APPLICANT).details()

    def save(self, copy: Submittal) -> None:
        applicant = copy.contact(Party.Role.APPLICANT)
        if applicant.name:  # Those who are "the same as the applicant" follow the change.
            copy.contacts.filter(**applicant.details()).update(**self.cleaned_data)
        drafting.set_contact(copy, Party.Role.APPLICANT, **self.cleaned_data)


class ContactsForm(StepForm):
    """The five people of § 266-10A(1). One person often fills several of the roles."""

    heading = "Owner, developer, engineer, installer and maintainer"
    partial = False

    def prepare(self) -> None:
        for place, role in enumerate(Contact.PLAN_ROLES):
            earlier = [Party.Role.APPLICANT, *Contact.PLAN_ROLES[:place]]
            self.fields[f"{role}_same"] = forms.ChoiceField(
                label="Who is it?",
                required=False,
                choices=[
                    ("", "The person entered below"),
                    *((other, f"The same as the {self.called(other)}") for other in earlier),
                ],
                widget=forms.Select({"data-same-as": True}),
            )
            for name, field in _contact_fields(required=False).items():
                if name in ("organization", "email"):
                    field.label = f"{field.label} (optional)"
                self.fields[f"{role}_{name}"] = field

    def called(self, role: Party.Role) -> str:
        return self.case.filer if role == Party.Role.APPLICANT else role.label.lower()

    def groups(self) -> list[tuple[str, forms.BoundField, list[forms.BoundField]]]:
        return [
            (role.label, self[f"{role}_same"], [self[f"{role}_{n}"] for n in ContactDetails.FIELDS])
            for role in Contact.PLAN_ROLES
        ]

    def saved(self) -> dict[str, Any]:
        seen = {Party.Role.APPLICANT: self.copy.contact(Party.Role.APPLICANT).details()}
        initial: dict[str, Any] = {}
        for role in Contact.PLAN_ROLES:
            details = self.copy.contact(role).details()
            same = next((r for r, d in seen.items() if details["name"] and d == details), None)
            seen[role] = details
            own = {f"{role}_{name}": value for name, value in details.items()}
            initial |= {f"{role}_same": same} if same else own
        return initial

    def is_valid_so_far(self) -> bool:
        self.partial = True
        return self.is_valid()

    def clean(self) -> dict[str, Any] | None:
        for role in Contact.PLAN_ROLES:
            if same := self.cleaned_data.get(f"{role}_same"):
                for name in ContactDetails.FIELDS:
                    self.errors.pop(f"{role}_{name}", None)
                if same == Party.Role.APPLICANT and not self.copy.contact(same).is_complete:
                    message = f"The {self.case.filer}'s name, address and telephone are not all in."
                    self.add_error(f"{role}_same", message)
            elif not self.partial:
                for name in ("name", "address", "phone"):
                    if self.cleaned_data.get(f"{role}_{name}") == "":
                        self.add_error(f"{role}_{name}", "This field is required.")
        return None

    def label_in_summary(self, name: str) -> str:
        role = Party.Role(name.partition("_")[0])
        return f"{role.label}, {str(self.fields[name].label).lower()}"

    def save(self, copy: Submittal) -> None:
        for role in Contact.PLAN_ROLES:
            if same := self.cleaned_data[f"{role}_same"]:
                details = copy.contact(same).details()
            else:
                details = {n: self.cleaned_data[f"{role}_{n}"] for n in ContactDetails.FIELDS}
            drafting.set_contact(copy, role, **details)
