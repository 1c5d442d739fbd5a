from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from casework.notices.models import Delivery
from standards import certified_mail


class PaperMethodField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="How it was sent",
            choices=[(way, way.label) for way in Delivery.Method if way not in Delivery.ELECTRONIC],
            coerce=Delivery.Method,
            initial=Delivery.Method.MAIL,
            widget=forms.RadioSelect,
        )


class CertifiedNumberField(forms.CharField):
    """Cleans to the bare digits."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", "Certified-mail number")
        kwargs.setdefault("help_text", "The 20 or 22 digits on the label.")
        widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        super().__init__(max_length=60, widget=widget, **kwargs)

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return certified_mail.read_number(typed) if typed else ""
        except ValueError as error:
            raise ValidationError(str(error)) from error
