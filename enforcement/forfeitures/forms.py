from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField, MoneyField, OneOf, ProseField
from casework.forms import CaseForm
from enforcement.forfeitures.models import Judgment
from enforcement.forfeitures.statement import Statement
from standards.forfeiture import range_for
from standards.wording import dollars


class RateForm(CaseForm):
    daily = MoneyField(label="Amount for each day")
    reason = ProseField(
        label="Why this rate",
        rows=3,
        help_text="Such as the harm done, or earlier violations. The responsible party sees this.",
    )

    def prepare(self) -> None:
        allowed = range_for(1, self.case.law.enforcement)
        self.fields[
            "daily"
        ].help_text = f"From {dollars(allowed.least)} to {dollars(allowed.most)}."


class JudgmentForm(CaseForm):
    headings = {"first_day": "The days that it covers", "forfeiture": "The sum"}

    kind = forms.TypedChoiceField(
        label="What fixed the sum",
        choices=Judgment.Kind.choices,
        coerce=Judgment.Kind,
        widget=forms.RadioSelect,
    )
    entered_on = DateField(label="Date it was entered or signed")
    court = forms.CharField(max_length=150, required=False, help_text="Needed for a judgment.")
    docket = forms.CharField(label="Court's case number", max_length=50, required=False)
    first_day = DateField(label="First day")
    last_day = DateField(label="Last day")
    forfeiture = MoneyField(
        label="Forfeiture", help_text="For all those days together. Enter 0 if none was imposed."
    )
    prosecution = MoneyField(label="Costs of prosecution", help_text="Enter 0 if there are none.")
    pay_by = DateField(label="Last day to pay", required=False)
    terms = ProseField(label="Other terms", rows=3, required=False)
    uploads = UploadsField(label="Copy of the judgment or settlement", required=False)

    def prepare(self) -> None:
        if exposed := Statement(self.case, timezone.localdate()).exposed:
            self.fields["first_day"].initial = exposed[0].day
            self.fields["last_day"].initial = self.case.ended_on


class StrikeForm(CaseForm):
    judgment = OneOf(label="Judgment or settlement")
    reason = forms.CharField(
        max_length=300,
        help_text="Such as: wrong amount, or set aside by the court. The responsible party sees "
        "this.",
    )

    def prepare(self) -> None:
        self.offer("judgment", self.case.judgments.standing())
