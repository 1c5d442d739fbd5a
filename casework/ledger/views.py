from typing import Any

from django import forms
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.documents.fields import UploadsField
from casework.fields import DateField, MoneyField, OneOf
from casework.forms import CaseForm
from casework.land import lookup
from casework.ledger import actions, payers, refunds
from casework.ledger.billing import BILLINGS
from casework.ledger.models import LedgerEntry, Method, Purpose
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
    method = forms.ChoiceField(
        label="How it was paid", choices=[("", "Not known"), *Method.choices], required=False
    )
    reference = forms.CharField(label="Check or receipt number", max_length=40, required=False)
    name = forms.CharField(
        label="Who paid",
        max_length=200,
        required=False,
        help_text="Only if it was not the one who was billed.",
    )
    memo = forms.CharField(label="Note", max_length=100, required=False)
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
        return lookup.warnings([parcel.number for parcel in self.case.parcels.all()], self.case.law)


class ReversalForm(CaseForm):
    entry = OneOf(label="Entry to reverse")
    reason = forms.CharField(max_length=300, help_text="Such as: check returned, or entered twice.")

    def prepare(self) -> None:
        self.offer("entry", self.case.ledger.bills().standing())


class PaymentField(OneOf):
    def label_from_instance(self, payment: Any) -> str:
        left = "" if payment.kept == -payment.amount else f"; {dollars(payment.kept)} is left"
        return f"{payment}, from {payers.payer_of(payment)}{left}"


class RefundForm(CaseForm):
    payment = PaymentField(label="Payment to refund")
    amount = MoneyField(label="Amount to refund", help_text="All of the payment, or part of it.")
    refunded_on = DateField(label="Date of the refund", initial=timezone.localdate)
    reason = forms.CharField(
        max_length=300, help_text="It goes in the letter. Such as: the fee was paid twice."
    )
    name = forms.CharField(label="Refund to", max_length=200)
    address = forms.CharField(
        label="Their mailing address",
        max_length=400,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    method = forms.ChoiceField(label="How it is paid back", choices=Method.choices)
    reference = forms.CharField(
        label="Check or reference number",
        max_length=40,
        required=False,
        help_text="A check needs its number.",
    )

    def prepare(self) -> None:
        payments = self.case.ledger.refundable()
        self.offer("payment", payments)
        asked = [each for each in payments if str(each.pk) == self.initial.get("payment")]
        if likely := (asked or list(payments))[-1:]:
            self.initial.update(self._suggested(*likely))

    def _suggested(self, payment: LedgerEntry) -> dict[str, Any]:
        """An overpayment, if there is one, back to whoever paid."""
        over = -self.case.ledger.balance(payment.purpose)
        billed = None if payment.name else payers.billed_for(payment)
        return {
            "payment": payment.pk,
            "amount": min(over, payment.kept) if over > 0 else payment.kept,
            "name": payers.payer_of(payment),
            "address": billed.address if billed else "",
        }


class RefundPayment(ActView):
    act, form_class, previews = refunds.refund_payment, RefundForm, True
    slug, title, group = "refund", "Refund a payment", menu.CORRECT
    button, done = "Record the refund", "The refund is recorded, and its letter is written."
    about = ("ledger",)

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        initial = {"payment": self.request.GET.get("payment")}
        return super().make_form(data, files, initial=initial, **kwargs)

    def came_from(self) -> str:
        back = self.request.GET.get("next", "")
        is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return back if is_ours else super().came_from()


class RecordPayment(ActView):
    act, form_class = actions.record_payment, PaymentForm
    slug, title, group = "payment", "Record a payment", menu.ENTER
    button, done = "Record the payment", "The payment is recorded."
    about = ("ledger",)


class ReverseEntry(ActView):
    act, form_class = actions.reverse_entry, ReversalForm
    slug, title, group = "reversal", "Reverse a payment or charge", menu.CORRECT
    button, done = "Reverse it", "The entry is reversed. Both stay in the ledger."
    about = ("ledger",)
