from typing import Any

from django import forms
from django.utils import timezone

from casework.cases.forms import SuccessorForm
from casework.documents.fields import UploadsField
from casework.fields import AreaField, DateField, LinesField, PlaceField, ProseField
from casework.forms import CaseForm, OnPaper, ReceivedOn, RowsForm
from standards.profile import Profile


class WetlandForm(CaseForm):
    name = forms.CharField(label="Full name of the person who signs", max_length=150)


class PaperWetlandForm(OnPaper, WetlandForm):
    name = forms.CharField(label="Full name of the person who signed", max_length=150)


class StartForm(CaseForm):
    event_on = DateField(label="Date that work begins")
    remarks = ProseField(
        label="Who to call at the site, and anything else we should know",
        rows=2,
        max_length=1_000,
        required=False,
    )


class MilestoneForm(StartForm):
    field_order = ["milestone"]

    milestone = forms.ChoiceField(label="Stage of work", widget=forms.RadioSelect)
    event_on = DateField(label="Date of that stage")

    def prepare(self) -> None:
        self.offer("milestone", [(stage, stage) for stage in self.case.milestones])


class CompletionForm(StartForm):
    event_on = DateField(label="Date the practices were finished")


class Told(ReceivedOn):
    """The ordinance does not ask that these notices be written, so a call will do."""

    uploads = UploadsField(label="Copy, if it came in writing", required=False)


class PaperStartForm(Told, StartForm):
    pass


class PaperMilestoneForm(Told, MilestoneForm):
    pass


class PaperCompletionForm(Told, CompletionForm):
    pass


class MilestonesForm(CaseForm):
    milestones = LinesField(
        label="Stages of work that need a notice",
        max_length=2_000,
        required=False,
        help_text="One on each line, such as “Setting the outlet structure.”",
    )

    def prepare(self) -> None:
        self.initial["milestones"] = "\n".join(self.case.milestones)


class ReasonForm(CaseForm):
    reason = ProseField(rows=3, max_length=4_000, help_text="The permit holder sees this.")


class AsBuiltsForm(CaseForm):
    uploads = UploadsField(label="As-built drawings")
    engineer_name = forms.CharField(label="Engineer who certified them", max_length=150)
    engineer_license = forms.CharField(label="License number", max_length=30)
    certified_on = DateField(label="Date of the certification")
    sealed = forms.BooleanField(
        label="The drawings bear that engineer's seal and signature",
        error_messages={"required": "Only drawings that an engineer has certified can be filed."},
    )

    def prepare(self) -> None:
        self.practices = list(self.case.planned.all())
        self.headings = {f"place_{p.pk}": f"{p}, as built" for p in self.practices}
        for practice in self.practices:
            self.fields[f"place_{practice.pk}"] = PlaceField(required=False, initial=practice.place)
            self.fields[f"drainage_sf_{practice.pk}"] = _drainage(initial=practice.drainage_sf)

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        del answers["sealed"]
        surveyed = {
            p.pk: {name: answers.pop(f"{name}_{p.pk}") for name in ("place", "drainage_sf")}
            for p in self.practices
        }
        return answers | {"surveyed": surveyed}


class PaperAsBuiltsForm(ReceivedOn, AsBuiltsForm):
    pass


def _drainage(**kwargs: Any) -> AreaField:
    return AreaField(
        label="Area that drains to it", required=False, help_text="In acres.", **kwargs
    )


def practice_fields(law: Profile) -> dict[str, forms.Field]:
    """What is asked about a practice, whether it is planned or built."""
    kinds = [(key, kind.title) for key, kind in law.practices.items()]
    return {
        "name": forms.CharField(label="Name", max_length=100, help_text="Such as Pond A."),
        "kind": forms.ChoiceField(label="Kind of practice", choices=[("", "Choose one"), *kinds]),
        "description": ProseField(label="Description", rows=2, required=False),
        "drainage_sf": _drainage(),
        "place": PlaceField(required=False),
        "maintenance_plan": ProseField(
            label="Maintenance plan",
            rows=3,
            required=False,
            help_text="Each task, and how often it is done.",
        ),
    }


class PracticesForm(RowsForm):
    another = "Add another practice"

    def prepare(self) -> None:
        saved = [vars(p) | {"place": p.place} for p in self.case.planned.all()]
        self.add_rows(saved, heading="Practice")

    def row(self, number: int) -> dict[str, forms.Field]:
        key = forms.IntegerField(required=False, widget=forms.HiddenInput)
        return practice_fields(self.case.law) | {"id": key}

    def arguments(self) -> dict[str, Any]:
        return {"practices": self.take_rows(dict(self.cleaned_data))}


class TransferRequestForm(CaseForm, SuccessorForm):
    headings = {"name": "The new responsible party", "reason": "The transfer"}

    reason = forms.CharField(
        label="Reason for the transfer", max_length=300, help_text="Such as: the land was sold."
    )
    uploads = UploadsField(label="Their signed acceptance of the permit's conditions")

    def arguments(self) -> dict[str, Any]:
        return self.gather()


class TransferForm(TransferRequestForm):
    on = DateField(label="Date it takes effect", initial=timezone.localdate)

    def prepare(self) -> None:
        if request := self.case.transfer_request:
            self.initial.update(vars(request))
            self.fields["uploads"].required = False
