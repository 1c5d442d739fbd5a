"""The extra part of allauth's sign-up form, which cannot live beside forms that import allauth."""

from django import forms
from django.http import HttpRequest

from casework.people.models import User


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )

    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])
