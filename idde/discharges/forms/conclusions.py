"""Classifying a discharge, and closing its case."""

from dataclasses import fields
from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField, NumberField, ProseField, YesNoField
from casework.forms import CaseForm
from casework.hearings.forms import TimeField
from idde.discharges import hooks
from idde.discharges.classifying import sections_broken
from idde.discharges.exemptions import Claim
from idde.discharges.forms.log import one_of, shown_as_required
from idde.discharges.forms.whereabouts import THEY_READ
from idde.discharges.models import Discharge

State = Discharge.State


class FindingForm(CaseForm):
    finding = one_of("What it is", ())
    section = shown_as_required(
        forms.CharField(label="Section that is not met", max_length=60, help_text="With its §.")
    )
    connected_in = forms.IntegerField(
        label="Year that it was connected",
        required=False,
        min_value=1800,
        widget=forms.TextInput({"inputmode": "numeric", "class": "narrow"}),
        help_text="It is prohibited however old it is, and even if it was once approved.",
    )
    nature = ProseField(label="What you found", help_text=THEY_READ)
    on = DateField(label="Date that it was confirmed", initial=timezone.localdate)

    def prepare(self) -> None:
        case, sections = self.case, sections_broken(self.case.law)
        choices = [
            (finding, f"{label} ({sections[finding]})" if finding in sections else label)
            for finding, label in Discharge.Finding.choices
        ]
        self.offer("finding", choices)
        if case.confirmed_on:
            self.initial.update(finding=case.finding, nature=case.nature, on=case.confirmed_on)
            self.initial["connected_in"] = case.connected_in
            self.initial["section"] = "" if case.finding in sections else case.section


class EndingForm(CaseForm):
    reason = ProseField(label="How you know", rows=3, max_length=5_000, help_text=THEY_READ)
    uploads = UploadsField(
        label="Papers that show it", required=False, help_text="They go on the record."
    )
    on = DateField(label="Date of closing", initial=timezone.localdate)


class RewordingForm(CaseForm):
    reason = EndingForm.base_fields["reason"]

    def prepare(self) -> None:
        self.initial["reason"] = self.case.closed_because


class ClosingForm(EndingForm):
    OUTCOMES = {
        State.ELIMINATED: "Eliminated: it has stopped, or has been removed",
        State.UNFOUNDED: "Unfounded: there was no violation, or none could be found",
        State.REFERRED: "Referred: it is for another agency or municipality",
    }

    outcome = one_of("How it ended", ())
    eliminated_on = shown_as_required(DateField(label="Date that it was eliminated"))
    referred_to = shown_as_required(forms.CharField(label="Referred to", max_length=200))
    field_order = ["outcome", "eliminated_on", "referred_to"]

    def prepare(self) -> None:
        outcomes = dict(self.OUTCOMES)
        self.initial["eliminated_on"] = hooks.abated_on(self.case) or timezone.localdate()
        if not self.case.confirmed_on:
            del outcomes[State.ELIMINATED], self.fields["eliminated_on"]
        self.offer("outcome", list(outcomes.items()))


class ExemptionChoice(forms.RadioSelect):
    """Marks each choice with its condition, so that the page can show only those questions."""

    needs: dict[str, str] = {}

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-needs"] = self.needs.get(value, "")
        return option


def _time_field(label: str) -> TimeField:
    return TimeField(label=label, required=False, help_text="Needed if both were on the same day.")


class ExemptionForm(EndingForm):
    exemption = forms.ChoiceField(label="Which exemption", widget=ExemptionChoice)
    chlorine_ppm = shown_as_required(
        NumberField(label="Chlorine in the pool water, in ppm", unit="ppm", min_value=0)
    )
    told_on = shown_as_required(DateField(label="Date that notice of the dye test was given"))
    told_at = _time_field("Time of that notice")
    tested_on = shown_as_required(DateField(label="Date of the dye test"))
    tested_at = _time_field("Time of the test")
    permit_number = shown_as_required(
        forms.CharField(label="Number of the WPDES permit, waiver or order", max_length=60)
    )
    complies = shown_as_required(
        YesNoField(label="Is the discharger in full compliance with it, and with other law?")
    )
    written_on = shown_as_required(DateField(label="Date of the written approval"))
    written_by = shown_as_required(forms.CharField(label="Who signed it", max_length=150))
    agency = shown_as_required(forms.CharField(label="Which state agency", max_length=200))
    field_order = [field.name for field in fields(Claim)]

    def prepare(self) -> None:
        exemptions = self.case.law.discharge.exemptions.items()
        self.offer("exemption", [(key, f"{e.text} ({e.section})") for key, e in exemptions])
        self.fields["exemption"].widget.needs = {key: e.needs for key, e in exemptions}

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        claim = Claim(**{field.name: answers.pop(field.name) for field in fields(Claim)})
        return answers | {"outcome": State.EXEMPT, "claim": claim}


class TellingForm(CaseForm):
    on = DateField(label="Date that they were told", initial=timezone.localdate)
    how = ProseField(
        label="Who was told, how, and when you expect it to be removed", rows=3, max_length=2_000
    )
