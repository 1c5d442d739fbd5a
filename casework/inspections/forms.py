from typing import Any

from django import forms
from django.utils import timezone

from casework.costs.views import WorkForm
from casework.documents.fields import UploadsField
from casework.fields import AnyOf, DateField, OneOf, ProseField, YesNoField
from casework.forms import CaseForm, OnPaper, RowsForm
from casework.inspections.actions import corrections, visits
from casework.inspections.models import Answer, Inspection
from casework.inspections.scope import scope_of
from casework.people.models import Role
from standards.wording import short_date


class ChecklistForm(CaseForm):
    """A question for each line of the case's checklists. One left blank was not checked."""

    def add_checklists(self) -> list[str]:
        self.lines: dict[str, dict[str, str]] = {}
        self.headings = dict(self.headings)
        for checklist in scope_of(self.case).checklists():
            self.headings[f"check_{len(self.lines)}"] = checklist.subject
            for item in checklist.items:
                name = f"check_{len(self.lines)}"
                self.lines[name] = {"subject": checklist.subject, "item": item}
                self.fields[name] = forms.ChoiceField(
                    label=item, choices=Answer.choices, widget=forms.RadioSelect, required=False
                )
                self.fields[name].shown_as_required = True  # type: ignore[attr-defined]
        return list(self.lines)

    def take_checklist(self, answers: dict[str, Any]) -> list[dict[str, str]]:
        return [
            line | {"answer": answers.pop(name) or Answer.UNSEEN.value}
            for name, line in self.lines.items()
        ]


class PurposeForm(CaseForm):
    purpose = forms.TypedChoiceField(
        label="Kind of inspection", coerce=Inspection.Purpose, widget=forms.RadioSelect
    )

    def offer_purposes(self) -> None:
        purposes, visit = scope_of(self.case).purposes, visits.scheduled(self.case)
        self.offer("purpose", [(purpose.value, purpose.label) for purpose in purposes])
        if len(purposes) == 1:
            self.fields["purpose"].widget = forms.HiddenInput()
        elif visit:
            self.initial["purpose"] = next(p.value for p in purposes if p.label == visit.title)


class ScheduleForm(PurposeForm):
    on = DateField(label="Date")
    inspector = OneOf()
    remarks = forms.CharField(
        label="Time, and where to meet",
        max_length=300,
        required=False,
        help_text="The responsible party sees this.",
    )

    def prepare(self) -> None:
        self.offer_purposes()
        self.offer("inspector", self.case.staff(Role.REVIEWER, Role.DIRECTOR))
        self.initial["inspector"] = self.user.pk


class InspectionForm(PurposeForm, ChecklistForm, RowsForm):
    another = "Add another change"
    headings = {"uploads": "What you found"}

    inspected_on = DateField(label="Date of the inspection", initial=timezone.localdate)
    made = AnyOf(label="Earlier changes that are now made", required=False)
    uploads = UploadsField(label="Photos", required=False)
    findings = ProseField(
        label="Findings",
        rows=3,
        max_length=5_000,
        required=False,
        help_text="These go in the letter, and are a public record.",
    )
    inspector_name = forms.CharField(
        label="Inspector, if it was not you", max_length=150, required=False
    )
    passed = YesNoField(label="Result", yes="Passed", no="Changes are required")

    def prepare(self) -> None:
        self.offer_purposes()
        self.offer_if_any("made", corrections.outstanding(self.case))
        self.order_fields(["purpose", "inspected_on", "made", *self.add_checklists()])
        self.add_rows(heading="Required change")

    def row(self, number: int) -> dict[str, forms.Field]:
        return {
            "change": ProseField(label="What must be done", rows=2, max_length=2_000),
            "due_on": DateField(label="By what date", help_text="Allow a reasonable time."),
        }

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        changes = [visits.Change(row["change"], row["due_on"]) for row in self.take_rows(answers)]
        checklist = self.take_checklist(answers)
        return answers | {"changes": changes, "checklist": checklist}


class WithdrawalForm(CaseForm):
    inspection = OneOf(label="What to withdraw")
    reason = forms.CharField(max_length=300, help_text="The responsible party sees this.")

    def prepare(self) -> None:
        self.offer("inspection", self.case.inspections.standing())


class ChangesForm(CaseForm):
    corrections = AnyOf(label="Which changes")

    def prepare(self) -> None:
        self.offer("corrections", corrections.outstanding(self.case))


class MadeForm(ChangesForm):
    remarks = ProseField(label="What was done", rows=3, max_length=2_000, required=False)
    uploads = UploadsField(label="Photos", required=False)


class PaperMadeForm(OnPaper, MadeForm):
    pass


class SettlementForm(ChangesForm):
    made = YesNoField(label="Outcome", yes="They are made", no="They are no longer required")
    reason = forms.CharField(label="How you know, or why", max_length=300)


class MoreTimeForm(ChangesForm):
    due_on = DateField(label="New date")
    reason = forms.CharField(max_length=300, help_text="This goes in the letter.")

    def prepare(self) -> None:
        super().prepare()
        field: Any = self.fields["corrections"]
        field.label_from_instance = lambda change: f"{change} (due {short_date(change.due_on)})"


class OrderForm(ChangesForm):
    starts_on = DateField(
        label="First day on which the work may begin",
        help_text="Leave time for the letter to arrive.",
    )

    def prepare(self) -> None:
        self.offer("corrections", overdue := corrections.unordered(self.case))
        self.initial["corrections"] = [correction.pk for correction in overdue]


class TownWorkForm(WorkForm):
    corrections = AnyOf(label="Required changes that this work made", required=False)

    def prepare(self) -> None:
        self.offer_if_any("corrections", owed := corrections.outstanding(self.case))
        self.initial["corrections"] = [change.pk for change in owed if change.ordered_on]
        super().prepare()
