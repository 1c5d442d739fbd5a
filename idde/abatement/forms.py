from django import forms
from django.utils import timezone

from casework.documents.fields import PhotosField, UploadsField
from casework.fields import DateField, OneOf, ProseField
from casework.forms import CaseForm
from idde.abatement import entering
from idde.abatement.models import Abatement
from idde.discharges.forms.whereabouts import THEY_READ


class EntryForm(CaseForm):
    entered_on = DateField(label="Date of entry", initial=timezone.localdate)
    access = forms.ChoiceField(label="How entry was made", widget=forms.RadioSelect)
    particulars = ProseField(
        label="Details of the entry",
        rows=2,
        max_length=2_000,
        help_text="Who consented and how, the warrant's court and number, or what the danger was.",
    )
    uploads = UploadsField(label="Signed consent or warrant", required=False)

    def offer_access(self, ground: str) -> None:
        self.offer("access", [(way, way.label) for way in entering.ways_in(ground)])

    def prepare(self) -> None:
        under_way = self.case.abatements.under_way().first()
        self.offer_access(under_way.ground if under_way else Abatement.Ground.NOTICE)


class AbatementForm(EntryForm):
    description = ProseField(label="The work", rows=3, max_length=5_000, help_text=THEY_READ)
    finished_on = DateField(
        label="Date finished", required=False, help_text="Leave this blank if the work goes on."
    )
    field_order = ["description"]


class SummaryForm(AbatementForm):
    ground = forms.TypedChoiceField(
        label="Authority", coerce=Abatement.Ground, widget=forms.RadioSelect
    )
    site = forms.CharField(
        label="Where the site is",
        max_length=200,
        help_text="In your own words. It becomes the case's address, and goes in the letter.",
    )
    reasons = ProseField(label="Why it cannot wait", help_text=THEY_READ)
    field_order = ["ground", "site", "reasons", "description"]

    def prepare(self) -> None:
        grounds = entering.summary_grounds(self.case).items()
        self.offer("ground", [(g, f"{g.label} ({section})") for g, section in grounds])
        self.offer_access(Abatement.Ground.NUISANCE)
        if self.case.has_addressee:
            del self.fields["site"]


class RefusalForm(CaseForm):
    refused_on = DateField(label="Date", initial=timezone.localdate)
    particulars = ProseField(
        label="Who refused, and what was said", rows=3, max_length=2_000, help_text=THEY_READ
    )


class FinishForm(CaseForm):
    finished_on = DateField(label="Last day of the work", initial=timezone.localdate)
    description = ProseField(label="What was done", rows=3, max_length=5_000, help_text=THEY_READ)
    uploads = PhotosField()

    def prepare(self) -> None:
        if under_way := self.case.abatements.under_way().first():
            self.initial["description"] = under_way.description


class CorrectionForm(CaseForm):
    reason = forms.CharField(max_length=300, help_text=THEY_READ)


class WhichAbatementForm(CorrectionForm):
    abatement = OneOf(label="Which abatement")
    field_order = ["abatement"]

    def prepare(self) -> None:
        self.offer("abatement", self.case.abatements.standing())


class DatesForm(WhichAbatementForm):
    entered_on = DateField(label="Date of first entry")
    finished_on = DateField(
        label="Date finished", required=False, help_text="Clear this if the work goes on."
    )
    field_order = ["abatement", "entered_on", "finished_on"]

    def prepare(self) -> None:
        super().prepare()
        if last := self.case.abatements.standing().last():
            dates = {"entered_on": last.entered_on, "finished_on": last.finished_on}
            self.initial.update(dates, abatement=last.pk)


class WhichEntryForm(CorrectionForm):
    entry = OneOf(label="Which entry or refusal")
    field_order = ["entry"]

    def prepare(self) -> None:
        self.offer("entry", self.case.entries.correctable())
