"""The forms for filing a petition, online or from paper, and those of the acts on one."""

from typing import Any

from django import forms
from django.utils import timezone

from casework.cases.forms import SuccessorForm
from casework.cases.succession import Successor
from casework.decisions.models import Decision
from casework.documents.fields import UploadsField
from casework.fields import DateField, OneOf, ProseField
from casework.forms import CaseForm, OnPaper
from casework.hearings.forms import ScheduleForm, WithFigures
from casework.hearings.models import Board
from casework.people.models import Role
from idde.petitions import parties
from idde.petitions.actions import filing
from idde.petitions.remedies import remedies
from standards.wording import long_date, written_date

CONTACT = tuple(SuccessorForm.base_fields)


def _with_last_day(decision: Decision) -> str:
    due_on = decision.appeal_deadline.due_on
    return (
        f"{decision.title}, dated {written_date(decision.decided_on)}. The last day to file "
        f"{'was' if due_on < timezone.localdate() else 'is'} {long_date(due_on)}."
    )


class FilingForm(CaseForm):
    decision = OneOf(label="What you are contesting")
    grounds = ProseField(label="Why it is wrong", rows=6)
    relief = ProseField(
        label="What the board should do",
        rows=3,
        help_text="If you dispute an amount or a date, give the one that you think is right.",
    )
    uploads = UploadsField(label="Photos, bills or other exhibits", required=False)

    def prepare(self) -> None:
        own = [decision.pk for decision in filing.open_to(self.case, self.user)]
        self.list_decisions(filing.contestable(self.case).filter(pk__in=own))

    def list_decisions(self, decisions: Any) -> None:
        self.offer("decision", decisions.select_related("appeal_deadline"))
        self.fields["decision"].label_from_instance = _with_last_day  # type: ignore[attr-defined]


class PaperFilingForm(SuccessorForm, OnPaper, FilingForm):
    decision = OneOf(label="What it contests")
    grounds = ProseField(label="Why they say it is wrong", rows=6)
    relief = ProseField(label="What they ask the board to do", rows=3)
    uploads = UploadsField(label="Copy of the paper, and any exhibits")
    sender = forms.ChoiceField(label="Who it is from", widget=forms.RadioSelect)

    PARTY, OTHER = "party", "other"
    headings = {"name": "If it is from someone else"}
    field_order = ["decision", "received_on", "grounds", "relief", "uploads", "sender", *CONTACT]

    def prepare(self) -> None:
        self.list_decisions(filing.contestable(self.case))
        party = parties.party_to(self.case)
        self.owners = {
            f"owner-{owner.pk}": owner
            for owner in parties.owners(self.case)
            if not (party and party.full_name.casefold() == owner.full_name.casefold())
        }
        known = [(self.PARTY, f"{party.full_name}, the responsible party")] if party else []
        known += [(key, f"{each.full_name}, owner of record") for key, each in self.owners.items()]
        self.offer("sender", [*known, (self.OTHER, "Someone else")])
        for name in ("name", "address"):
            self.fields[name].shown_as_required = True  # type: ignore[attr-defined]
            self.fields[name].required = self.data.get("sender") == self.OTHER

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("name") and self.cleaned_data.get("sender") != self.OTHER:
            self.add_error("name", "Clear this, or say that it is from someone else.")
        return super().clean()

    def arguments(self) -> dict[str, Any]:
        answers = dict(self.cleaned_data)
        contact, sender = {name: answers.pop(name) for name in CONTACT}, answers.pop("sender")
        if owner := self.owners.get(sender):
            contact = owner.details() | {"takes_email": owner.takes_email}
        return answers | {"petitioner": None if sender == self.PARTY else Successor(**contact)}


class ReferralForm(ScheduleForm, CaseForm):
    designee = forms.CharField(label="Name of the designee", max_length=150)
    designation = forms.CharField(
        label="How the board named them",
        max_length=300,
        help_text="Such as “Resolution 2027-04, of March 16, 2027.” This goes in the letter.",
    )

    field_order = ["designee", "designation"]

    def prepare(self) -> None:
        known = {name: getattr(self.case, name) for name in self.field_order}
        self.initial = known | {"place": Board.of(Role.TOWN_BOARD).place}

    def arguments(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in (*self.field_order, "place")}
        return typed | {"starts_at": self.moment}


class DesigneesDecisionForm(WithFigures, CaseForm):
    heard_on = DateField(label="Date the hearing began")
    remedy = forms.ChoiceField(label="The decision is to", widget=forms.RadioSelect)
    terms = ProseField(label="Terms or conditions", rows=3, required=False)
    reasons = ProseField(label="The designee's reasons")
    filed_on = DateField(label="Date it was filed", initial=timezone.localdate)
    uploads = UploadsField(label="Signed decision")

    def prepare(self) -> None:
        offered = remedies(self.case)
        self.offer("remedy", [(remedy.key, remedy.motion) for remedy in offered])
        self.ask_for_figures(offered)
        self.order_fields(["heard_on", "remedy", "amount", "due_on"])
        self.initial = {"heard_on": self.case.hearing_on}

    def arguments(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in self.base_fields}
        return typed | {"figures": self.figures}
