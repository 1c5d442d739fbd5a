"""The rows that repeat inside a form: covers, flow segments and outlets."""

from decimal import Decimal
from typing import Any, ClassVar

from django import forms

from casework.fields import AreaField, NumberField, in_acres
from casework.forms import PlainForm
from permits.plans.drainage.edits import Row
from permits.plans.drainage.pasted import as_typed
from standards import reading
from standards.hydrology import model
from standards.hydrology.tables import COVERS
from standards.wording import SQUARE_FEET_PER_ACRE

LANDS = {
    "woodland": "Woodland",
    "grassland": "Grassland",
    "cropland": "Cropland",
    "existing_impervious": "Existing roofs and pavement",
    "off_site": "Off-site land",
}
KEEP_THEIR_NUMBER = ("existing_impervious", "off_site")
SEGMENTS = {
    "sheet": "Sheet flow",
    "shallow": "Shallow, unpaved",
    "paved": "Shallow, paved",
    "channel": "Channel or pipe",
}
OUTLETS = {"orifice": "Orifice", "weir": "Weir", "v_notch": "V-notch"}


def choice(label: str, options: dict[str, str], blank: str = "Choose") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", blank), *options.items()], required=False)


def number(label: str) -> NumberField:
    return NumberField(label=label, required=False)


def elevation(label: str, **kwargs: Any) -> NumberField:
    """A phone's decimal keypad has no minus sign."""
    widget = forms.TextInput({"class": "narrow"})
    return NumberField(label=label, required=False, widget=widget, **kwargs)


class SlopeField(NumberField):
    """Feet per foot, or a percentage with its sign. A bare 2 is nearly always meant as 2%."""

    def to_python(self, value: Any) -> Any:
        in_percent = isinstance(value, str) and value.strip().endswith("%")
        slope = super().to_python(value.strip().removesuffix("%") if in_percent else value)
        if slope is None or in_percent:
            return slope and slope / 100
        if slope >= 1:
            raise forms.ValidationError(
                f"Did you mean {slope}%? Add the sign, or enter {slope / 100}."
            )
        return slope


def plain(value: Decimal) -> float | int:
    return int(value) if value == int(value) else float(value)


class RowForm(PlainForm):
    """One row. Its fields are all optional, because a row that is left blank is ignored."""

    noun: ClassVar[str]
    # A field whose name is not the key that the plan gives it.
    field_of: ClassVar[dict[str, str]] = {}
    row: Row

    @classmethod
    def shown(cls, row: Row) -> dict[str, str]:
        """A saved row, as its fields show it."""
        values = {cls.field_of.get(key, key): value for key, value in row.items()}
        return {
            name: value if isinstance(value := values.get(name), str) else as_typed(value)
            for name in cls.base_fields
        }

    def read(self) -> tuple[type[reading.Part], Row]:
        raise NotImplementedError

    def clean(self) -> None:
        kind, self.row = self.read()
        if self.errors:
            return
        try:
            reading.validate(kind, self.row)
        except reading.InputError as error:
            for fault in str(error).splitlines():
                key, _, words = fault.partition(": ")
                name = self.field_of.get(key, key)
                self.add_error(*(name, words) if name in self.fields else (None, fault))

    def need(self, *names: str, message: str = "This field is required.") -> None:
        for name in names:
            if self.cleaned_data.get(name) in (None, "") and name not in self.errors:
                self.add_error(name, message)

    def only(self, *names: str) -> Row:
        """What these fields hold. The others do not apply to this kind of row."""
        for name in set(self.errors) - {"type", *names}:
            del self.errors[name]
        given = {name: self.cleaned_data.get(name) for name in names}
        return {
            name: plain(value) if isinstance(value, Decimal) else value
            for name, value in given.items()
            if value not in (None, "")
        }


