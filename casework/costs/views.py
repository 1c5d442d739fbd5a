from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.costs import actions
from casework.costs.models import CostItem
from casework.documents.fields import UploadsField
from casework.fields import DateField, MoneyField, OneOf
from casework.forms import CaseForm, RowsForm


class WorkForm(RowsForm):
    another = "Add another cost"
    kinds = list(CostItem.Kind)

    description = forms.CharField(label="What was done", max_length=300)
    finished_on = DateField(label="Date the work was finished", initial=timezone.localdate)
    uploads = UploadsField(label="Invoices, time sheets and photos", required=False)

    def prepare(self) -> None:
        self.add_rows(heading="Cost", needed=1)

    def row(self, number: int) -> dict[str, forms.Field]:
        return {
            "item": forms.CharField(
                label="What it was for",
                max_length=200,
                help_text="Such as: two workers, 6 hours at $45." if number == 1 else "",
            ),
            "kind": forms.TypedChoiceField(
                label="Kind",
                choices=[("", "Choose one"), *((kind, kind.label) for kind in self.kinds)],
                coerce=CostItem.Kind,
            ),
            "amount": MoneyField(label="Amount", min_value=Decimal("0.01")),
        }

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        rows = self.take_rows(answers)
        return answers | {"costs": [actions.Cost(r["kind"], r["item"], r["amount"]) for r in rows]}


class StrikeForm(CaseForm):
    work = OneOf(label="Work to strike")
    reason = forms.CharField(
        max_length=300,
        help_text="If only an amount or date was wrong, enter the work again afterward.",
    )

    def prepare(self) -> None:
        self.offer("work", self.case.works.standing())


class StrikeWork(ActView):
    act, form_class = actions.strike_work, StrikeForm
    slug, title, group = "strike-work", "Strike work entered in error", menu.CORRECT
    button, done = "Strike it", "The work is struck. It stays in the file, marked."
    about = ("works",)


def _works(page: CaseView) -> Any:
    return page.case.works.prefetch_related("items", "documents__upload") or None


PANEL = Panel("work", "Work and costs", "costs/works.html", _works, about=("works",))
