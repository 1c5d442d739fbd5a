"""The entries in the log of an investigation."""

from dataclasses import fields
from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import PhotosField, UploadsField
from casework.fields import AnyOf, DateField, OneOf, PlaceField, ProseField
from casework.forms import CaseForm
from idde.discharges.forms.readings import ReadingField
from idde.discharges.forms.whereabouts import reason_field
from idde.discharges.models import Observation
from idde.discharges.observing import Seen


def one_of(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


def shown_as_required(field: forms.Field) -> forms.Field:
    """For a field that only some answers call for. The act says when it is missing."""
    field.required, field.shown_as_required = False, True  # type: ignore[attr-defined]
    return field


class SeenForm(CaseForm):
    """A subclass's own fields go between the place and the notes."""

    on = DateField(label="Date", initial=timezone.localdate)
    where = forms.CharField(max_length=200, help_text="Such as “manhole at Elm and Third.”")
    notes = ProseField(label="What was found", required=False)
    photos = PhotosField()
    place = PlaceField(required=False)
    observer = forms.CharField(label="Who observed it, if not you", max_length=150, required=False)
    on_record = forms.BooleanField(
        label="Put it on the record now",
        required=False,
        help_text="The responsible party, once told of the case, and the board can then read it. "
        "Otherwise it is for staff only.",
    )

    def prepare(self) -> None:
        own = [name for name in self.fields if name not in SeenForm.base_fields]
        self.order_fields(["on", "where", *own])

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        seen = Seen(**{field.name: answers.pop(field.name) for field in fields(Seen)})
        return answers | {"seen": seen}


class TraceForm(SeenForm):
    method = one_of("Method", Observation.Method.choices)
    result = one_of("Result", Observation.Result.choices)


class VisitForm(SeenForm):
    entry = one_of("How you got there", Observation.Entry.choices)
    authority = shown_as_required(
        forms.CharField(label="Who consented, which warrant, or what emergency", max_length=300)
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["notes"].required = True


class PhotosForm(SeenForm):
    def prepare(self) -> None:
        self.fields["photos"].required = True
        self.fields["notes"].label = "What they show"
        self.fields["observer"].label = "Who took them, if not you"
        self.order_fields(["photos"])


class SampleForm(SeenForm):
    laboratory = forms.CharField(label="Laboratory or test kit", max_length=200, required=False)
    reports = UploadsField(label="Laboratory report or chain of custody", required=False)

    def prepare(self) -> None:
        self.fields["observer"].label = "Who took the sample, if not you"
        self.readings = {}
        for key, reading in self.case.law.discharge.screening.readings.items():
            self.readings[key] = f"reading_{key}"
            self.fields[f"reading_{key}"] = shown_as_required(ReadingField(reading))
        self.order_fields(["on", "where", *self.readings.values(), "laboratory", "reports"])
        self.headings = dict.fromkeys([*self.readings.values()][:1], "Any readings that you took")
        self.headings["laboratory"] = "About the sample"

    def arguments(self) -> dict[str, Any]:
        answers = super().arguments()
        typed = {key: answers.pop(name) for key, name in self.readings.items()}
        return answers | {"readings": {key: n for key, n in typed.items() if n is not None}}


class SharingForm(CaseForm):
    observations = AnyOf(label="Which entries")

    def prepare(self) -> None:
        self.offer("observations", self.case.observations.standing().filter(staff_only=True))


class UnsharingForm(CaseForm):
    observation = OneOf(label="Which entry")

    def prepare(self) -> None:
        self.offer("observation", self.case.observations.filter(staff_only=False))


class StrikingForm(CaseForm):
    observation = OneOf(label="Which entry")
    reason = reason_field()

    def prepare(self) -> None:
        self.offer("observation", self.case.observations.standing())
