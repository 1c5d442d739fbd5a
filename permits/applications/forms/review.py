"""The forms of what staff do on the way to a decision."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.documents.fields import UploadsField
from casework.fields import AnyOf, DateField, MoneyField, OneOf, ProseField
from casework.forms import CaseForm
from casework.ledger.models import Purpose
from casework.people.models import Role
from permits.applications import checklist
from permits.applications.actions import review
from permits.applications.models import Comment
from standards.profile import Profile


def grounds(law: Profile, blank: str) -> list[tuple[str, str]]:
    return [("", blank), *((g.section, f"{g.text}, {g.section}") for g in law.grounds)]


class ReferralForm(CaseForm):
    reviewer = OneOf()
    due_on = DateField(label="Findings due by")
    instructions = ProseField(rows=3, max_length=4_000, required=False)

    def prepare(self) -> None:
        reviewers = self.case.staff(Role.REVIEWER, Role.DIRECTOR)
        self.offer("reviewer", reviewers.exclude(pk=self.user.pk))


class FindingsForm(CaseForm):
    referral = OneOf()
    findings = ProseField(rows=8)
    uploads = UploadsField(label="Review memo", required=False)

    def prepare(self) -> None:
        self.offer("referral", review.returnable_referrals(self.case, self.user))
        self.fields["referral"].label_from_instance = lambda referral: referral.title  # type: ignore[attr-defined]


class ReviewCostsForm(CaseForm):
    work = forms.CharField(
        label="Work billed", max_length=200, help_text="As it should read on the invoice."
    )
    amount = MoneyField()


class AcceptanceForm(CaseForm):
    document = OneOf(label="Upload to accept")
    replaces = OneOf(
        label="It is a new version of",
        required=False,
        widget=forms.Select,
        empty_label="Nothing: it is new",
    )
    items = forms.MultipleChoiceField(
        label="It supplies these missing items", required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        submittal = self.case.submittal
        self.offer("document", review.unaccepted(self.case))
        self.offer("replaces", self.case.documents.filter(attachments__submittal=submittal))
        if missing := checklist.missing_items(submittal):
            self.offer("items", [(item.key, item.title) for item in missing])
        else:
            del self.fields["items"]


class AbsenceForm(CaseForm):
    items = forms.MultipleChoiceField(label="What is absent?", widget=forms.CheckboxSelectMultiple)
    explanation = ProseField(label="What you found", help_text="This goes in the letter.")

    def prepare(self) -> None:
        items = [(item.key, item.title) for item in checklist.required_items(self.case.submittal)]
        if Purpose.PERMIT_FEE in self.case.ledger.balances():
            items.append((review.FEE, "The permit fee"))
        self.fields["items"].choices = items  # type: ignore[attr-defined]


class DesignationForm(CaseForm):
    explanation = ProseField(
        label="What harm is the runoff likely to do, and why?", help_text="This goes in the letter."
    )


class CommentForm(CaseForm):
    text = ProseField(label="Comment", help_text="Ask for one thing, so that it can be closed.")
    section = forms.ChoiceField(label="Section that it rests on", required=False)
    drop = AnyOf(label="Remove these mark-ups", required=False)
    uploads = UploadsField(label="Mark-ups", required=False)

    def __init__(self, *args: Any, comment: Comment | None = None, **kwargs: Any) -> None:
        self.comment = comment
        super().__init__(*args, initial=vars(comment) if comment else None, **kwargs)

    def prepare(self) -> None:
        self.offer("section", grounds(self.case.law, "None"))
        if self.comment and self.comment.markups.exists():
            self.offer("drop", self.comment.markups.all())
        else:
            del self.fields["drop"]

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"comment": self.comment}


class WhichCommentForm(CaseForm):
    comment = OneOf()

    def prepare(self) -> None:
        self.offer("comment", Comment.objects.of(self.case))


class RequestForm(CaseForm):
    introduction = ProseField(label="Opening paragraph", rows=3, required=False)


class OutsideRequestForm(CaseForm):
    text = ProseField(label="What it asked for")
    sent_on = DateField(label="Date it was sent", initial=timezone.localdate)
    uploads = UploadsField(label="Copy of the request")
