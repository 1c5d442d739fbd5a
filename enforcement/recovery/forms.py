from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from casework.costs.views import WorkForm
from casework.fields import AnyOf, DateField, MoneyField, OneOf
from casework.forms import CaseForm
from enforcement.recovery import timing
from enforcement.recovery.actions import charging, invoicing, paying, work
from permits.guarantees.account import can_cover
from standards.wording import long_date


def _reason() -> forms.CharField:
    return forms.CharField(max_length=300, help_text="This goes in the letter.")


def _among(rows: Any, wanted: Any) -> Any:
    return rows.filter(pk__in=[row.pk for row in wanted])


class ViolationWorkForm(WorkForm):
    field_order = ["section"]

    section = forms.ChoiceField(label="What authorized it", widget=forms.RadioSelect)

    def prepare(self) -> None:
        allowed = work.authorities(self.case).items()
        self.offer("section", [(section, f"{what} ({section})") for section, what in allowed])
        super().prepare()


class InvoiceForm(CaseForm):
    work = OneOf(label="Work to bill")
    passed_by_because = forms.CharField(
        label="Why the guarantee is passed by",
        max_length=300,
        required=False,
        help_text="Needed while a guarantee could still pay. The parties can read it.",
    )

    def prepare(self) -> None:
        works = invoicing.uninvoiced(self.case)
        self.offer("work", _among(self.case.works, works))
        if not any(map(can_cover, works)):
            del self.fields["passed_by_because"]


class ReductionForm(CaseForm):
    invoice = OneOf(label="Invoice to reduce")
    amount = MoneyField(label="Amount to forgive", min_value=Decimal("0.01"))
    reason = _reason()

    def prepare(self) -> None:
        self.offer("invoice", _among(paying.invoices_on(self.case), paying.unpaid(self.case)))


class CancelInvoiceForm(CaseForm):
    invoice = OneOf(label="Invoice to cancel")
    reason = _reason()

    def prepare(self) -> None:
        self.offer("invoice", paying.invoices_on(self.case).standing())


class RollForm(CaseForm):
    invoice = OneOf(label="Delinquent invoice")
    year = forms.TypedChoiceField(label="Tax roll", coerce=int, widget=forms.RadioSelect)

    def prepare(self) -> None:
        today, delinquent = timezone.localdate(), charging.delinquent(self.case)
        self.offer("invoice", _among(paying.invoices_on(self.case), delinquent))
        closing = {year: timing.roll_closes(year) for year in (today.year, today.year + 1)}
        self.offer("year", [(y, f"{y}, open until {long_date(day)}") for y, day in closing.items()])
        self.fields["year"].initial = timing.open_roll(today)


class CancelChargesForm(CaseForm):
    charges = AnyOf(label="Charges to cancel")
    reason = _reason()

    def prepare(self) -> None:
        self.offer("charges", charging.charges_on(self.case).standing())


class CountyToldForm(CaseForm):
    charges = AnyOf(label="Canceled charges")
    told_on = DateField(label="Date the county was told", initial=timezone.localdate)
    how = forms.CharField(label="Who was told, and how", max_length=300)

    def prepare(self) -> None:
        self.offer("charges", charging.charges_on(self.case).to_correct())
