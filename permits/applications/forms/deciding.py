"""The forms of the Town's answer, and of corrections to its dates."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import DateField, LinesField, MoneyField, OneOf, ParagraphsField, ProseField
from casework.forms import CaseForm
from casework.notices.fields import PaperMethodField
from permits.applications.actions import corrections
from permits.applications.forms.review import grounds
from permits.applications.models import Ruling
from permits.applications.models.application import REVIEW
from standards.guarantee import NOTHING, Guarantee, propose
from standards.profile import Provision
from standards.wording import long_date


class ConditionsForm(CaseForm):
    special_conditions = ParagraphsField(
        rows=8,
        required=False,
        help_text="Leave a blank line between conditions. The standard ones are added for you.",
    )
    milestones = LinesField(
        label="Stages of work that need a notice",
        rows=3,
        max_length=2_000,
        required=False,
        help_text="One on each line, such as “Setting the outlet structure.”",
    )


class ApprovalForm(ConditionsForm):
    requires_guarantee = forms.BooleanField(
        label="Require a financial guarantee",
        required=False,
        help_text="If you check this, the approval goes out now and the permit waits until the "
        "amounts below are posted. If you do not, no guarantee is required.",
    )
    construction = MoneyField(label="Construction part", required=False)
    maintenance = MoneyField(label="Maintenance part", required=False)

    headings = {"requires_guarantee": "Financial guarantee"}

    def prepare(self) -> None:
        law = self.case.law
        self.proposed = propose((p.costs for p in self.case.submittal.practices.all()), law)
        if self.proposed:
            years = law.guarantee.maintenance_years
            self.initial.update(vars(self.proposed))
            self.fields["construction"].help_text = "Proposed from the plan's cost to build."
            basis = f"Proposed from the plan's yearly costs, times {years}."
            self.fields["maintenance"].help_text = basis

    def clean(self) -> dict[str, Any] | None:
        answers = self.cleaned_data
        parts = ("construction", "maintenance")
        if any(part in self.errors for part in parts):
            return answers
        typed = Guarantee(*(answers.pop(part) or NOTHING for part in parts))
        if answers.pop("requires_guarantee"):
            answers["guarantee"] = typed
            if not typed:
                self.add_error("construction", "Enter an amount for one part, or for both.")
        elif typed and typed != self.proposed:
            self.add_error("requires_guarantee", "Check this box, or clear the amounts below.")
        return answers


class FeeInLieuForm(ApprovalForm):
    amount = MoneyField(label="Fee in lieu, as negotiated")

    def prepare(self) -> None:
        super().prepare()
        self.findings = self.case.law.permit.fee_in_lieu_findings
        for place, finding in enumerate(self.findings):
            self.fields[f"finding_{place}"] = ProseField(
                label=finding.text,
                rows=2,
                max_length=4_000,
                help_text=f"Give the facts that show it ({finding.section}).",
            )
        self.order_fields(
            [*(name for name in self.fields if name.startswith("finding_")), "amount"]
        )

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        findings = [
            Provision(
                section=found.section, text=f"{found.text}.\n{answers.pop(f'finding_{place}')}"
            )
            for place, found in enumerate(self.findings)
        ]
        return answers | {"findings": findings}


class DisapprovalForm(CaseForm):
    """As many reasons as are needed: "Add another reason" posts the form back with one more."""

    MOST = 40

    def prepare(self) -> None:
        posted = sum(f"text_{place}" in self.data for place in range(self.MOST))
        self.places = range(min(max(posted + ("another" in self.data), 1), self.MOST))
        for place in self.places:
            self.fields[f"section_{place}"] = forms.ChoiceField(
                label=f"Section for reason {place + 1}",
                choices=grounds(self.case.law, "Choose a section"),
                required=self.is_used(place),
            )
            self.fields[f"text_{place}"] = ProseField(
                label=f"Reason {place + 1}",
                required=self.is_used(place),
                help_text=""
                if place
                else "Say what the ordinance requires and what the plan shows.",
            )

    def is_used(self, place: int) -> bool:
        typed = self.data.get(f"section_{place}") or self.data.get(f"text_{place}", "").strip()
        return place == 0 or bool(typed)

    def arguments(self) -> dict[str, Any]:
        answers = self.cleaned_data
        reasons = [
            Provision(section=answers[f"section_{place}"], text=answers[f"text_{place}"])
            for place in self.places
            if self.is_used(place)
        ]
        return {"reasons": reasons}


class ExemptionForm(CaseForm):
    section = forms.ChoiceField(label="Why is no permit required?", widget=forms.RadioSelect)
    explanation = ProseField(label="The facts that show it", help_text="This goes in the letter.")

    def prepare(self) -> None:
        sections = self.case.law.sections
        why = {
            sections.coverage: "It disturbs too little land",
            sections.low_imperviousness: "It has little impervious surface, and no protective area",
            sections.agriculture: "It is agricultural",
            sections.underground_utility: "It is underground utility work",
            sections.routine_maintenance: "It is routine maintenance",
            sections.jurisdiction: f"It is outside the {self.case.law.town.body}",
            sections.state_agency: "A state agency is doing the work",
        }
        self.offer("section", [(section, f"{text} ({section})") for section, text in why.items()])


class OutsideRuling(CaseForm):
    outcome = forms.TypedChoiceField(
        label="What the letter says",
        coerce=Ruling.Outcome,
        widget=forms.RadioSelect,
    )
    officer = OneOf(label="Who signed it")
    terms = ParagraphsField(
        label="Its reasons, or an approval's special conditions",
        required=False,
        help_text="Needed unless it is an approval. Leave a blank line between them.",
    )

    def prepare(self) -> None:
        outcomes = Ruling.Outcome
        never = outcomes.EXEMPTION if self.case.is_modification else outcomes.ACCEPTANCE
        self.offer("outcome", [choice for choice in outcomes.choices if choice[0] != never])
        self.offer("officer", self.case.deciders(self.case.filed_on, timezone.localdate()))


class OutsideDecisionForm(OutsideRuling):
    sent_on = DateField(label="Date mailed or handed over", initial=timezone.localdate)
    uploads = UploadsField(label="Copy of the signed letter")


class CorrectionForm(CaseForm):
    on = DateField(label="Date the review began")
    reason = ProseField(
        label="Why the record was wrong",
        rows=3,
        help_text="This goes in the letter.",
    )
    evidence = UploadsField(help_text="Such as the date-stamped page or a certificate of mailing.")


class StartCorrectionForm(CorrectionForm):
    def prepare(self) -> None:
        if counted := self.case.deadlines.filter(kind=REVIEW).last():
            on_record = f"The record says that it began on {long_date(counted.starts_on)}."
            self.fields["on"].help_text = on_record


class MailingCorrectionForm(CorrectionForm):
    on = DateField(label="Date the letter was mailed or handed over")
    ruling = OneOf(label="Letter that was sent")
    method = PaperMethodField()

    field_order = ["ruling", "method"]

    def prepare(self) -> None:
        self.offer("ruling", corrections.unsent_rulings(self.case))


class DecisionCorrectionForm(CorrectionForm, OutsideRuling):
    on = DateField(label="Date the letter was mailed or handed over")


class ExtensionCorrectionForm(CorrectionForm):
    on = DateField(label="Date the extension arrived")
    until = DateField(label="The last day that it granted")

    field_order = ["on", "until"]


class ServerDateCorrectionForm(CorrectionForm):
    def prepare(self) -> None:
        del self.fields["on"]


class WithdrawalCorrectionForm(CorrectionForm):
    on = DateField(label="Date the withdrawal arrived")


class AnswerCorrectionForm(CorrectionForm):
    on = DateField(label="Date the answer arrived")
    uploads = UploadsField(label="Documents that came with the answer", required=False)
