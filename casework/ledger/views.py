from django import forms
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.documents.fields import UploadsField
from casework.fields import DateField, MoneyField, OneOf
from casework.forms import CaseForm
from casework.ledger import actions
from casework.ledger.billing import BILLINGS
from casework.ledger.models import Purpose
from casework.parcels import numbers
from standards.wording import dollars


class PaymentForm(CaseForm):
    purpose = forms.TypedChoiceField(label="What it pays", coerce=Purpose, widget=forms.RadioSelect)
    toward = forms.ChoiceField(
        label="Credit it to",
        required=False,
        help_text="Choose a parcel when its owner is paying that parcel's share.",
    )
    amount = MoneyField(label="Amount")
    received_on = DateField(
        label="Date it arrived",
        initial=timezone.localdate,
        help_text="The day it reached the office or the payment service, even if that was earlier.",
    )
    memo = forms.CharField(
        label="How it was paid", max_length=100, required=False, help_text="Such as check 1042."
    )
    uploads = UploadsField(label="Copy of the check or receipt", required=False)

    def prepare(self) -> None:
        balances, levied = self.case.ledger.balances(), self.case.ledger.bills().levied()
        standing = {
            purpose: f"{dollars(due)} owed" if due > 0 else levied.get(purpose, "paid")
            for purpose, due in balances.items()
        }
        self.offer("purpose", [(key, f"{key.label}: {words}") for key, words in standing.items()])
        debts = [d for p in balances if p in BILLINGS for d in BILLINGS[p].debts(self.case)]
        self.offer_if_any("toward", [("", "No one part"), *debts] if debts else [])
        owed = [(purpose, due) for purpose, due in balances.items() if due > 0]
        if len(owed) == 1:
            self.fields["purpose"].initial, self.fields["amount"].initial = owed[0]

    def parcel_warnings(self) -> list[str]:
        return numbers.warnings(map(str, self.case.parcels.all()), self.case.law)


class ReversalForm(CaseForm):
    entry = OneOf(label="Entry to reverse")
    reason = forms.CharField(
        max_length=300, help_text="Such as: check returned, refunded, or entered twice."
    )

    def prepare(self) -> None:
        self.offer("entry", self.case.ledger.bills().standing())


class RecordPayment(ActView):
    act, form_class = actions.record_payment, PaymentForm
    slug, title, group = "payment", "Record a payment", menu.ENTER
    button, done = "Record the payment", "The payment is recorded."


class ReverseEntry(ActView):
    act, form_class = actions.reverse_entry, ReversalForm
    slug, title, group = "reversal", "Reverse a payment or charge", menu.CORRECT
    button, done = "Reverse it", "The entry is reversed. Both stay in the ledger."
