from dataclasses import fields
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from casework.documents.fields import PhotosField
from casework.fields import OneOf, PlaceField, ProseField, check_phone
from casework.forms import CaseForm, ReceivedOn
from casework.people.models import User
from idde.reports import nearby, reporting
from idde.reports.models import Report
from idde.reports.reporting import Account

MOST_PHOTOS = 10
ROUGH = reporting.ROUGH


class FewPhotosField(PhotosField):
    """Anyone may post to it, so it stores only so many."""

    def receive(
        self, name: str, data: QueryDict, files: list[UploadedFile], user: User | None
    ) -> None:
        room = max(0, MOST_PHOTOS - len(data.getlist(f"{name}_kept")))
        super().receive(name, data, files[:room], user)
        if files[room:]:
            self.refusals.append(
                f"A report takes {MOST_PHOTOS} photos, so the rest were left out. "
                "Send it again to go on with these."
            )


class AccountForm(CaseForm):
    address = forms.CharField(
        label="Address or landmark",
        max_length=200,
        required=False,
        help_text="For example, the ditch across from 12 Mill Road.",
    )
    place = PlaceField(
        label="Point on the map",
        required=False,
        help_text="Or type its latitude and longitude: 43.7812, -87.7705.",
    )
    sight = forms.ChoiceField(
        label="Choose the closest match",
        choices=[*Report.Sight.choices, ("", "Something else, or not sure")],
        widget=forms.RadioSelect,
        required=False,
    )
    narrative = ProseField(
        label="Describe it",
        rows=3,
        required=False,
        help_text="When it was, its color and smell, and where it seems to come from.",
    )
    ongoing = forms.BooleanField(label="It is happening now", required=False)
    photos = FewPhotosField(help_text="The place, time and device are removed from each photo.")
    email = forms.EmailField(label="E-mail", max_length=254, required=False)
    name = forms.CharField(max_length=150, required=False)
    phone = forms.CharField(
        label="Telephone",
        max_length=40,
        required=False,
        validators=[check_phone],
        widget=forms.TelInput,
    )

    # The headings say what is needed.
    all_optional = True
    headings = {
        "address": "Where is it? (an address or a point is enough)",
        "sight": "What was seen?",
        "email": "Who reported it? (optional)",
    }

    @property
    def account(self) -> Account:
        names = {field.name for field in fields(Account)} & self.cleaned_data.keys()
        return Account(**{name: self.cleaned_data[name] for name in names})

    def arguments(self) -> dict[str, Any]:
        rest = self.cleaned_data.keys() - vars(self.account).keys()
        return {"account": self.account} | {name: self.cleaned_data[name] for name in rest}


class NewReportForm(AccountForm):
    # The map sets this when the pin was put on a grid that shows no streets.
    place_is_rough = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        """Name every gap at once, but none that only a faulty answer has left."""
        is_rough = self.cleaned_data.pop("place_is_rough")
        has_photos = bool(self.cleaned_data.get("photos"))
        answers = {"address": {"address", "place"}, "narrative": {"sight", "narrative", "photos"}}
        for gap in self.account.gaps(has_photos=has_photos, place_is_rough=is_rough):
            if not answers[gap.field or ""] & self.errors.keys():
                self.refuse(gap)


class PublicForm(NewReportForm):
    headings = {
        "address": "Where is it? (an address or your location is enough)",
        "sight": "What did you see?",
        "email": "About you (optional)",
    }

    def prepare(self) -> None:
        self.fields["email"].help_text = "We will e-mail you a private link, and the outcome."
        self.fields["phone"].help_text = "In case staff cannot find the place."
        for name, kind in {"name": "name", "email": "email", "phone": "tel"}.items():
            self.fields[name].widget.attrs["autocomplete"] = kind


class TakenForm(NewReportForm, ReceivedOn):
    channel = forms.ChoiceField(
        label="How it came",
        choices=[choice for choice in Report.Channel.choices if choice[0] != Report.Channel.WEB],
        initial=Report.Channel.PHONE,
    )

    field_order = ["channel", "received_on"]

    def prepare(self) -> None:
        self.fields["email"].help_text = "They are sent a private link, and the outcome."
        if self.case:
            self.initial = {"address": self.case.address, "place": self.case.place}


class CorrectionForm(AccountForm, ReceivedOn):
    reason = forms.CharField(
        label="Why the date is changed, if it is",
        max_length=300,
        required=False,
        help_text="Only staff see this.",
    )

    field_order = ["received_on", "reason"]

    def __init__(self, *args: Any, report: Report, **kwargs: Any) -> None:
        self.report = report
        super().__init__(*args, **kwargs)

    def prepare(self) -> None:
        self.initial = {n: getattr(self.report, n) for n in reporting.correctable(self.report)}
        if self.report.channel != Report.Channel.WEB:
            self.initial |= {"received_on": self.report.received_on, "reason": ""}
        self.fields = {name: field for name, field in self.fields.items() if name in self.initial}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"report": self.report}


class OtherCase(OneOf):
    widget = forms.Select

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.number}: {nearby.where(obj) or obj.title} ({obj.state_label.lower()})"


class MergeForm(CaseForm):
    into = OtherCase(
        label="Case to keep",
        empty_label="Choose one",
        help_text="The list has the open cases, and those that were closed recently.",
    )

    def prepare(self) -> None:
        self.offer("into", nearby.contemporaries(self.case, self.user))
