from typing import Any

from django import forms
from django.utils import timezone

from casework.fields import DateField
from casework.forms import PlainForm
from stormwater_portal.reporting.annual.worksheet import Worksheet
from stormwater_portal.reporting.spans import Span

MOST_YEARS = 25


class FilingForm(PlainForm):
    filed_on = DateField(label="Date filed")

    def __init__(self, worksheet: Worksheet, data: Any = None) -> None:
        super().__init__(data, initial={"filed_on": timezone.localdate()})
        for line in worksheet.lines:
            if line.records is None:
                self.fields[line.item.key] = forms.IntegerField(
                    label=f"{line.title}, as you filed it",
                    help_text=f"{line.part}. The portal cannot count this line.",
                    initial=line.as_filed,
                    required=False,
                    min_value=0,
                    max_value=1_000_000,
                    widget=forms.TextInput({"inputmode": "numeric", "class": "narrow"}),
                )


class SpanForm(PlainForm):
    first = DateField(label="From", help_text="")
    last = DateField(label="To", help_text="")

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if not (first and last):
            return
        if first > timezone.localdate():
            self.add_error("first", "The period has not begun. Check the year.")
        elif last < first:
            self.add_error("last", "The period cannot end before it begins.")
        elif self.span.last.year - first.year >= MOST_YEARS:
            self.add_error("first", f"A report covers at most {MOST_YEARS} calendar years.")

    @property
    def span(self) -> Span:
        """It stops at today, since nothing can be said to be held or overdue on a later day."""
        return Span(
            self.cleaned_data["first"], min(self.cleaned_data["last"], timezone.localdate())
        )
