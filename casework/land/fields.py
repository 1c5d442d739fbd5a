"""Fields for parcel numbers.

A form only reads. A number that is new to the portal cleans to an unsaved `Parcel`, and the act
passes what it was given through `on_record`, so a form that fails leaves no rows behind.
"""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from casework.fields import ProseField
from casework.parcels import numbers
from casework.parcels.models import Parcel
from casework.refusals import Refused
from casework.town.law import current_law
from standards.wording import short_date


def _retirements(typed: Iterable[str]) -> list[str]:
    return [
        f"Parcel {parcel} was retired on {short_date(parcel.retired_on)}. That land is now "
        f"{numbers.in_words(parcel.successors.in_force())}."
        for parcel in Parcel.objects.filter(number__in=list(typed))
        if parcel.retired_on
    ]


def refuse_retired(typed: Iterable[str]) -> None:
    """A validator for a list of numbers. It names the parcels that replaced a retired one."""
    if problems := _retirements(typed):
        raise ValidationError(problems)


def on_record(parcels: Iterable[Parcel], field: str | None = None) -> list[Parcel]:
    """For an act: these parcels, saved if they are new, and locked so that they stay live."""
    typed = [parcel.number for parcel in parcels]
    Parcel.objects.bulk_create((Parcel(number=number) for number in typed), ignore_conflicts=True)
    found = list(Parcel.objects.select_for_update().filter(number__in=typed))
    if problems := _retirements(typed):
        raise Refused(" ".join(problems), field)
    return found


def _read(text: str, *, known_only: bool) -> list[Parcel]:
    law = current_law()
    try:
        typed = numbers.read(text, law)
    except ValueError as error:
        raise ValidationError(str(error)) from error
    if text and not typed:
        raise ValidationError("Enter a parcel number.")
    refuse_retired(typed)
    known = Parcel.objects.in_bulk(typed, field_name="number")
    unknown = [number for number in typed if number not in known]
    if unknown and known_only:
        raise ValidationError(
            f"Not on record: {numbers.in_words(unknown)}. Check the number, or add it under "
            "Parcels first."
        )
    if odd := [number for number in unknown if not law.town.parcel_pattern.fullmatch(number)]:
        raise ValidationError(
            f"Check {numbers.in_words(odd)}: the {law.town.body}'s parcel numbers are "
            f"{law.town.parcel_shape}. If it is right, staff must add it under Parcels first."
        )
    return [known.get(number) or Parcel(number=number) for number in typed]


class ParcelsField(ProseField):
    """A list of numbers and ranges. Cleans to live parcels, in the order typed.

    A new number is taken if it has the Town's shape, unless `known_only` is set.
    """

    # `forms/fields.html` puts a picker under a field that has this.
    picks_parcels = "several"

    def __init__(self, *, known_only: bool = False, **kwargs: Any) -> None:
        self.known_only = known_only
        kwargs.setdefault("label", "Tax parcel numbers")
        kwargs.setdefault("rows", 3)
        kwargs.setdefault(
            "help_text",
            "Put a comma or a new line between numbers. For a range, put “to” between the first "
            "and the last.",
        )
        super().__init__(**kwargs)

    def clean(self, value: Any) -> list[Parcel]:
        return _read(super().clean(value), known_only=self.known_only)

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else ", ".join(numbers.runs(value))


class ParcelField(forms.CharField):
    """One number. Cleans to a live parcel, or to None if it is left blank."""

    picks_parcels = "one"

    def __init__(self, *, known_only: bool = False, **kwargs: Any) -> None:
        self.known_only = known_only
        kwargs.setdefault("label", "Tax parcel number")
        super().__init__(max_length=100, widget=forms.TextInput({"class": "narrow"}), **kwargs)

    def clean(self, value: Any) -> Parcel | None:
        parcels = _read(super().clean(value), known_only=self.known_only)
        if len(parcels) > 1:
            raise ValidationError("Enter only one parcel number.")
        return parcels[0] if parcels else None
