"""A field's help may quote what someone typed, such as the name of a parcel's owner."""

import pytest
from crispy_forms.templatetags.crispy_forms_filters import as_crispy_field
from django import forms
from django.contrib.auth.password_validation import password_validators_help_text_html


def drawn(field):
    return as_crispy_field(type("Form", (forms.Form,), {"answer": field})()["answer"])


@pytest.mark.parametrize(
    "widget",
    [
        *(forms.TextInput, forms.Textarea, forms.Select, forms.RadioSelect),
        *(forms.CheckboxInput, forms.CheckboxSelectMultiple, forms.FileInput),
    ],
)
def test_a_fields_label_help_and_choices_stay_text(widget):
    typed = "<i>Smith</i> & Sons"
    field = forms.ChoiceField(label=typed, help_text=typed, choices=[(1, typed)], widget=widget)
    assert "<i>" not in drawn(field)
    assert 'class="form-text">&lt;i&gt;Smith&lt;/i&gt; &amp; Sons<' in drawn(field)


def test_the_rules_for_a_password_are_still_a_list():
    assert "<ul><li>" in drawn(forms.CharField(help_text=password_validators_help_text_html()))
