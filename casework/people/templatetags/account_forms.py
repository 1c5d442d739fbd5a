"""Gives allauth's forms the portal's words."""

from textwrap import wrap

from allauth.account.forms import ConfirmReauthenticationCodeForm
from django import forms, template

from casework.people import two_factor
from casework.people.forms import password_advice

register = template.Library()
register.filter("needs_two_factor", two_factor.is_required_of)

LABELS = {
    "login": "E-mail",
    "email": "E-mail",
    "remember": "Keep me signed in on this computer",
    "oldpassword": "Current password",
    "password1": "Choose a password",
    "password2": "Type it again",
    "code": "Code",
}


@register.filter
def in_fours(key: str) -> list[str]:
    return wrap(key, 4)


@register.filter
def reworded(form: forms.BaseForm) -> forms.BaseForm:
    for field in form:
        field.label = LABELS.get(field.name, field.label)
        field.field.widget.attrs.pop("placeholder", None)
        if field.name == "password1":
            field.help_text = password_advice()
        if field.name == "code":
            has_letters = isinstance(form, ConfirmReauthenticationCodeForm)
            keys = "text" if has_letters else "numeric"
            field.field.widget.attrs |= {"inputmode": keys, "class": "narrow"}
    return form
