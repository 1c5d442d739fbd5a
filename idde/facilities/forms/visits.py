"""Inspections, devices, refusals and warrants, and what follows from them."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.cases import striking
from casework.documents.fields import PhotosField, UploadsField
from casework.fields import DateField, OneOf, ProseField, YesNoField
from casework.forms import CaseForm
from idde.facilities.actions import correcting, entering, escalating, inspecting
from idde.facilities.models import Refusal, Warrant

THEY_READ = "The operator can read this, so do not name anyone who reported them."
FOR_STAFF = "Only staff see this."


class PlanForm(CaseForm):
    on = DateField(label="Inspect by", required=False)

    def prepare(self) -> None:
        if planned := inspecting.planned(self.case):
            self.initial["on"] = planned.due_on
            self.fields["on"].help_text = "Clear it to cancel the inspection."
        else:
            self.fields["on"].required = True


class InspectionForm(CaseForm):
    headings = {"write": "Afterward"}

    inspected_on = DateField(label="Date of the inspection", initial=timezone.localdate)
    inspector = forms.CharField(max_length=150)
    passed = YesNoField(label="Result", yes="Passed", no="Problems found")
    wpdes_terms_met = YesNoField(
        label="Are the terms of its WPDES permit being kept?",
        required=False,
        empty_value=None,
    )
    findings = ProseField(required=False, help_text=THEY_READ)
    uploads = PhotosField()
    write = forms.BooleanField(
        label="Send the operator the result by letter", required=False, initial=True
    )
    next_on = DateField(label="Inspect again by", required=False)

    def prepare(self) -> None:
        self.initial["inspector"] = str(self.user)
        self.offer("wpdes_terms_met", [("yes", "Yes"), ("no", "No"), ("", "Not checked")])


class DeviceForm(CaseForm):
    description = forms.CharField(label="What it is, and where", max_length=300)
    on = DateField(label="Date it was set up", initial=timezone.localdate)


class RemovalForm(CaseForm):
    device = OneOf()
    on = DateField(label="Date it was removed", initial=timezone.localdate)

    def prepare(self) -> None:
        self.offer("device", inspecting.in_place(self.case))


class RefusalForm(CaseForm):
    kind = forms.ChoiceField(
        label="What happened", choices=Refusal.Kind.choices, widget=forms.RadioSelect
    )
    on = DateField(label="Date", initial=timezone.localdate)
    by_whom = forms.CharField(label="Who kept you out", max_length=150)
    account = ProseField(
        label="What you asked to see, and what was said and done", help_text=THEY_READ
    )


class WarrantForm(CaseForm):
    refusal = OneOf(label="The refusal")
    grounds = forms.MultipleChoiceField(
        choices=Warrant.Grounds.choices, widget=forms.CheckboxSelectMultiple
    )
    showing = ProseField(label="The facts that show those grounds", help_text=FOR_STAFF)
    court = forms.CharField(max_length=150)
    on = DateField(label="Date it was sought", initial=timezone.localdate)
    uploads = UploadsField(label="Application and affidavit", required=False, help_text=FOR_STAFF)

    def prepare(self) -> None:
        self.offer("refusal", entering.outright_refusals(self.case))


class RulingForm(CaseForm):
    warrant = OneOf()
    issued = YesNoField(label="The court's ruling", yes="Issued", no="Denied")
    on = DateField(label="Date of the ruling", initial=timezone.localdate)
    reference = forms.CharField(label="Judge, and any number", max_length=150, required=False)
    uploads = UploadsField(label="Copy of the warrant or order", required=False)

    def prepare(self) -> None:
        self.offer("warrant", entering.before_the_court(self.case))


class ExecutionForm(CaseForm):
    warrant = OneOf()
    on = DateField(label="Date of entry", initial=timezone.localdate)
    execution = ProseField(label="Who entered, and who was served", help_text=THEY_READ)
    uploads = UploadsField(label="The return to the court", required=False, help_text=FOR_STAFF)

    def prepare(self) -> None:
        self.offer("warrant", entering.unexecuted(self.case))


class GroundForm(CaseForm):
    ground = forms.ChoiceField(label="Because of", widget=forms.RadioSelect)
    among = staticmethod(escalating.grounds)

    def prepare(self) -> None:
        self.grounds = {ground.as_entry().key: ground for ground in self.among(self.case)}
        self.offer("ground", [(key, str(ground)) for key, ground in self.grounds.items()])

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"ground": self.grounds[self.cleaned_data["ground"]]}


class SetAsideForm(GroundForm):
    ground = forms.ChoiceField(label="Which one", widget=forms.RadioSelect)
    reason = forms.CharField(max_length=300, help_text=FOR_STAFF)
    among = staticmethod(escalating.unattended)


class StrikeForm(striking.StrikeForm):
    entries = staticmethod(correcting.entries)
