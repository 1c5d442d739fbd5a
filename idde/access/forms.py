from django import forms
from django.utils import timezone

from casework.cases import striking
from casework.documents.fields import PhotosField, UploadsField
from casework.fields import DateField, ParagraphsField, ProseField, YesNoField
from casework.forms import CaseForm, OnPaper
from idde.access.actions import corrections
from idde.access.models import Suspension


class SuspensionForm(CaseForm):
    headings = {"told": "If the order was first given orally"}

    is_threatened = YesNoField(label="The discharge is", yes="Threatened", no="Actual")
    dangers = forms.MultipleChoiceField(
        label="What is in imminent and substantial danger",
        choices=Suspension.Danger.choices,
        widget=forms.CheckboxSelectMultiple,
    )
    grounds = ProseField(
        label="The discharge, and why it is a danger",
        help_text="The party will read this. Leave out who reported it.",
    )
    terms = ProseField(
        label="What must stop",
        rows=2,
        initial="Every discharge from these premises to the storm sewer system.",
    )
    release_terms = ProseField(label="What will get the order lifted", rows=2)
    uploads = PhotosField()
    told = forms.CharField(label="Who told whom, and at what time", max_length=300, required=False)
    ordered_on = DateField(
        label="Date of the oral order", required=False, help_text="Leave it blank for today."
    )


class FindingForm(CaseForm):
    on = DateField(label="Date found", initial=timezone.localdate)
    findings = ProseField(label="What you found", help_text="The party will read this.")
    uploads = PhotosField()


class ReasonForm(CaseForm):
    reason = ProseField(label="Why", rows=3)


class ProposalForm(CaseForm):
    connection = ProseField(
        label="What would be cut off",
        rows=2,
        help_text="Name the pipe, drain or outlet, and where.",
    )
    finding = ProseField(label="Why that would abate or reduce the discharge")
    release_terms = ProseField(label="What will get the proposal withdrawn", rows=2, required=False)


class TerminationForm(CaseForm):
    on = DateField(label="Date that access ended", initial=timezone.localdate)
    method = ProseField(label="How it was cut off, and by whom", rows=3)
    uploads = PhotosField()


class RequestForm(CaseForm):
    statement = ProseField(label="What has been done to end the discharge for good")
    uploads = UploadsField(label="Photos, invoices or test results", required=False)


class PaperRequestForm(OnPaper, RequestForm):
    pass


class ApprovalForm(CaseForm):
    reason = ProseField(label="Why it is approved", rows=3)
    conditions = ParagraphsField(required=False, help_text="Leave a blank line between them.")


class DenialForm(CaseForm):
    reasons = ProseField(label="Why it is denied, and what is still needed")


class StrikeForm(striking.StrikeForm):
    entries = staticmethod(corrections.entries)
