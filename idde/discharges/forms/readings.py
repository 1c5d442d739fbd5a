"""A field for a test's result, in a sample or in the screening of an outfall."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from casework.fields import NumberField
from standards.profile.discharge import Reading
from standards.screening import NOT_DETECTED, Measured
from standards.wording import number

NONE_FOUND = re.compile(r"n[./]? ?d\.?|(non-?|not |none )detect(ed)?", re.IGNORECASE)
HOW_TO_WRITE = "Enter it as the test gives it, like 2.5, <0.02, >24,196 or ND."


class ReadingField(NumberField):
    """Cleans to a `Measured` or None."""

    def __init__(self, reading: Reading, **kwargs: Any) -> None:
        self.reading = reading
        super().__init__(
            label=", ".join(filter(None, (reading.title, reading.unit))),
            required=False,
            min_value=0,
            max_value=reading.most,
            decimal_places=6,
            # A phone's pad of digits has no signs and no letters.
            widget=forms.TextInput({"class": "narrow", "spellcheck": "false"}),
            error_messages={
                "invalid": HOW_TO_WRITE,
                "max_value": f"That is more than {number(reading.most)}. Check the reading.",
            },
            **kwargs,
        )

    def clean(self, value: Any) -> Measured | None:
        typed = str(value or "").strip().casefold()
        if not typed:
            return None
        typed = typed.removesuffix(self.reading.unit.casefold()).rstrip()
        if NONE_FOUND.fullmatch(typed):
            if self.reading.under is not None:
                raise ValidationError("This always has a value. Leave it blank if not tested.")
            return Measured.read(NOT_DETECTED)
        qualifier = typed[0] if typed.startswith(("<", ">")) else ""
        figure = super().clean(typed.removeprefix(qualifier))
        if figure is None:
            raise ValidationError(HOW_TO_WRITE)
        return Measured(figure, qualifier)
