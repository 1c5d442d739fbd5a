from typing import Any

from django import forms
from django.utils import timezone

from casework.cases import striking
from casework.cases.forms import SuccessorForm
from casework.cases.models import Case
from casework.documents.fields import PhotosField, UploadsField
from casework.fields import DateField, ProseField, YesNoField
from casework.forms import CaseForm, ReceivedOn
from casework.hearings.forms import TimeField
from idde.discharges.models import Discharge
from idde.facilities.forms.facility import ReasonForm, SiteForm
from idde.facilities.models import Facility
from idde.spills import following
from idde.spills.models import Notification
from idde.spills.opening import Word

THEY_READ = "The responsible person can read this, so do not name anyone who reported them."
Method = Notification.Method
UNTOLD = "untold"
SAME, OTHER, UNKNOWN = "same", "other", "unknown"


class ParticularsForm(SiteForm):
    hazardous = YesNoField(
        label="Is the material hazardous?",
        help_text="Answer yes if its amount, strength or nature may substantially endanger "
        "health, safety, property or the environment.",
    )
    material = forms.CharField(max_length=150)
    amount = forms.CharField(
        max_length=100, required=False, help_text="Such as “about 40 gallons.”"
    )
    description = ProseField(
        label="What happened, and where it went", rows=3, required=False, help_text=THEY_READ
    )
    learned_on = DateField(
        label="Date it was known",
        initial=timezone.localdate,
        help_text="When the person responsible first knew of it or suspected it. If you cannot "
        "tell, enter the day that it was found.",
    )
    learned_at = TimeField(label="Time it was known", required=False)
    establishment: forms.Field = forms.ModelChoiceField(
        None, label="Facility", required=False, empty_label="None on the list"
    )
    from_business = YesNoField(label="Did it come from a commercial or industrial establishment?")
    field_order = [
        *("hazardous", "material", "amount", "description", "learned_on", "learned_at"),
        *("establishment", "from_business"),
    ]

    def offer_facilities(self, also: int | None = None) -> None:
        seen = Case.objects.for_staff(self.user).filter(state=Facility.State.ACTIVE)
        listed = Facility.objects.filter(pk__in=seen) | Facility.objects.filter(pk=also)
        self.offer_if_any("establishment", listed.order_by("title"))


class SpillForm(SuccessorForm, ParticularsForm):
    """Its case is the facility or discharge from whose page it was opened, or None."""

    headings = {
        "hazardous": "The release",
        "from_business": "Where",
        "told": "Notice from the person responsible",
        "who": "The person responsible",
    }

    told = forms.ChoiceField(
        label="How did they tell this office?",
        choices=[
            *(choice for choice in Method.choices if choice[0] != Method.DISPATCH),
            (UNTOLD, "They have not told us"),
        ],
        widget=forms.RadioSelect,
    )
    told_on = DateField(label="Date they told us", required=False, initial=timezone.localdate)
    told_at = TimeField(label="Time they told us", required=False)
    told_by = forms.CharField(label="Who told us", max_length=150, required=False)
    dispatch_on = DateField(
        label="Date they called emergency dispatch",
        required=False,
        help_text="For a hazardous release. Leave it blank if they have not.",
    )
    dispatch_at = TimeField(label="Time they called dispatch", required=False)
    who = forms.ChoiceField(label="Who is responsible?", widget=forms.RadioSelect)
    uploads = PhotosField()
    field_order = [
        *("hazardous", "material", "amount", "description", "learned_on", "learned_at", "uploads"),
        *("from_business", "establishment", *SiteForm.base_fields),
        *("told", "told_on", "told_at", "told_by", "dispatch_on", "dispatch_at", "who"),
    ]

    def prepare(self) -> None:
        origin, people = self.case, [(OTHER, "The one named below"), (UNKNOWN, "Not yet known")]
        if isinstance(origin, Facility):
            del self.fields["establishment"]
            self.initial["from_business"] = "yes"
        else:
            self.offer_facilities()
        if origin and origin.has_addressee:
            people.insert(0, (SAME, origin.addressee.full_name))
            self.start_from(origin)
        elif "establishment" in self.fields:
            people.insert(0, (SAME, "The operator of the facility chosen above"))
        if isinstance(origin, Discharge):
            # Until a party is named, the address may be a reporter's words. The point is not.
            self.initial["place"] = origin.place
        self.offer("who", people)
        for name in ("name", "address"):
            self.fields[name].shown_as_required = True  # type: ignore[attr-defined]
            self.fields[name].required = self.data.get("who") == OTHER
        self.fields["told_on"].shown_as_required = True  # type: ignore[attr-defined]
        self.fields["told_on"].required = self.data.get("told", UNTOLD) != UNTOLD

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("dispatch_at") and not self.data.get("dispatch_on"):
            self.add_error("dispatch_on", "Enter the date of the call as well as its time.")
        if given.get("who") == SAME and not self.known_party():
            self.add_error("establishment", "Choose the facility whose operator is responsible.")
        if given.get("who") in (SAME, UNKNOWN) and given.get("name"):
            self.add_error("who", "Choose “The one named below,” or clear the name.")

    def known_party(self) -> Case | None:
        if self.case and self.case.has_addressee:
            return self.case
        return self.cleaned_data.get("establishment")

    def arguments(self) -> dict[str, Any]:
        answers = self.gather()
        told = Word(*(answers.pop(f"told{part}") for part in ("", "_on", "_at", "_by")))
        call = Word(Method.DISPATCH, answers.pop("dispatch_on"), answers.pop("dispatch_at"))
        answers["words"] = [word for word in (call, told) if word.on and word.method != UNTOLD]
        who = answers.pop("who")
        if who != OTHER:
            del answers["successor"]
        return answers | {"same_party_as": self.known_party() if who == SAME else None}


