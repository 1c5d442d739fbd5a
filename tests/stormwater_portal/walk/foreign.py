"""Answers to a form that name something of someone else's."""

from django import forms

from casework.documents.fields import UploadsField
from casework.documents.models import Upload


def foreign_values(form, neighbor):
    """By field, what to post: the neighbor's file, or the newest row that is not on offer."""
    for name, field in form.fields.items():
        if isinstance(field, UploadsField):
            yield name, (f"{name}_kept", Upload.objects.filter(uploaded_by=neighbor)[0].uuid)
        elif isinstance(field, forms.ModelChoiceField):
            rows = field.queryset.model._default_manager.order_by("pk")
            if other := rows.exclude(pk__in=[row.pk for row in field.queryset]).last():
                yield name, (name, other.pk)


def is_refused_as_foreign(form, name):
    said = str(form.errors.as_data().get(name))
    return "valid choice" in said or "expired" in said
