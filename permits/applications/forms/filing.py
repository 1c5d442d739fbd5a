"""The forms of the applicant's acts, and the clerk's paper versions of them."""

from django import forms

from casework.documents.fields import UploadsField
from casework.fields import ByMailField, DateField, MoneyField, ProseField
from casework.forms import CaseForm, OnPaper, ReceivedOn


class SendForm(CaseForm):
    truthful = forms.BooleanField(
        label="These answers are true and complete as far as I know, and I may give them for "
        "the owner",
        error_messages={"required": "Check this box to go on."},
    )

    def arguments(self) -> dict[str, object]:
        return {name: value for name, value in self.cleaned_data.items() if name != "truthful"}


class FileForm(SendForm):
    by_mail = ByMailField()

    field_order = ["by_mail", "truthful"]


class PaperSendForm(ReceivedOn, CaseForm):
    pass


class PaperFileForm(PaperSendForm):
    enclosed = MoneyField(label="Fee that came with it", required=False)
    memo = forms.CharField(
        label="How it was paid", max_length=100, required=False, help_text="Such as check 1042."
    )


class ExtensionForm(CaseForm):
    until = DateField(label="New last day for the answer")


class PaperExtensionForm(OnPaper, ExtensionForm):
    pass


class WithdrawalForm(CaseForm):
    reason = ProseField(rows=3, max_length=2_000, required=False)


class PaperWithdrawalForm(OnPaper, WithdrawalForm):
    pass


class UnrequestedForm(CaseForm):
    uploads = UploadsField(label="File")
    note = ProseField(label="What it is, and what it replaces", rows=3, max_length=2_000)


class PaperUnrequestedForm(ReceivedOn, UnrequestedForm):
    pass
