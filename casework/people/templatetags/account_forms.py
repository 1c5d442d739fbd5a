"""Gives allauth's forms the portal's words."""

from django import forms, template

from casework.people.forms import password_advice

register = template.Library()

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
def reworded(form: forms.BaseForm) -> forms.BaseForm:
    for field in form:
        field.label = LABELS.get(field.name, field.label)
        field.field.widget.attrs.pop("placeholder", None)
        if field.name == "password1":
            field.help_text = password_advice()
        if field.name == "code":
            field.field.widget.attrs |= {"inputmode": "numeric", "class": "narrow"}
    return form
