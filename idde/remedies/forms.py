from typing import Any

from django import forms
from django.utils import timezone

from casework.cases import striking
from casework.deadlines.models import Deadline
from casework.documents.fields import UploadsField
from casework.fields import DateField, OneOf, ProseField
from casework.forms import CaseForm
from enforcement.orders import forms as order_forms
from idde.access import standing
from idde.remedies.actions import corrections
from idde.remedies.models import Development, Forgone, Proceeding
from standards.wording import written_date

ANOTHER = "another"


class CompensationForm(CaseForm):
    task = forms.ChoiceField(label="What they must do", widget=forms.RadioSelect)
    other_task = forms.CharField(label="If something else, what", max_length=150, required=False)
    terms = ProseField(label="How much, where, and how they are to show that it is done", rows=3)
    due_on = DateField(label="Last day to do it")
    forgone = forms.MultipleChoiceField(
        label="It is in lieu of",
        choices=Forgone.choices,
        help_text="A money penalty is a fine or a municipal citation.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    also_forgone = forms.CharField(
        label="Anything else that it is in lieu of",
        max_length=200,
        required=False,
        help_text="The letter puts these words after “in lieu of.”",
    )

    def prepare(self) -> None:
        suggested = [(task, task) for task in self.case.law.discharge.compensatory_actions]
        self.offer("task", [*suggested, (ANOTHER, "Something else")])

    def clean(self) -> dict[str, Any] | None:
        task, other = self.cleaned_data.get("task"), self.cleaned_data.get("other_task")
        if task == ANOTHER and other == "":
            self.add_error("other_task", "Say what they must do.")
        elif task and task != ANOTHER and other:
            self.add_error("other_task", "Clear this, or choose “Something else.”")
        return super().clean()

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        answers["task"] = answers.pop("other_task") or answers["task"]
        return answers


class OnAnAction(CaseForm):
    action = OneOf(label="Which action")

    def prepare(self) -> None:
        self.offer("action", self.case.compensations.owed())


class ActionWithLastDay(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (due {written_date(obj.deadline.due_on)})"


class MoreTimeForm(OnAnAction):
    action = ActionWithLastDay(label="Which action")
    due_on = DateField(label="New last day")
    reason = forms.CharField(max_length=300, help_text="This goes in the letter.")


class DoneForm(OnAnAction):
    on = DateField(label="Date it was done", initial=timezone.localdate)
    remarks = ProseField(label="What was done, and how you know", rows=3)
    uploads = UploadsField(label="Proof", required=False)


class FailureForm(OnAnAction):
    remarks = ProseField(label="What was left undone", rows=3)

    def prepare(self) -> None:
        owed = self.case.compensations.owed()
        self.offer("action", owed.filter(deadline__status=Deadline.Status.LAPSED))


class WithdrawalForm(OnAnAction):
    remarks = ProseField(label="Why it is withdrawn", rows=3)


class ReferralForm(order_forms.ReferralForm):
    field_order = ["proceedings"]

    proceedings = forms.MultipleChoiceField(label="Seek", widget=forms.CheckboxSelectMultiple)

    def prepare(self) -> None:
        self.offer("proceedings", [(each.value, each.cited(self.case)) for each in Proceeding])
        self.fields["terms"].help_text = "Say what a court should order, and why it is needed."


class DevelopmentForm(CaseForm):
    referral = OneOf(label="Which referral")
    kind = forms.ChoiceField(
        label="What happened",
        choices=Development.Kind.choices,
        widget=forms.RadioSelect,
        help_text="The referral stays open after a filing or a preliminary injunction.",
    )
    dated = DateField(label="Date", initial=timezone.localdate)
    court = forms.CharField(label="Court and case number", max_length=200, required=False)
    remarks = ProseField(label="Details", rows=3)
    uploads = UploadsField(label="Copy of the papers", required=False)

    def prepare(self) -> None:
        self.offer("referral", self.case.attorney_referrals.pending())


class CitationForm(CaseForm):
    number = forms.CharField(label="Citation number", max_length=40)
    issued_on = DateField(label="Date issued", initial=timezone.localdate)
    issued_by = forms.CharField(label="Who issued it", max_length=150)
    section = forms.CharField(label="Section cited", max_length=60)
    court_on = DateField(label="Court date", required=False)
    uploads = UploadsField(label="Copy of the citation", required=False)

    def prepare(self) -> None:
        self.fields["section"].initial = self.case.section
        if standing.offenses(self.case).unanswered().exists():
            self.fields["section"].initial = self.case.law.discharge.sections.reinstatement


class DispositionForm(CaseForm):
    citation = OneOf(label="Which citation")
    on = DateField(label="Date", initial=timezone.localdate)
    disposition = ProseField(
        label="How it was disposed of", rows=2, help_text="Such as: paid, $250; or dismissed."
    )

    def prepare(self) -> None:
        self.offer("citation", self.case.municipal_citations.undecided())


class StrikeForm(striking.StrikeForm):
    entries = staticmethod(corrections.entries)
