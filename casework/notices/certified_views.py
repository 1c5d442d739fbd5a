"""The pages and chores of certified mail. A kind of case that sends any adds `ACT_PAGES`."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.chores import Chore, Desk
from casework.documents.fields import UploadsField
from casework.fields import DateField, OneOf, ProseField, YesNoField
from casework.forms import CaseForm
from casework.notices import certified
from casework.notices.fields import CertifiedNumberField
from casework.notices.models import Delivery
from casework.people.models import Role
from standards.wording import short_date


class MailingForm(CaseForm):
    sent_on = DateField(label="Date mailed", initial=timezone.localdate)
    uploads = UploadsField(label="Postmarked receipt", required=False)

    def prepare(self) -> None:
        unmailed = certified.on(self.case).unmailed()
        self.letters = {certified.number_field(delivery): delivery for delivery in unmailed}
        for name, delivery in self.letters.items():
            label = f"Number of the letter to {delivery.name}"
            self.fields[name] = CertifiedNumberField(label=label, required=len(unmailed) == 1)
        self.order_fields(list(self.letters))

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        typed = {delivery: answers.pop(name) for name, delivery in self.letters.items()}
        return answers | {"numbers": {letter: number for letter, number in typed.items() if number}}


class LetterChoice(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        number = f", number {obj.printed_number}" if obj.number else ""
        return f"{obj.notice.title}, to {obj.name}, mailed {short_date(obj.served_on)}{number}"


class ResultForm(CaseForm):
    delivery = LetterChoice(label="Which letter")
    delivered = YesNoField(label="What became of it", yes="It was delivered", no="It came back")
    day = DateField(label="On what date")
    remarks = forms.CharField(
        label="Who signed, or why it came back", max_length=300, required=False
    )
    uploads = UploadsField(label="Return receipt or envelope", required=False)

    def prepare(self) -> None:
        self.offer("delivery", certified.on(self.case).in_the_mail())


class ReturnedForm(CaseForm):
    delivery = LetterChoice(label="Which letter")

    def prepare(self) -> None:
        self.offer("delivery", certified.on(self.case).come_back())


class AgainForm(ReturnedForm):
    address = ProseField(
        label="Another mailing address",
        rows=3,
        max_length=400,
        required=False,
        help_text="Leave this blank to try the same one.",
    )


class LeaveForm(ReturnedForm):
    reason = forms.CharField(
        max_length=300, help_text="Such as that it was handed to them, and when. They can see this."
    )


class CorrectionForm(CaseForm):
    delivery = LetterChoice(label="Which letter")
    number = CertifiedNumberField(label="The right number", required=False)
    sent_on = DateField(label="The right date of mailing", required=False)
    forget_result = forms.BooleanField(
        label="Strike its delivery or return, so that I can enter that again", required=False
    )
    reason = forms.CharField(max_length=300, help_text="The parties can read this in the history.")

    def prepare(self) -> None:
        self.offer("delivery", certified.on(self.case).mailed())


class RecordMailing(ActView):
    act, form_class = certified.record_mailing, MailingForm
    slug, title, group = "certified-mailing", "Record a certified mailing", menu.ENTER
    button, done = "Record the mailing", "The mailing is recorded."


class RecordResult(ActView):
    act, form_class = certified.record_result, ResultForm
    slug, title, group = "certified-result", "Record a delivery or return", menu.ENTER
    button, done = "Record it", "It is recorded."


class SendAgain(ActView):
    act, form_class, previews = certified.send_again, AgainForm, True
    slug, title, group = "certified-again", "Send a returned letter again", menu.KEEP
    button, done = "Prepare it", "The letter is ready to print and mail."


class LeaveReturned(ActView):
    act, form_class = certified.leave_returned, LeaveForm
    slug, title, group = "certified-leave", "Leave a returned letter unsent", menu.KEEP


class CorrectMailing(ActView):
    act, form_class = certified.correct, CorrectionForm
    slug, title, group = "certified-correct", "Correct a certified mailing", menu.CORRECT
    button, done = "Correct it", "The entry is corrected."


ACT_PAGES: list[type[ActView]] = [
    RecordMailing,
    RecordResult,
    SendAgain,
    LeaveReturned,
    CorrectMailing,
]


def chores(desk: Desk) -> Iterator[Chore]:
    if Role.CLERK not in desk.powers:
        return
    letters = Delivery.objects.certified()
    unmailed = letters.unmailed().values("notice__case")
    yield from desk.each(unmailed, "Send by certified mail, and record it", urgent=True)
    returned = letters.come_back().values("notice__case")
    yield from desk.each(returned, "A certified letter came back: send it again", urgent=True)
