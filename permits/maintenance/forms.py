from typing import Any

from django import forms
from django.utils import timezone

from casework.cases.forms import SuccessorForm
from casework.documents.fields import UploadsField
from casework.fields import AnyOf, DateField, MonthsField, ProseField
from casework.forms import CaseForm, RowsForm
from casework.inspections.actions.corrections import outstanding
from casework.inspections.forms import ChecklistForm
from casework.land.fields import ParcelField, ParcelsField
from casework.town.law import current_law
from permits.construction.forms import practice_fields
from permits.maintenance.actions.reports import Report
from permits.maintenance.models import Duty, Keeper


class DetailsForm(CaseForm):
    ORDER = ("practice_name", "project", "kind", "description", "site", "place", "sits_on")

    project = forms.CharField(label="Project or subdivision", max_length=150, required=False)
    site = forms.CharField(label="Address or location", max_length=200)
    sits_on = ParcelField(
        label="Parcel that it sits on",
        required=False,
        help_text="If its owner maintains it, the duty follows a sale of this parcel.",
    )
    built_on = DateField(label="Date it was finished", required=False)

    def prepare(self) -> None:
        self.add_details()
        practice = self.case
        self.initial.update(
            vars(practice), kind=practice.type, practice_name=practice.name, site=practice.address
        )
        self.initial.update(
            project=practice.project, place=practice.place, sits_on=practice.sits_on
        )

    def add_details(self) -> None:
        asked = practice_fields(self.case.law if self.case else current_law())
        self.fields |= {"practice_name": asked.pop("name"), **asked}
        self.fields["practice_name"].label = "Name of the practice"
        self.order_fields(self.ORDER)

    def arguments(self) -> dict[str, Any]:
        return self.renamed(dict(self.cleaned_data))

    @staticmethod
    def renamed(answers: dict[str, Any]) -> dict[str, Any]:
        """On the form, `name` and `address` may be the responsible party's."""
        name, address = answers.pop("practice_name"), answers.pop("site")
        return answers | {"name": name, "address": address}


class KeeperForm(SuccessorForm):
    """A responsible party's details, which are not asked for if that is the Town itself."""

    maintained_by = forms.TypedChoiceField(
        label="Who maintains it", coerce=Keeper, widget=forms.RadioSelect
    )
    PARTY = tuple(SuccessorForm.base_fields)

    def offer_keepers(self) -> None:
        labels = dict(Keeper.choices) | {Keeper.TOWN.value: f"The {current_law().town.body}"}
        self.fields["maintained_by"].choices = labels.items()  # type: ignore[attr-defined]
        for name in ("name", "address"):
            self.fields[name].shown_as_required = True  # type: ignore[attr-defined]
            self.fields[name].required = self.data.get("maintained_by") != Keeper.TOWN


class EntryForm(DetailsForm, KeeperForm):
    headings = {"maintained_by": "Responsible party"}

    parcels = ParcelsField(label="Parcels that it serves", required=False, rows=2)
    inspected_before = DateField(
        label="Date staff last inspected it",
        required=False,
        help_text="The next inspection is counted from this, or else from today.",
    )
    uploads = UploadsField(label="Drawings", required=False)
    send_letter = forms.BooleanField(
        label="Send them a letter about their duties now", required=False
    )

    def prepare(self) -> None:
        self.add_details()
        self.offer_keepers()
        dates = ("built_on", "inspected_before")
        rest = ("parcels", "drainage_sf", "maintenance_plan", *dates, "uploads", "maintained_by")
        self.order_fields([*self.ORDER, *rest, *self.PARTY])

    def clean(self) -> dict[str, Any] | None:
        answers = self.cleaned_data
        private = answers.get("maintained_by") not in (None, Keeper.TOWN)
        if private and answers.get("parcels") == [] and not self.data.get("sits_on"):
            self.add_error("parcels", "Give at least one parcel. Any costs are charged to them.")
        return answers

    def arguments(self) -> dict[str, Any]:
        return self.renamed(self.gather())


class HandOverForm(CaseForm, KeeperForm):
    field_order = ["maintained_by"]
    headings = {"on": "The handover"}

    on = DateField(label="Date it takes effect", initial=timezone.localdate)
    reason = forms.CharField(
        label="Reason for the handover",
        max_length=300,
        help_text="Such as: the association took over under the agreement.",
    )
    others = AnyOf(label="Other practices that pass with it", required=False)
    uploads = UploadsField(label="Deed, acceptance or resolution", required=False)

    def prepare(self) -> None:
        self.offer_keepers()
        self.offer_if_any("others", siblings := self.case.siblings)
        same = self.case.addressee.name
        self.initial["others"] = [other.pk for other in siblings if other.addressee.name == same]

    def arguments(self) -> dict[str, Any]:
        return self.gather()


class ScheduleForm(RowsForm):
    another = "Add another task"

    owner_inspection = MonthsField(label="The responsible party inspects and reports")
    town_inspection = MonthsField(label="Staff inspect")

    def prepare(self) -> None:
        duties = list(self.case.duties.all())
        self.intervals = [duty.months for duty in duties]
        for duty in (duty for duty in duties if duty.kind != Duty.Kind.UPKEEP):
            self.initial[duty.kind] = duty.months
            self.fields[duty.kind].include(duty.months)  # type: ignore[attr-defined]
        if self.case.is_towns_own:
            del self.fields["owner_inspection"]
        self.add_rows([vars(d) for d in duties if d.kind == Duty.Kind.UPKEEP], heading="Task")

    def row(self, number: int) -> dict[str, forms.Field]:
        months = MonthsField(label="How often")
        months.include(*self.intervals)
        return {
            "task": forms.CharField(label="What is done", max_length=200),
            "months": months,
            "id": forms.IntegerField(required=False, widget=forms.HiddenInput),
        }

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        tasks = self.take_rows(answers)
        return answers | {"tasks": tasks}


class ReportForm(ChecklistForm):
    headings = {"made": "Work done", "uploads": "Photos and remarks"}

    reporter = forms.CharField(label="Name of the person reporting", max_length=150)
    done_on = DateField(label="Date of the inspection or the work", initial=timezone.localdate)
    made = AnyOf(label="Required changes that are now made", required=False)
    tasks = AnyOf(label="Maintenance that has been done", required=False)
    uploads = UploadsField(label="Photos", required=False)
    remarks = ProseField(
        rows=3, max_length=5_000, required=False, help_text="Explain any “No” above."
    )

    def prepare(self) -> None:
        self.order_fields(["reporter", "done_on", *self.add_checklists()])
        self.offer_if_any("made", outstanding(self.case).filter(reported_on=None))
        self.offer_if_any("tasks", self.case.duties.filter(kind=Duty.Kind.UPKEEP))
        if "made" not in self.fields:
            self.headings["tasks"] = self.headings["made"]
        if self.user and self.case.addressee.user == self.user:
            self.initial["reporter"] = self.user.name

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        checklist = self.take_checklist(answers)
        return {"report": Report(checklist=checklist, **answers)}


class DrawingsForm(CaseForm):
    uploads = UploadsField(label="Drawings")


class OldAgreementForm(CaseForm):
    document_number = forms.CharField(max_length=40, widget=forms.TextInput({"class": "narrow"}))
    recorded_on = DateField(label="Date it was recorded")
    uploads = UploadsField(label="Recorded copy", required=False)


class ReasonForm(CaseForm):
    reason = forms.CharField(max_length=300, help_text="The responsible party sees this.")
