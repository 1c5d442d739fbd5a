from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField, ProseField
from casework.forms import CaseForm
from permits.applications.forms.deciding import ConditionsForm, CorrectionForm
from permits.applications.forms.steps import StepForm


class ChangeQuestions(forms.Form):
    change = ProseField(
        label="What changes?",
        rows=3,
        max_length=4_000,
        help_text="Such as: the outlet of Pond A moves 20 feet east.",
    )
    change_reason = ProseField(label="Why?", rows=2, max_length=4_000)


class BeginForm(CaseForm, ChangeQuestions):
    uploads = UploadsField(
        label="Sketch or other supporting file",
        required=False,
        help_text="You can replace an approved drawing with a new version in the next step.",
    )

    def __init__(self, *args: Any, again: Any = None, **kwargs: Any) -> None:
        self.again = again
        super().__init__(*args, initial=vars(again.submittal) if again else None, **kwargs)

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"again": self.again}


class PaperBeginForm(BeginForm):
    uploads = UploadsField(label="Copy of the paper")

    def prepare(self) -> None:
        self.fields["change_reason"].required = False


class ChangeForm(StepForm, ChangeQuestions):
    heading = "What changes, and why"

    def prepare(self) -> None:
        self.fields["change_reason"].required = not self.copy.on_paper


class AcceptanceForm(CaseForm):
    explanation = ProseField(
        label="Why it is minor", rows=3, required=False, help_text="This goes in the letter."
    )


class ReviewForm(CaseForm):
    explanation = ProseField(
        label="Why it needs review", rows=3, required=False, help_text="This goes in the letter."
    )


class ApprovalForm(ConditionsForm):
    def prepare(self) -> None:
        self.fields["special_conditions"].help_text = "Leave a blank line between conditions."


class ReviewCorrectionForm(CorrectionForm):
    on = DateField(label="Date the letter that required review was sent")


class OutsideReviewForm(CaseForm):
    sent_on = DateField(label="Date it was sent", initial=timezone.localdate)
    uploads = UploadsField(label="Copy of the signed letter")
