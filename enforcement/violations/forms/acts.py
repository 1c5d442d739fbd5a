"""The forms of the acts on a violation, from its evidence to its end."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import AnyOf, DateField, OneOf, ProseField, YesNoField
from casework.forms import CaseForm, OnPaper, RowsForm
from casework.inspections.models import Correction
from casework.refusals import Refused
from enforcement.violations import citing, remedying
from enforcement.violations.forms.opening import STAFF_READ, THEY_READ, reason_field
from standards.wording import short_date


class ReasonForm(CaseForm):
    reason = reason_field()


class TakeBackForm(CaseForm):
    reason = forms.CharField(max_length=300, help_text=STAFF_READ)


class EvidenceForm(CaseForm):
    observed_on = DateField(label="Date that it shows", initial=timezone.localdate)
    description = ProseField(label="What was seen, and from where", max_length=5_000)
    observer = forms.CharField(label="Who saw it, if not you", max_length=150, required=False)
    uploads = UploadsField(label="Photos or other files", required=False)
    staff_only = YesNoField(
        label="Who may see it",
        yes="Staff only",
        no="Put it on the record, for the responsible party and any board",
    )


class EvidenceChoice(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({'staff only' if obj.staff_only else 'on the record'})"


class WhichEvidenceForm(CaseForm):
    evidence = EvidenceChoice(label="Which evidence")
    reason = reason_field()

    def prepare(self) -> None:
        self.offer("evidence", self.case.evidence.filter(struck_on=None))


class ComplaintChoice(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj}, {obj.name or 'no name given'}: {obj.words[:80]}"


class WhichComplaintForm(CaseForm):
    complaint = ComplaintChoice(label="Which complaint")

    def prepare(self) -> None:
        self.offer("complaint", self.case.complaints.filter(struck_on=None))


class VerbalWarningForm(CaseForm):
    given_on = DateField(label="Date", initial=timezone.localdate)
    given_to = forms.CharField(label="Who was warned", max_length=310)
    given_by = forms.CharField(label="Who gave it, if not you", max_length=150, required=False)
    text = ProseField(label="What they were told", rows=3, max_length=2_000, help_text=THEY_READ)

    def prepare(self) -> None:
        self.initial["given_to"] = self.case.addressee.name


class WrittenWarningForm(CaseForm):
    text = ProseField(label="What you ask them to do", max_length=5_000, help_text=THEY_READ)
    by = DateField(label="By what date", required=False)


class WhichWarningForm(CaseForm):
    warning = OneOf(label="Which warning")
    reason = reason_field()

    def prepare(self) -> None:
        self.offer("warning", self.case.warnings.filter(struck_on=None))


class NoticeForm(RowsForm):
    another = "Add another step"

    amends = YesNoField(
        label="Does this replace the last notice?",
        yes="Yes: its steps replace those still owed",
        no="No: the earlier steps still stand, and these are added",
    )
    nature = ProseField(label="Nature of the violation", max_length=5_000, help_text=THEY_READ)
    provisions = forms.CharField(
        label="Sections or permit conditions that are not met", max_length=300, required=False
    )
    further_actions = forms.TypedMultipleChoiceField(
        label="Further action that may be taken",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "A notice must name at least one."},
    )

    def prepare(self) -> None:
        violation, law = self.case, self.case.law
        self.actions = law.enforcement.further_actions
        has_permit = violation.against and violation.against.kind == "permit"
        choices = [
            (place, f"{action.text} ({action.section})")
            for place, action in enumerate(self.actions)
            if has_permit or action.section != law.sections.revocation
        ]
        self.offer("further_actions", choices)
        self.initial["further_actions"] = [place for place, _ in choices]
        last = violation.citations.last()
        self.initial["nature"] = (last or violation).nature
        self.initial["provisions"] = last.provisions if last else ""
        if not violation.cited_on:
            del self.fields["amends"]
        self.add_rows(self._suggested(last), heading="Remedial step", needed=1)
        self.fields["further_actions"] = self.fields.pop("further_actions")
        self.headings["further_actions"] = "If they do not comply"

    def _suggested(self, last: Any) -> list[dict[str, Any]]:
        """The steps of a notice that was taken back, or else what the inspection required."""
        if last:
            steps = last.steps.all() if last.taken_back_on else []
        else:
            steps = Correction.objects.outstanding().filter(inspection=self.case.inspection_id or 0)
        today = timezone.localdate()
        return [{"step": s.text, "due_on": s.due_on if s.due_on > today else None} for s in steps]

    def row(self, number: int) -> dict[str, forms.Field]:
        return {
            "step": ProseField(label="What must be done", rows=2, max_length=2_000),
            "due_on": DateField(label="By what date", help_text="Allow time for the mail."),
        }

    def refuse(self, refusal: Refused) -> None:
        """The act counts only the rows that are in use."""
        column, _, place = (refusal.field or "").rpartition("_")
        if column == "due_on":
            in_use = list(filter(self.is_used, self.places))
            refusal = Refused(str(refusal), f"due_on_{in_use[int(place)]}")
        super().refuse(refusal)

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        steps = [citing.Remedy(row["step"], row["due_on"]) for row in self.take_rows(answers)]
        actions = [self.actions[place] for place in answers["further_actions"]]
        return answers | {"steps": steps, "further_actions": actions}


class StepsForm(CaseForm):
    steps = AnyOf(label="Which steps")

    def prepare(self) -> None:
        self.offer("steps", self.case.steps.owed())


class DoneForm(StepsForm):
    uploads = UploadsField(
        label="Photos or documents that show it",
        help_text="Such as a photo of the finished work, or the receipt for an application.",
    )
    remarks = ProseField(label="What was done", rows=3, max_length=2_000, required=False)


class PaperDoneForm(OnPaper, DoneForm):
    pass


class StepsAndReasonForm(StepsForm):
    reason = forms.CharField(max_length=300, help_text="This goes in the letter.")


class VerificationForm(StepsForm):
    done_on = DateField(label="Date by which they were done", initial=timezone.localdate)
    reason = forms.CharField(
        label="How you know", max_length=300, help_text="This goes in the letter."
    )


class RejectionForm(StepsAndReasonForm):
    def prepare(self) -> None:
        self.offer("steps", self.case.steps.to_check())


class RestorationForm(StepsAndReasonForm):
    def prepare(self) -> None:
        self.offer("steps", remedying.restorable(self.case))


class DatedSteps(AnyOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (due {short_date(obj.due_on)})"


class ExtensionForm(StepsAndReasonForm):
    steps = DatedSteps(label="Which steps")
    due_on = DateField(label="New date")
    field_order = ["steps", "due_on"]


class DaysForm(CaseForm):
    began_on = DateField(label="First day on which it existed")
    ended_on = DateField(
        label="Last day on which it existed",
        required=False,
        help_text="Leave this blank, or clear it, if the violation continues.",
    )
    reason = reason_field("How you know")

    def prepare(self) -> None:
        self.initial.update(began_on=self.case.began_on, ended_on=self.case.ended_on)
