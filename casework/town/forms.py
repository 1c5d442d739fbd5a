from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.core import signing
from django.utils import timezone

from casework.fields import DateField, MoneyField, MonthsField, NumberField, ProseField, check_phone
from casework.forms import PlainForm
from casework.refusals import Refused
from casework.town import calendar_edits, fees, logo
from casework.town.law import current_law
from casework.town.models import Town
from standards.calendar import WEEKDAYS, Unit
from standards.profile import Rainfall, Rate
from standards.site import Activity


class SettingsForm(PlainForm):
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments of the action."""
        return self.cleaned_data


class LetterheadForm(SettingsForm):
    department = forms.CharField(label="Department", max_length=150)
    address = ProseField(label="Office address", rows=3, max_length=400)
    phone = forms.CharField(
        label="Telephone",
        required=False,
        max_length=40,
        validators=[check_phone],
        widget=forms.TextInput({"type": "tel", "class": "narrow"}),
    )
    email = forms.EmailField(
        label="E-mail",
        required=False,
        max_length=254,
        help_text="Replies to the portal's e-mails go here.",
    )
    logo = forms.FileField(
        label="Logo or seal",
        required=False,
        help_text=f"A PNG, JPEG, GIF or WebP picture of at most {logo.MOST_MB} MB.",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp"}),
    )
    remove_logo = forms.BooleanField(label="Remove the current logo", required=False)

    # A logo that came with a form that had an error rides back in it, signed.
    signer = signing.Signer(salt="letterhead logo")
    new_logo = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.initial.get("logo"):
            del self.fields["remove_logo"]
        self.initial.pop("logo", None)

    def clean_logo(self) -> str:
        with suppress(signing.BadSignature):
            self.new_logo = self.signer.unsign(self.data.get("logo_kept", ""))
        if file := self.cleaned_data["logo"]:
            try:
                self.new_logo = logo.as_data_uri(file)
            except Refused as refusal:
                self.refuse(refusal)
        return self.new_logo

    @property
    def logo_kept(self) -> str:
        return self.signer.sign(self.new_logo)

    def arguments(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        otherwise = "" if typed.pop("remove_logo", False) else None
        return typed | {"logo": self.new_logo or otherwise}


class PaymentForm(SettingsForm):
    payment_instructions = ProseField(
        label="Instructions",
        max_length=2_000,
        help_text="To whom a check is made out, and where to mail or bring it.",
    )
    payment_url = forms.URLField(
        label="Link for paying online",
        required=False,
        max_length=500,
        assume_scheme="https",
        help_text="The address of your own payment service, starting with https://.",
    )


class AppealsForm(SettingsForm):
    appeal_count = forms.IntegerField(
        label="How many", widget=forms.TextInput({"inputmode": "numeric", "class": "narrow"})
    )
    appeal_unit = forms.TypedChoiceField(
        label="Counted in",
        choices=[
            (Unit.DAYS.value, "Calendar days"),
            (Unit.BUSINESS_DAYS.value, "Business days"),
            (Unit.WEEKS.value, "Weeks"),
        ],
        coerce=Unit,
        widget=forms.RadioSelect,
    )


class IntervalsForm(SettingsForm):
    owner_inspection_months = MonthsField(label="The responsible party inspects and reports")
    town_inspection_months = MonthsField(label="Staff inspect")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, months in Town.get().inspection_months.items():
            self.initial[name] = months
            self.fields[name].include(months)  # type: ignore[attr-defined]


def depth_fields(rainfall: Rainfall) -> dict[str, forms.Field]:
    return {
        f"depth_{storm.years}": NumberField(
            label=f"{storm.years}-year, 24-hour depth, inches", min_value=0, max_value=30
        )
        for storm in rainfall.storms
    }


class RainfallForm(SettingsForm):
    distribution = forms.ChoiceField(
        choices=[("MSE3", "MSE3"), ("MSE4", "MSE4")], widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.depths, storms = depth_fields(current_law().rainfall), Town.get().storms
        self.fields.update(self.depths)
        self.initial = dict(zip(self.depths, storms["rain_in"], strict=False))
        self.initial["distribution"] = storms["distribution"]

    def arguments(self) -> dict[str, Any]:
        depths_in = [self.cleaned_data[name] for name in self.depths]
        return {"distribution": self.cleaned_data["distribution"], "depths_in": depths_in}


class WetlandNoticeForm(SettingsForm):
    wetland_notice = ProseField(label="Words of the notice", rows=10)


class FeeScheduleForm(SettingsForm):
    effective_on = DateField(
        label="First day", help_text="Today or later. A filing pays the fees of the day it arrives."
    )
    resolution = forms.CharField(
        label="Resolution",
        max_length=150,
        help_text="The one that set these fees. For example, Resolution 2027-04.",
    )

    def __init__(self, *args: Any, rates: Mapping[Activity, Rate], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.activities = fees.chargeable()
        for activity, rate in rates.items():
            self.fields[f"{activity}-base"] = MoneyField(label="Base fee", initial=rate.base)
            self.fields[f"{activity}-per_disturbed_acre"] = MoneyField(
                label="Per disturbed acre", required=False, initial=rate.per_disturbed_acre or None
            )
            self.fields[f"{activity}-per_impervious_sf"] = MoneyField(
                label="Per impervious sq ft",
                required=False,
                initial=rate.per_impervious_sf or None,
                decimal_places=4,
                max_value=9_999,
            )
            self.fields[f"{activity}-per_redeveloped_sf"] = MoneyField(
                label="Per impervious sq ft, if redeveloped",
                required=False,
                initial=rate.per_redeveloped_sf,
                decimal_places=4,
                max_value=9_999,
            )
            for part in Rate.model_fields:  # The page says once that all are in dollars.
                self.fields[f"{activity}-{part}"].help_text = ""

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (title, [self[f"{activity}-{part}"] for part in Rate.model_fields])
            for activity, title in self.activities.items()
        ]

    def label_in_summary(self, name: str) -> str:
        activity, _, _ = name.rpartition("-")
        label = str(self[name].label)
        return f"{self.activities[Activity(activity)]}, {label.lower()}" if activity else label

    def arguments(self) -> dict[str, Any]:
        typed = self.cleaned_data
        rates = {
            activity: Rate(
                **{
                    part: amount
                    for part in Rate.model_fields
                    if (amount := typed[f"{activity}-{part}"]) is not None
                }
            )
            for activity in self.activities
        }
        return {name: typed[name] for name in ("effective_on", "resolution")} | {"rates": rates}


def _holiday_choices() -> list[tuple[str, str]]:
    return [(key, holiday.name) for key, holiday in current_law().calendar.holidays.items()]


class OfficeDaysForm(PlainForm):
    effective_on = DateField(
        label="First day of the change",
        help_text="Today or later. Earlier days stay as they were counted.",
    )
    weekdays = forms.TypedMultipleChoiceField(
        label="Days the office is open",
        choices=list(enumerate(WEEKDAYS)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    holidays = forms.MultipleChoiceField(
        label="Yearly holidays that close it",
        choices=_holiday_choices,
        required=False,
        help_text="One on a Saturday closes the Friday before; one on a Sunday, the Monday after.",
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        today = timezone.localdate()
        rules = calendar_edits.office_days_on(today).rules
        names = {holiday.name for holiday in rules.holidays}
        self.initial = {
            "effective_on": today,
            "weekdays": sorted(rules.weekdays),
            "holidays": [key for key, name in _holiday_choices() if name in names],
        }


class ClosureForm(PlainForm):
    day = DateField(label="Date")
    name = forms.CharField(
        label="Reason", max_length=100, help_text="Applicants see it. For example, Staff training."
    )
    planned = forms.TypedChoiceField(
        label="Kind of closing",
        choices=[
            ("yes", "Planned ahead: it is not a business day"),
            ("no", "Snow day or other emergency: it still counts as a business day"),
        ],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
    )


class DayForm(PlainForm):
    day = DateField(label="Date")
