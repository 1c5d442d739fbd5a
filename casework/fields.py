"""Form fields that understand what people really type."""

import re
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from standards.places import Place
from standards.wording import SQUARE_FEET_PER_ACRE, acres, every

# Commas must fall where thousands do: "1,20" is a slip or a European decimal, and we do not guess.
NUMBER = re.compile(r"-?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)", re.ASCII)
AREA = re.compile(
    r"(?P<number>.*?)\s*(?:(?P<feet>sf|s\.f|(?:sq\.?|square)\s*(?:ft|feet|foot)|ft2|ft²)"
    r"|ac|acres?)?\.?",
    re.IGNORECASE,
)
PLAUSIBLE_YEARS = range(1900, 2200)


class DateField(forms.DateField):
    """Month first, as in 3/5/27, 03-05-2027 or March 5th, 2027; and ISO dates."""

    input_formats = [
        *("%m/%d/%Y", "%m/%d/%y", "%Y/%m/%d"),
        *(f"{day}{month} %d %Y" for day in ("", "%A ", "%a ") for month in ("%B", "%b")),
        *("%d %B %Y", "%d %b %Y", "%d/%b/%Y", "%d/%b/%y"),
    ]
    default_error_messages = {"invalid": "Enter a real date as month, day and year, like 3/5/2027."}

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "" if kwargs.get("initial") else "Month/day/year.")
        widget = forms.DateInput({"class": "narrow", "autocomplete": "off"}, "%m/%d/%Y")
        super().__init__(widget=widget, **kwargs)

    def to_python(self, value: Any) -> date | None:
        if isinstance(value, str):
            value = re.sub(r"(?<=\d)(st|nd|rd|th)\b|(?<=\bsep)t\b", "", value.lower())
            value = re.sub(r"-|(?<=\d)\.(?=\d)", "/", value)
            value = " ".join(re.sub(r"[,.]", " ", value).split())
        day = super().to_python(value)
        if day and day.year not in PLAUSIBLE_YEARS:
            raise ValidationError(f"The year {day.year:04d} cannot be right. Check the year.")
        return day


class NumberField(forms.DecimalField):
    default_error_messages = {"invalid": "Enter a number, like 1,200 or 2.5."}

    def __init__(self, *, unit: str = "", **kwargs: Any) -> None:
        self.unit = unit
        kwargs.setdefault("widget", forms.TextInput({"inputmode": "decimal", "class": "narrow"}))
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str) and (value := value.strip()):
            value = value.removesuffix(self.unit).rstrip()
            if len(value) > 30 or not NUMBER.fullmatch(value):
                raise ValidationError(self.error_messages["invalid"], code="invalid")
            value = value.replace(",", "")
        return super().to_python(value)


class MoneyField(NumberField):
    default_error_messages = {
        "invalid": "Enter an amount in dollars, like $1,200.00.",
        "max_decimal_places": "An amount has at most %(max)s digits after the decimal point.",
        "min_value": "Enter at least $%(limit_value)s.",
        "max_value": "That amount is too large. Check it.",
    }

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "In dollars.")
        defaults: dict[str, Any] = {"decimal_places": 2, "min_value": 0, "max_value": 999_999_999}
        super().__init__(**defaults | kwargs)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = re.sub(r"^\s*(-?)\$\s*(?=\S)", r"\1", value)
        return super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        return f"${value:,}" if isinstance(value, Decimal) else value


