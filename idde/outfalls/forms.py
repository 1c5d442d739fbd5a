import re
from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import PhotosField
from casework.fields import AreaField, DateField, NumberField, PlaceField, ProseField
from casework.forms import CaseForm, PlainForm
from casework.town.law import current_law
from idde.discharges.forms.readings import ReadingField
from idde.discharges.samples import action_level
from idde.outfalls.indicators import INDICATORS
from idde.outfalls.models import Screening

SHOWN = {"": "All in use", "major": "Major", "priority": "Priority", "retired": "Retired"}
INCHES = re.compile(r"""(?<=\d)[ -]?(inch(es)?|in\.?|["”“″]|'')$""", re.IGNORECASE)


class InchesField(NumberField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(INCHES.sub("", value.strip()) if isinstance(value, str) else value)


class SearchForm(PlainForm):
    q = forms.CharField(
        label="ID, place or water", max_length=200, required=False, widget=forms.SearchInput
    )
    show = forms.ChoiceField(choices=SHOWN.items(), required=False)


class NearForm(PlainForm):
    near = PlaceField(label="Starting point", required=False)


class OutfallForm(PlainForm):
    headings = {"diameter_in": "Size", "priority": "Screening"}

    code = forms.CharField(
        label="ID",
        max_length=40,
        help_text="As the storm sewer map gives it, like PR-014.",
        widget=forms.TextInput({"class": "narrow"}),
    )
    location = forms.CharField(
        label="Where to find it",
        max_length=150,
        required=False,
        help_text="This becomes the address of a case that is opened from it.",
    )
    place = PlaceField(required=False)
    receiving_water = forms.CharField(max_length=150, required=False)
    diameter_in = InchesField(
        label="Pipe diameter, in inches",
        min_value=1,
        max_value=600,
        decimal_places=2,
        required=False,
        help_text="Leave it blank for a ditch or a swale.",
    )
    drainage_sf = AreaField(label="Drainage area, in acres", required=False)
    industrial = forms.BooleanField(label="It drains industrial land", required=False)
    priority = forms.BooleanField(label="It is a priority outfall", required=False)
    priority_reason = forms.CharField(
        label="Why it is a priority",
        max_length=300,
        required=False,
        help_text="For example, past discharges, old sewers or a sensitive water.",
    )
    screened_before = DateField(label="Last screened before the portal", required=False)


class ReasonForm(PlainForm):
    reason = forms.CharField(max_length=300)


def _taps(choices: Any, **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **kwargs)


class ScreeningForm(CaseForm):
    screened_on = DateField(label="Date", initial=timezone.localdate, help_text="")
    dry_hours = forms.IntegerField(
        label="Hours since it rained",
        min_value=0,
        max_value=9999,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    rain_in = InchesField(
        label="Inches that fell", min_value=0, max_value=30, decimal_places=2, required=False
    )
    flow = _taps(Screening.Flow.choices, error_messages={"required": "Choose one."})
    obvious = forms.BooleanField(label="An illicit discharge is obvious", required=False)
    photos = PhotosField()
    notes = ProseField(rows=2, required=False)

    def prepare(self) -> None:
        self.rules = current_law().discharge.screening
        for key, indicator in INDICATORS.items():
            grades = [(0, "None"), *enumerate(indicator.severities, 1)]
            self.fields[key] = _taps(grades, label=indicator.title, initial=0)
            if indicator.kinds:
                kinds = [(kind, kind) for kind in indicator.kinds]
                label = f"Kind of {indicator.title.lower()}"
                self.fields[f"{key}_kind"] = _taps(kinds, label=label, required=False)
        for key, reading in self.rules.readings.items():
            level = action_level(reading)
            hint = f"Act if {level}" if level else "No action level; helps trace the source"
            self.fields[f"reading_{key}"] = ReadingField(reading, help_text=hint)

    def indicator_fields(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        return [
            (self[key], self[f"{key}_kind"] if indicator.kinds else None)
            for key, indicator in INDICATORS.items()
        ]

    def reading_fields(self) -> list[forms.BoundField]:
        return [self[f"reading_{key}"] for key in self.rules.readings]

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        seen = {
            key: {"severity": int(answers.pop(key)), "kind": answers.pop(f"{key}_kind", "")}
            for key in INDICATORS
        }
        measured = {key: answers.pop(f"reading_{key}") for key in self.rules.readings}
        return answers | {
            "indicators": {key: sign for key, sign in seen.items() if sign["severity"]},
            "readings": {key: value for key, value in measured.items() if value is not None},
        }
