from typing import Any

from django import forms
from django.utils import timezone

from casework.costs.views import WorkForm
from casework.documents.fields import UploadsField
from casework.fields import AnyOf, DateField, MoneyField, OneOf, YesNoField
from casework.forms import CaseForm
from casework.land.fields import ParcelsField
from idde.assessments import billing, levying, liens, protests, reckoning

IN_THE_LETTER = "This goes in the letter, if one is sent."


class CostsForm(WorkForm):
    field_order = ["reckoning"]
    kinds = reckoning.KINDS

    reckoning = OneOf(
        label="What the costs belong to",
        required=False,
        blank=True,
        empty_label="No abatement: other expenses of enforcement",
    )
    description = forms.CharField(
        label="What was done", max_length=300, help_text="Whoever is billed will read this."
    )
    uploads = UploadsField(label="Invoices and time sheets", required=False)

    def prepare(self) -> None:
        finished = reckoning.reckonings(self.case)
        self.offer_if_any("reckoning", finished)
        if latest := finished.last():
            self.fields["reckoning"].shown_as_required = True  # type: ignore[attr-defined]
            self.initial.update(reckoning=latest, finished_on=latest.abatement.finished_on)
        super().prepare()

    def arguments(self) -> dict[str, Any]:
        return {"reckoning": None} | super().arguments()


class WaiverForm(CaseForm):
    reckoning = OneOf(label="Abatement")
    reason = forms.CharField(max_length=300, help_text="The parties can read this.")

    def prepare(self) -> None:
        self.offer("reckoning", reckoning.unnoticed(self.case))


class NoticeForm(CaseForm):
    works = AnyOf(label="Costs to include")
    parcels = ParcelsField(
        label="Parcels on which it was abated",
        help_text="If there are several parcels, the cost is split equally among them.",
    )

    def prepare(self) -> None:
        works = reckoning.unbilled(self.case.works.all())
        self.offer("works", works)
        self.initial.update(works=list(works), parcels=self.case.parcels.in_force())


class InvoiceForm(CaseForm):
    works = AnyOf(label="Expenses to include")
    due_on = DateField(label="Date to pay by", help_text="The ordinance sets no period.")

    def prepare(self) -> None:
        self.offer("works", billing.expenses(self.case))


class WithdrawalForm(CaseForm):
    bill = OneOf(label="Notice or invoice to withdraw")
    reason = forms.CharField(max_length=300, help_text=IN_THE_LETTER)

    def prepare(self) -> None:
        self.offer("bill", billing.withdrawable(self.case))


class KeepingForm(CaseForm):
    bill = OneOf(label="Cost notice to keep")
    reason = forms.CharField(
        label="Why the cost is still owed",
        max_length=300,
        help_text="This goes in a letter to the owner, and in the draft resolution.",
    )

    def prepare(self) -> None:
        self.offer("bill", self.case.bills.undecided())


class ReceiptForm(CaseForm):
    bill = OneOf(label="Cost notice")
    received_on = DateField(
        label="Date the owner received it",
        required=False,
        help_text="Leave this blank only to strike a date that was entered in error.",
    )
    how_known = forms.CharField(
        label="How you know", max_length=300, help_text="Such as: the return receipt."
    )

    def prepare(self) -> None:
        self.offer("bill", protests.mailed_notices(self.case))
        self.fields["received_on"].shown_as_required = True  # type: ignore[attr-defined]


class LevyForm(CaseForm):
    bill = OneOf(label="Unpaid cost notice")
    resolution = forms.CharField(label="Number of the resolution", max_length=40)
    adopted_on = DateField(label="Date it was adopted")
    uploads = UploadsField(label="Copy of the signed resolution", required=False)

    def prepare(self) -> None:
        self.ready = levying.ready(self.case)
        self.offer("bill", self.ready)


class RescissionForm(CaseForm):
    bill = OneOf(label="Cost notice on which it rests")
    reason = forms.CharField(max_length=300, help_text=IN_THE_LETTER)

    def prepare(self) -> None:
        self.offer("bill", levying.assessed(self.case))


class CountyForm(CaseForm):
    liens = AnyOf(label="Special assessments")
    told_on = DateField(label="Date the county was told", initial=timezone.localdate)
    how = forms.CharField(label="Who was told, and how", max_length=300)

    def prepare(self) -> None:
        self.offer("liens", liens.for_the_county(self.case))
        field: Any = self.fields["liens"]
        field.label_from_instance = lambda lien: lien.errand


class StrikeCountyForm(CaseForm):
    lien = OneOf(label="Special assessment")
    reason = forms.CharField(max_length=300)

    def prepare(self) -> None:
        self.offer("lien", liens.with_the_county(self.case))


class SatisfactionForm(CaseForm):
    lien = OneOf(label="Lien that is paid in full")
    at_office = YesNoField(
        label="Where it was paid", yes="At the office", no="With the property taxes"
    )
    paid_on = DateField(label="Date it was paid", initial=timezone.localdate)
    memo = forms.CharField(
        label="How it was paid", max_length=100, required=False, help_text="Such as check 1042."
    )

    def prepare(self) -> None:
        self.offer("lien", liens.in_force(self.case))


class PartPaymentForm(SatisfactionForm):
    field_order = ["lien", "amount"]

    lien = OneOf(label="Lien")
    amount = MoneyField(label="Amount paid at the office")
    at_office = None  # type: ignore[assignment]


class ReinstatementForm(CaseForm):
    lien = OneOf(label="Lien to reinstate")
    reason = forms.CharField(max_length=300, help_text=IN_THE_LETTER)

    def prepare(self) -> None:
        self.offer("lien", liens.satisfied(self.case))
