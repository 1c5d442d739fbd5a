from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import PhotosField
from casework.fields import AnyOf, DateField, MoneyField, OneOf, ProseField
from casework.forms import CaseForm
from enforcement.violations.forms import acts as article_one
from idde.citations import citing, complying, ending
from idde.citations.models import FINE
from idde.discharges.forms.whereabouts import THEY_READ
from standards.wording import written_date


class VerbalWarningForm(article_one.VerbalWarningForm):
    def prepare(self) -> None:
        if self.case.has_addressee:
            super().prepare()


class NoticeForm(CaseForm):
    nature = ProseField(label="What the violation is", help_text=THEY_READ)

    def prepare(self) -> None:
        rules = self.case.law.discharge
        self.names = {key: citing.demand_field(key) for key in rules.demands}
        for key, demand in rules.demands.items():
            hint = "Say which costs it covers." if key == FINE else ""
            self.fields[self.names[key]] = ProseField(
                label=demand.text,
                help_text=f"{demand.section}. {'Needs a deadline.' if demand.abates else hint}",
                rows=2,
                max_length=5_000,
                required=False,
            )
            if key == FINE:
                self.fields["fine"] = MoneyField(label="Amount of the fine", required=False)
        self.fields["cure_by"] = DateField(
            label="Last day to comply",
            required=False,
            help_text="Required if you fill in a demand marked “Needs a deadline” "
            f"({rules.sections.cure}).",
        )
        self.headings = {next(iter(self.names.values())): "What you demand", "cure_by": "Deadline"}
        self.initial.update(self._suggested())

    def _suggested(self) -> dict[str, Any]:
        """The words of a notice that was just undone, or else what staff found."""
        last = self.case.citations.last()
        if not (last and last.ending):
            return {"nature": self.case.nature}
        demands = {citing.demand_field(d.key): d.particulars for d in last.demands.all()}
        return demands | {"nature": last.nature, "fine": last.fine and last.fine.amount}

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        demands = {key: text for key, name in self.names.items() if (text := answers.pop(name))}
        return answers | {"demands": demands}


def reason_field(label: str = "Reason") -> forms.CharField:
    return forms.CharField(label=label, max_length=300, help_text="This goes in the letter.")


class DemandChoices(AnyOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({obj.citation.in_a_sentence})"


class DemandsForm(CaseForm):
    demands = DemandChoices(label="Which demands")
    reason = reason_field()

    def prepare(self) -> None:
        self.offer("demands", complying.owed(self.case))


class MetForm(DemandsForm):
    met_on = DateField(label="Date by which they were met", initial=timezone.localdate)
    reason = reason_field("How you know")
    uploads = PhotosField(help_text="The responsible party will be able to see them.")
    field_order = ["demands", "met_on"]


class RestorationForm(DemandsForm):
    def prepare(self) -> None:
        self.offer("demands", complying.settled(self.case))


class WithdrawalForm(CaseForm):
    citation = OneOf(label="Which notice")
    reason = reason_field()

    def prepare(self) -> None:
        self.offer("citation", ending.withdrawable(self.case))


class NoticeWithLastDay(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (last day to comply: {written_date(obj.cure.due_on)})"


class ExtensionForm(WithdrawalForm):
    citation = NoticeWithLastDay(label="Which notice")
    due_on = DateField(label="New last day")
    field_order = ["citation", "due_on"]

    def prepare(self) -> None:
        self.offer("citation", complying.extendable(self.case))