class AreaField(NumberField):
    """Acres, unless square feet are named. Cleans to square feet, in which both are exact."""

    default_error_messages = {
        "invalid": "Enter acres, like 2.5, or square feet with the unit, like 12,000 sq ft.",
        "min_value": "An area cannot be negative.",
        "max_value": "That is more than 10,000 acres. If you meant square feet, add “sq ft.”",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            min_value=0,
            max_value=10_000 * SQUARE_FEET_PER_ACRE,
            widget=forms.TextInput({"class": "narrow"}),
            **kwargs,
        )

    def to_python(self, value: Any) -> Any:
        if not isinstance(value, str) or not value.strip():
            return super().to_python(value)
        typed = AREA.fullmatch(" ".join(value.split())[:60])
        area = super().to_python(typed["number"]) if typed else None
        if typed is None or area is None:
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        area_sf = area if typed["feet"] else area * SQUARE_FEET_PER_ACRE
        return Decimal(f"{area_sf:.4f}")

    def prepare_value(self, value: Any) -> Any:
        return acres(in_acres(value)) if isinstance(value, Decimal) else value


def in_acres(area_sf: Decimal) -> Fraction:
    return Fraction(area_sf) / SQUARE_FEET_PER_ACRE


class ProseField(forms.CharField):
    """Several lines of text."""

    def __init__(self, *, rows: int = 4, **kwargs: Any) -> None:
        kwargs.setdefault("max_length", 20_000)
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ParagraphsField(ProseField):
    """Cleans to a list. Blank lines part the entries, and any numbering is left to the letter."""

    def clean(self, value: Any) -> list[str]:
        entries = re.split(r"\n\s*\n|\n(?=\s*\d{1,2}[.)]\s)", super().clean(value))
        return [
            re.sub(r"^\d{1,2}[.)]\s+", "", text) for entry in entries if (text := entry.strip())
        ]


class LinesField(ProseField):
    """Cleans to a list, with an entry for each line that is not blank."""

    def clean(self, value: Any) -> list[str]:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        return list(dict.fromkeys(filter(None, lines)))


class OneOf(forms.ModelChoiceField):
    """One of a case's own rows, which the form supplies through `offer`."""

    widget: Any = forms.RadioSelect

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(None, **kwargs)


class AnyOf(forms.ModelMultipleChoiceField):
    """Any number of them."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(None, **kwargs)


class YesNoField(forms.TypedChoiceField):
    """A choice between two outcomes, neither of which is assumed."""

    def __init__(self, *, yes: str = "Yes", no: str = "No", **kwargs: Any) -> None:
        choices = [("yes", yes), ("no", no)]
        super().__init__(choices=choices, coerce="yes".__eq__, widget=forms.RadioSelect, **kwargs)


class ByMailField(forms.TypedChoiceField):
    """Consent to electronic notices. True for someone who wants paper."""

    def __init__(self) -> None:
        super().__init__(
            label="How should official letters reach you?",
            choices=[
                ("portal", "I agree to get them through this portal and by e-mail"),
                ("mail", "Send them by U.S. mail. Copies will still be in the portal"),
            ],
            coerce="mail".__eq__,
            widget=forms.RadioSelect,
        )


def check_phone(value: str) -> None:
    if sum(character.isdigit() for character in value) < 10:
        raise ValidationError("Enter the whole number with its area code, like 608-555-0100.")


class MonthsField(forms.TypedChoiceField):
    """How often something is done."""

    USUAL = (1, 3, 6, 12, 24, 36, 48, 60, 120, 180, 240)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)
        self.include()

    def include(self, *months: int | None) -> None:
        """Offer the usual intervals, and any other that is already in force."""
        offered = sorted({*self.USUAL, *filter(None, months)})
        self.choices = [("", "Choose one"), *((n, every(n).capitalize()) for n in offered)]


class PlaceField(forms.CharField):
    """A latitude and longitude, as a map or a phone gives them. Cleans to a `Place` or None."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", "Latitude and longitude")
        kwargs.setdefault("help_text", "As a map gives them, like 43.7812, -87.7705.")
        super().__init__(max_length=100, widget=forms.TextInput({"data-place": ""}), **kwargs)

    def clean(self, value: Any) -> Place | None:
        typed = super().clean(value)
        try:
            return Place.read(typed) if typed else None
        except ValueError as error:
            raise ValidationError(str(error)) from error
