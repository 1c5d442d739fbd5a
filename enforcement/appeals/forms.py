"""The forms for filing, online or from paper, and those of the acts on an appeal."""

from typing import Any, ClassVar

from django import forms

from casework.cases.forms import SuccessorForm
from casework.cases.succession import Successor
from casework.documents.fields import UploadsField
from casework.fields import ByMailField, DateField, OneOf, ProseField
from casework.forms import CaseForm, OnPaper, ReceivedOn
from casework.land.fields import ParcelsField
from casework.town.law import current_law
from enforcement.appeals import finding
from enforcement.appeals.actions.filing import Petition
from permits.plans import variances
from standards.wording import short_date

CONTACT = ("name", "organization", "address", "phone", "email", "takes_email")


class PetitionForm(SuccessorForm, ReceivedOn, CaseForm):
    """`case` is the one appealed or applied on, if there is one."""

    by_party = forms.BooleanField(required=False, help_text="Then leave the contact details blank.")
    office = forms.CharField(
        label="Office, department or board",
        max_length=150,
        required=False,
        help_text="Only for an officer who files in an official capacity.",
    )
    grievance = ProseField(
        label="How the decision affects you",
        help_text="The board hears only those who are aggrieved, so say what it means for you or "
        "your land.",
    )
    grounds = ProseField(label="Why the decision is wrong", rows=6)
    relief = ProseField(label="What the board should do", rows=3)
    uploads = UploadsField(label="Exhibits", required=False)
    by_mail = ByMailField()

    # What each kind of filing asks first.
    subject: tuple[str, ...] = ()
    # The questions that say "you," as the clerk is asked them.
    clerks_labels: ClassVar = {"grievance": "How the decision affects the filer"}

    def __init__(self, *args: Any, on_paper: bool, **kwargs: Any) -> None:
        self.on_paper = on_paper
        super().__init__(*args, **kwargs)

    def prepare(self) -> None:
        said = ("grievance", "grounds", "relief", "uploads")
        who = ("by_party", *CONTACT, "office", "by_mail")
        self.order_fields(["received_on", *self.subject, *said, *who])
        if self.on_paper:
            self._for_clerk()
        else:
            self._for_filer()
        first = "by_party" if "by_party" in self.fields else "name"
        self.headings = {first: "Who is filing"}

    def _for_filer(self) -> None:
        for name in ("received_on", "by_party", "email", "takes_email"):
            del self.fields[name]
        known = self.user.parties.exclude(address="").last()
        self.initial.update(known.details() if known else {}, name=self.user.name)
        self.fields["name"].help_text = "It will be on the board's public agenda."

    def _for_clerk(self) -> None:
        del self.fields["by_mail"]
        for name, label in self.clerks_labels.items():
            self.fields[name].label, self.fields[name].help_text = label, ""
        uploads = self.fields["uploads"]
        uploads.label, uploads.required = "Copy of the paper, and any exhibits", True
        if lead := self.case and self.case.parties.current().leading().first():
            self.fields["by_party"].label = f"It is from {lead.full_name}, the party on the case"
            for name in ("name", "address"):
                self.fields[name].shown_as_required = True  # type: ignore[attr-defined]
                self.fields[name].required = not self.data.get("by_party")
        else:
            del self.fields["by_party"]

    def petition(self) -> Petition:
        answers = self.cleaned_data
        contact = {"email": self.user.email} | {n: answers[n] for n in CONTACT if n in answers}
        return Petition(
            appellant=None if answers.get("by_party") else Successor(**contact),
            grievance=answers["grievance"],
            grounds=answers["grounds"],
            relief=answers["relief"],
            office=answers.get("office", ""),
            by_mail=answers.get("by_mail", False),
            uploads=answers["uploads"],
            received_on=answers.get("received_on"),
        )


class DescribedForm(PetitionForm):
    described = ProseField(
        label="The decision",
        rows=3,
        max_length=2_000,
        help_text="What was decided, by whom, and about when.",
    )
    site = forms.CharField(label="Address or location of the land", max_length=200)

    subject = ("described", "site")


class VarianceForm(PetitionForm):
    OTHER = "other"

    site = forms.CharField(label="Address or location of the land", max_length=200)
    parcels = ParcelsField(rows=2)
    standard = forms.ChoiceField(label="Requirement to be varied", widget=forms.RadioSelect)
    section = forms.CharField(
        label="The other section",
        max_length=60,
        required=False,
        help_text="Only if you chose “Another section.” Give its number.",
    )
    grievance = ProseField(
        label="Your interest in the land", rows=2, help_text="Such as owner, or buyer."
    )
    grounds = ProseField(label="Why a variance is justified", rows=6)
    relief = ProseField(label="What you would do instead", rows=3)

    subject = ("site", "parcels", "standard", "section")
    clerks_labels: ClassVar = {
        "grievance": "The filer's interest in the land",
        "relief": "What the filer would do instead",
    }

    def prepare(self) -> None:
        super().prepare()
        del self.fields["office"]
        if self.case:
            del self.fields["site"], self.fields["parcels"]
        self.standards = variances.standards(self.case.law if self.case else current_law())
        listed = [(key, f"{title}, {cited}") for key, (title, cited) in self.standards.items()]
        self.offer("standard", [*listed, (self.OTHER, "Another section")])

    def clean(self) -> dict[str, Any] | None:
        chosen, typed = self.cleaned_data.get("standard"), self.cleaned_data.get("section")
        if chosen in self.standards and typed:
            self.add_error(
                "section", "Clear this, or choose “Another section.” Ask for one at a time."
            )
        return super().clean()

    def named(self) -> dict[str, str]:
        if (key := self.cleaned_data["standard"]) == self.OTHER:
            return {"section": self.cleaned_data["section"]}
        return {"standard": key, "section": self.standards[key][1]}


class StatementForm(CaseForm):
    text = ProseField(label="Statement", rows=8)
    uploads = UploadsField(label="Exhibits", required=False)


class PaperStatementForm(OnPaper, CaseForm):
    author = forms.CharField(label="Who it is from", max_length=150)
    text = ProseField(label="What it says, in brief")


class WithdrawalForm(CaseForm):
    reason = ProseField(
        rows=3, max_length=2_000, required=False, help_text="This goes in the letter."
    )


class PaperWithdrawalForm(OnPaper, WithdrawalForm):
    pass


class PerilForm(CaseForm):
    facts = ProseField(label="Facts that show imminent peril to life or property", rows=6)


class ReasonForm(CaseForm):
    reason = ProseField(rows=3, max_length=2_000, help_text="This goes in the letter.")


class FilingDateForm(ReasonForm):
    on = DateField(label="Date it truly arrived")

    field_order = ["on"]


class CarriedOutForm(CaseForm):
    how = ProseField(
        label="What was done", max_length=2_000, help_text="The parties can read this."
    )


class DecisionChoice(OneOf):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.case.number}: {obj.title}, {short_date(obj.decided_on)}"


class MatchForm(CaseForm):
    decision = DecisionChoice(
        label="Decision appealed",
        required=False,
        blank=True,
        empty_label="None: it is not recorded in the portal",
    )
    by_party = forms.BooleanField(label="The appellant is the party on that case", required=False)

    def __init__(self, *args: Any, words: str, **kwargs: Any) -> None:
        self.words = words
        super().__init__(*args, **kwargs)

    def prepare(self) -> None:
        found = [decision.pk for decision in finding.search(self.user, self.words)]
        self.fields["decision"].shown_as_required = True  # type: ignore[attr-defined]
        self.offer("decision", finding.appealable().filter(pk__in=found).select_related("case"))
