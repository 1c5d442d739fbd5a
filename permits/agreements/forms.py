from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import AreaField, DateField, LinesField, ParagraphsField, ProseField
from casework.forms import CaseForm, OnPaper, PlainForm, ReceivedOn, RowsForm
from casework.people.models import Role
from permits.agreements.particulars import Facility, Person


class ReturnAddressField(ProseField):
    """It has to fit its box on the first page."""

    MOST_LINES = 5

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label="Return the recorded original to",
            help_text=f"A name and mailing address, in up to {self.MOST_LINES} lines.",
            max_length=250,
            **kwargs,
        )

    def clean(self, value: Any) -> str:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        if len(lines) > self.MOST_LINES:
            raise ValidationError(f"Use at most {self.MOST_LINES} lines, so that it fits its box.")
        return "\n".join(lines)


def _drafter(**kwargs: Any) -> forms.CharField:
    help_text = "A person's name. A recorded document must say who drafted it."
    return forms.CharField(label="Drafted by", max_length=150, help_text=help_text, **kwargs)


def _signers(whose: str) -> LinesField:
    return LinesField(
        label=f"Who signs for the {whose}",
        help_text="For a company, or for several people: one name to a line, with any title. "
        f"Each gets a signature and a notary block. Leave it blank if the {whose} signs alone.",
        rows=2,
        max_length=1_000,
        required=False,
    )


class GenerateForm(PlainForm):
    drafter = _drafter()
    return_address = ReturnAddressField()


class DraftForm(RowsForm):
    """Everything is optional here, so that a draft can be saved unfinished."""

    all_optional = True
    another = "Add another practice"
    headings = {
        "legal_description": "The land and its owner",
        "maintainer_name": "Long-term maintenance",
        "drafter": "Recording",
    }

    purpose = ProseField(label="What the amendment changes", rows=3, max_length=2_000)
    legal_description = ProseField(label="Legal description", required=False)
    owner_name = forms.CharField(
        label="Landowner",
        max_length=300,
        required=False,
        help_text="Exactly as on the deed. Name every owner of record.",
    )
    owner_address = forms.CharField(
        label="Landowner's mailing address", max_length=600, required=False
    )
    owner_signers = _signers("landowner")
    maintainer_name = forms.CharField(
        label="Who will maintain the practices",
        max_length=300,
        required=False,
        help_text="The landowner, an association or a local government.",
    )
    maintainer_address = forms.CharField(
        label="Maintainer's mailing address", max_length=600, required=False
    )
    maintainer_signers = _signers("maintainer")
    drafter = _drafter(required=False)
    return_address = ReturnAddressField(required=False)
    town_signer = forms.CharField(max_length=250, required=False, help_text="A name and title.")

    def prepare(self) -> None:
        for name, field in self.fields.items():
            saved = getattr(self.case, name)
            field.initial = "\n".join(saved) if isinstance(saved, list) else saved
        self.fields["town_signer"].label = f"Who signs for the {self.case.law.town.body}"
        if Role.APPLICANT in self.case.roles_of(self.user):
            del self.fields["town_signer"]
        if not self.case.amends_id:
            del self.fields["purpose"]
        self.add_rows([asdict(f) for f in self.case.particulars.facilities], heading="Practice")

    def row(self, number: int) -> dict[str, forms.Field]:
        kinds = [(key, kind.title) for key, kind in self.case.law.practices.items()]
        first = number == 1
        return {
            "name": forms.CharField(
                label="Name",
                max_length=100,
                help_text="As on the plan. Clear the name to remove a practice." if first else "",
            ),
            "kind": forms.ChoiceField(
                label="Kind", choices=[("", "Choose one"), *kinds], required=False
            ),
            "description": ProseField(label="Description and location", rows=2, required=False),
            "drainage_sf": AreaField(
                label="Area that drains to it",
                help_text="In acres, or square feet with the unit." if first else "",
                required=False,
            ),
            "schedule": ProseField(
                label="Maintenance schedule",
                help_text="What is done to each part of it, and how often." if first else "",
                required=False,
            ),
        }

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)

        def person(role: str) -> Person:
            name, address = answers.pop(f"{role}_name"), answers.pop(f"{role}_address")
            return Person(name, address, tuple(answers.pop(f"{role}_signers")))

        purpose = answers.pop("purpose", "")
        answers["facilities"] = tuple(Facility(**row) for row in self.take_rows(answers))
        answers |= {"owner": person("owner"), "maintainer": person("maintainer")}
        return {"particulars": replace(self.case.particulars, **answers), "purpose": purpose}


class OwnDocumentForm(CaseForm):
    uploads = UploadsField(label="The document, with its exhibits")


class PaperDocumentForm(OnPaper, CaseForm):
    pass


class PaperRequestForm(ReceivedOn, CaseForm):
    pass


class CheckForm(CaseForm):
    present = forms.MultipleChoiceField(
        label="Provisions that it holds", widget=forms.CheckboxSelectMultiple, required=False
    )
    remarks = ProseField(label="Remarks", required=False, help_text="The party will see these.")

    def prepare(self) -> None:
        # The form names the version that was read, in case another arrives meanwhile.
        read = self.case.own_documents.first()
        self.fields["document"] = forms.ModelChoiceField(
            self.case.documents.all(), initial=read, widget=forms.HiddenInput
        )
        clauses = self.case.law.agreement.clauses
        self.offer("present", [(c.key, f"{c.title} ({c.section})") for c in clauses])


class ChangesForm(CaseForm):
    changes = ParagraphsField(
        label="What must change", help_text="Leave a blank line between one change and the next."
    )


class ReasonForm(CaseForm):
    reason = ProseField(rows=3, max_length=2_000, help_text="The party will see this.")


def _signed_on() -> DateField:
    return DateField(label="Date of the last signature")


class SigningForm(CaseForm):
    signed_on = _signed_on()
    uploads = UploadsField(label="Signed copy", required=False)


class RecordingForm(CaseForm):
    signed_on = _signed_on()
    document_number = forms.CharField(
        label="Document number",
        max_length=40,
        help_text="From the stamp on the first page.",
        widget=forms.TextInput({"class": "narrow"}),
    )
    recorded_on = DateField(label="Date recorded")
    uploads = UploadsField(label="Recorded copy")

    def prepare(self) -> None:
        if self.case.signed_on:
            del self.fields["signed_on"]


class ConfirmRecordingForm(RecordingForm):
    def prepare(self) -> None:
        super().prepare()
        self.fields["document_number"].initial = self.case.reported_number
        self.fields["recorded_on"].initial = self.case.reported_recorded_on
        self.fields["uploads"].required = not self.case.recorded_copies.exists()


class CorrectionForm(ReasonForm, RecordingForm):
    def prepare(self) -> None:
        for name in ("signed_on", "document_number", "recorded_on"):
            self.fields[name].initial = getattr(self.case, name)
        self.fields["signed_on"].required = self.case.signed_on is not None
        self.fields["uploads"].required = False


class AmendForm(CaseForm):
    purpose = ProseField(
        label="What should change, and why",
        rows=3,
        max_length=2_000,
        help_text="This goes into the amendment's text. You can reword it in the draft.",
    )


class StaffAmendForm(AmendForm):
    received_on = DateField(
        label="Date it was proposed",
        initial=timezone.localdate,
        help_text="The day that a request reached the office, or today.",
    )
