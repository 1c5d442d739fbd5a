from typing import Any

from django import forms
from django.contrib.auth.password_validation import password_validators_help_texts
from django.utils import timezone

from casework.fields import DateField
from casework.forms import PlainForm
from casework.people import roles
from casework.people.models import Role, User

WHAT_EACH_DOES: dict[str, str] = {
    Role.DIRECTOR: "decides, and manages people and settings",
    Role.REVIEWER: "reads every case, reviews plans, inspects sites and screens outfalls",
    Role.CLERK: "enters paper filings, payments and mailings",
}


def password_advice() -> str:
    return " ".join([*password_validators_help_texts(), "A few unrelated words work well."])


def _role_choices() -> list[tuple[str, str]]:
    return [
        (role, f"{title}: {WHAT_EACH_DOES[role]}" if role in WHAT_EACH_DOES else title)
        for role, title in roles.titles().items()
    ]


class RolesForm(PlainForm):
    roles = forms.MultipleChoiceField(
        label="Roles", choices=_role_choices, required=False, widget=forms.CheckboxSelectMultiple
    )


class InvitationForm(RolesForm):
    email = forms.EmailField(label="Their e-mail", max_length=254)

    field_order = ["email", "roles"]


class DesigneeForm(PlainForm):
    designee = forms.ModelChoiceField(
        User.objects.none(), label="Designee", widget=forms.RadioSelect
    )
    starts_on = DateField(label="First day", initial=timezone.localdate)
    ends_on = DateField(label="Last day")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["designee"]
        field.queryset = roles.possible_designees()


class OwnNameForm(PlainForm):
    name = forms.CharField(
        label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )


class NewcomerForm(OwnNameForm):
    password = forms.CharField(
        label="Choose a password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = password_advice()


class FirstDirectorForm(NewcomerForm):
    email = forms.EmailField(
        label="Your e-mail",
        max_length=254,
        help_text="You will sign in with it, and reminders of deadlines go to it.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    field_order = ["name", "email", "password"]
