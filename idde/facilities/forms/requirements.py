"""Requirements, and what the operator sends for them."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField, MonthsField, OneOf, ProseField, YesNoField
from casework.forms import CaseForm, ReceivedOn
from idde.facilities.actions import requiring
from idde.facilities.forms.facility import ReasonForm
from idde.facilities.models import Requirement


class RequirementForm(CaseForm):
    kind = forms.ChoiceField(
        label="What is required", choices=Requirement.Kind.choices, widget=forms.RadioSelect
    )
    text = ProseField(
        label="What the operator must do",
        required=False,
        help_text="The letter prints this. You may leave it blank for proof of compliance or a "
        "prevention plan.",
    )
    due_on = DateField(label="Due date")
    every_months = MonthsField(
        label="Repeat",
        required=False,
        help_text="For monitoring or a practice. The next one is set when this one is met.",
    )

    def prepare(self) -> None:
        repeat: Any = self.fields["every_months"]
        repeat.choices = [("", "Does not repeat"), *(each for each in repeat.choices if each[0])]


class OralRequestForm(CaseForm):
    text = ProseField(label="What must be removed", rows=3)
    asked_of = forms.CharField(label="Who was asked", max_length=150)
    on = DateField(label="Date of the request", initial=timezone.localdate)
    due_on = DateField(label="Last day to remove it")


class WhichRequirementForm(CaseForm):
    requirement = OneOf()
    field_order = ["requirement"]

    def among(self) -> Any:
        return self.case.requirements.unmet()

    def prepare(self) -> None:
        self.offer("requirement", self.among().select_related("deadline"))


class MetForm(WhichRequirementForm):
    on = DateField(label="Date it was done", initial=timezone.localdate)
    remarks = ProseField(label="What you saw", rows=2, required=False)

    def among(self) -> Any:
        return requiring.checkable(self.case)


class WithdrawalForm(ReasonForm, WhichRequirementForm):
    pass


class NewDateForm(WithdrawalForm):
    due_on = DateField(label="New due date")
    field_order = ["requirement", "due_on"]


class UnmetForm(WithdrawalForm):
    def among(self) -> Any:
        return requiring.found_met(self.case)


class SubmissionForm(CaseForm):
    about = forms.ChoiceField(label="What it is for", widget=forms.RadioSelect)
    uploads = UploadsField(label="Documents or photos", required=False)
    remarks = ProseField(label="What was done, or any remarks", rows=3, required=False)

    def prepare(self) -> None:
        unmet = self.case.requirements.unmet().select_related("deadline")
        self.owed = {str(requirement.pk): requirement for requirement in unmet}
        asked = {requirement.kind for requirement in unmet}
        unasked = [(kind.value, kind.label) for kind in Requirement.PAPERS if kind not in asked]
        self.offer("about", [*((pk, str(owed)) for pk, owed in self.owed.items()), *unasked])

    def arguments(self) -> dict[str, Any]:
        about = self.cleaned_data["about"]
        return self.cleaned_data | {"about": self.owed.get(about, about)}


class PaperSubmissionForm(ReceivedOn, SubmissionForm):
    pass


class PermitForm(CaseForm):
    wpdes_number = forms.CharField(label="WPDES permit number", max_length=60)
    wpdes_expires_on = DateField(
        label="Last day of the permit",
        required=False,
        help_text="Leave it blank if the state has continued the permit with no set end.",
    )


class ReviewForm(PermitForm):
    headings = {"wpdes_number": "If you accept a WPDES proof"}

    submission = OneOf(label="What you reviewed")
    accepted = YesNoField(label="Is it acceptable?")
    remarks = ProseField(
        rows=3,
        required=False,
        help_text="The letter prints this. If it is not acceptable, say why.",
    )
    field_order = ["submission", "accepted", "remarks"]

    def prepare(self) -> None:
        pending = self.case.submissions.pending()
        self.offer("submission", pending)
        self.fields["wpdes_number"].required = False
        self.fields["wpdes_number"].shown_as_required = True  # type: ignore[attr-defined]
        if not pending.filter(kind=Requirement.Kind.PROOF).exists():
            del self.fields["wpdes_number"], self.fields["wpdes_expires_on"]
        elif self.case.proof:
            self.initial["wpdes_number"] = self.case.proof.wpdes_number


class PermitCorrectionForm(ReasonForm, PermitForm):
    def prepare(self) -> None:
        for name in PermitForm.base_fields:
            self.initial[name] = getattr(self.case.proof, name, None)