class CoverRow(RowForm):
    noun = "cover"

    area_ac = AreaField(label="Area (acres)", required=False)
    soil = choice("Soil group", {soil: soil for soil in "ABCD"})
    cn = number("Curve number")

    @classmethod
    def shown(cls, row: Row) -> dict[str, str]:
        """An area that was given in square feet has no short decimal in acres."""
        shown = super().shown(row)
        area_sf = round(row["area_ac"] * SQUARE_FEET_PER_ACRE, 6)
        if len(shown["area_ac"]) > len("00000.0000") and area_sf == round(area_sf, 2):
            shown["area_ac"] = f"{as_typed(area_sf)} sq ft"
        return shown

    def cover_row(self, kind: str) -> tuple[type[reading.Part], Row]:
        self.need("area_ac")
        row = self.only("area_ac", kind, "soil", "cn")
        if "area_ac" in row:
            row["area_ac"] = float(in_acres(self.cleaned_data["area_ac"]))
        return model.Cover, row


class CoverAfter(CoverRow):
    cover = choice("Cover", {name: name for name in COVERS}, "Choose, or type a curve number")
    field_order = ["cover"]

    @classmethod
    def shown(cls, row: Row) -> dict[str, str]:
        """An uploaded cover may go by a name of the engineer's own, beside its number."""
        return super().shown(row if row.get("cover") in COVERS else row | {"cover": None})

    def read(self) -> tuple[type[reading.Part], Row]:
        if self.cleaned_data.get("cn") is None and "cn" not in self.errors:
            self.need("cover", message="Choose a cover, or type a curve number.")
            if self.cleaned_data.get("cover"):
                self.need("soil", message="Choose the soil group.")
        return self.cover_row("cover")


class CoverBefore(CoverRow):
    land = choice("Land", LANDS)
    field_order = ["land"]

    def read(self) -> tuple[type[reading.Part], Row]:
        self.need("land", message="Choose the kind of land.")
        if (land := self.cleaned_data.get("land")) in KEEP_THEIR_NUMBER:
            self.need("cn", message="Give the curve number for this kind of land.")
        elif land:
            self.need("soil", message="Choose the soil group.")
        return self.cover_row("land")


class SegmentRow(RowForm):
    noun = "segment"

    type = choice("Kind of flow", SEGMENTS)
    length_ft = number("Length (ft)")
    slope = SlopeField(label="Slope (ft/ft)", required=False)
    n = number("Manning's n")
    area_sf = number("Flow area (sq ft)")
    perimeter_ft = number("Wetted perimeter (ft)")

    @classmethod
    def shown(cls, row: Row) -> dict[str, str]:
        return super().shown(row | {"type": "paved"} if row.get("paved") else row)

    def read(self) -> tuple[Any, Row]:
        self.need("type", message="Choose the kind of flow.")
        kind = self.cleaned_data.get("type", "")
        parts: dict[str, Any] = {"sheet": model.SheetFlow, "channel": model.ChannelFlow}
        part = parts.get(kind, model.ShallowFlow)
        names = [name for name in part.model_fields if name in self.fields]
        self.need(*names)
        row = self.only(*names)
        return part, row | {"type": "shallow", "paved": True} if kind == "paved" else row


class OutletRow(RowForm):
    noun = "outlet"
    field_of = {"crest_ft": "invert_ft"}

    type = choice("Kind of outlet", OUTLETS)
    invert_ft = elevation("Invert or crest (ft)")
    diameter_in = number("Diameter (in)")
    length_ft = number("Length (ft)")
    angle_deg = number("Angle (degrees)")
    coefficient = number("Coefficient (optional)")

    def read(self) -> tuple[Any, Row]:
        self.need("type", message="Choose the kind of outlet.")
        if not (kind := self.cleaned_data.get("type")):
            return None, {}
        part, size = {
            "orifice": (model.Orifice, "diameter_in"),
            "weir": (model.Weir, "length_ft"),
            "v_notch": (model.VNotch, "angle_deg"),
        }[kind]
        self.need("invert_ft", size)
        row = self.only("type", "invert_ft", size, "coefficient")
        if kind == "weir":
            row["crest_ft"] = row.pop("invert_ft", None)
        return part, row