class CorrectionForm(ReasonForm, ParticularsForm):
    def prepare(self) -> None:
        spill = self.case
        self.offer_facilities(spill.establishment_id)
        self.start_from(spill)
        for name in ("material", "amount", "description", "learned_on", "learned_at"):
            self.initial[name] = getattr(spill, name)
        for name in ("hazardous", "from_business"):
            self.initial[name] = "yes" if getattr(spill, name) else "no"
        self.initial["establishment"] = spill.establishment_id


class NamingForm(SuccessorForm, CaseForm):
    def arguments(self) -> dict[str, Any]:
        return self.gather()


class NoticeForm(CaseForm):
    method = forms.ChoiceField(
        label="How it was given", choices=Method.choices, widget=forms.RadioSelect
    )
    on = DateField(label="Date", initial=timezone.localdate)
    at = TimeField(label="Time", required=False)
    by = forms.CharField(label="Who gave it", max_length=150, required=False)

    def arguments(self) -> dict[str, Any]:
        return {"word": Word(**self.cleaned_data)}


class ConfirmationForm(ReceivedOn, CaseForm):
    mailed_on = DateField(label="Date it was mailed", help_text="Go by the postmark.")
    uploads = UploadsField(label="Copy of the letter and its envelope", required=False)
    field_order = ["mailed_on"]


class ResponseForm(CaseForm):
    contained_on = DateField(label="Date it was contained", required=False)
    cleaned_on = DateField(label="Date the cleanup was finished", required=False)
    response = ProseField(label="What was done, and by whom", help_text=THEY_READ)
    uploads = PhotosField()

    def prepare(self) -> None:
        for name in ("contained_on", "cleaned_on", "response"):
            self.initial[name] = getattr(self.case, name)


class RecordCheckForm(CaseForm):
    seen = YesNoField(label="Did you see it?", no="No, they could not produce it")
    on = DateField(label="Date you asked for it", initial=timezone.localdate)
    remarks = ProseField(rows=2, required=False, help_text=THEY_READ)


class LetterForm(CaseForm):
    remarks = ProseField(label="Anything to add", rows=3, required=False)


class ClosingForm(CaseForm):
    reason = forms.CharField(
        max_length=300, required=False, help_text="Needed only to mark it void."
    )
    in_error = forms.BooleanField(
        label="It was recorded in error, or twice: mark it void", required=False
    )

    def prepare(self) -> None:
        if not self.case.cleaned_on:
            self.fields["reason"].shown_as_required = True  # type: ignore[attr-defined]
            self.fields["reason"].help_text = "No cleanup is recorded, so say why."


class StrikeForm(striking.StrikeForm):
    entries = staticmethod(following.entries)
