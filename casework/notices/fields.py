from django import forms

from casework.notices.models import Delivery


class PaperMethodField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="How it was sent",
            choices=[(way, way.label) for way in Delivery.Method if way not in Delivery.ELECTRONIC],
            coerce=Delivery.Method,
            initial=Delivery.Method.MAIL,
            widget=forms.RadioSelect,
        )
