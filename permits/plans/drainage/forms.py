"""A discharge point, a catchment and a pond. Each form cleans to its row of the plan."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any, ClassVar

from django import forms

from casework.fields import NumberField, ProseField
from casework.forms import PlainForm
from permits.plans.drainage import edits, pasted, rows
from permits.plans.drainage.columns import RATING, STAGE_AREA, Layout
from permits.plans.drainage.edits import Row
from permits.plans.drainage.pasted import as_typed
from permits.plans.drainage.rows import RowForm, plain
from standards import reading
from standards.hydrology.model import Catchment, Orifice, Pond, VNotch, Weir
from standards.plan import DischargePoint
from standards.profile import Profile
from standards.wording import in_a_row

# A plan's faults name its JSON keys, which someone filling in these pages has never seen.
IN_WORDS = {
    "stage_area": "the stage-area table",
    "start_elev_ft": "the starting elevation",
    "of rating": "of the table",
    "a rating": "a stage-storage-discharge table",
    "rating": "table",
    "v_notch": "V-notch",
}


def in_words(fault: str) -> str:
    for key, words in IN_WORDS.items():
        fault = fault.replace(key, words)
    return fault[:1].upper() + fault[1:]


class PartForm(PlainForm):
    part: ClassVar[type[reading.Part]]
    initial: dict[str, Any]

    name = forms.CharField(label="Name", max_length=100)

    def __init__(self, data: Any, *, saved: Row | None) -> None:
        super().__init__(None if data is None else data.copy())
        self.saved = saved or {}
        self.initial = {"name": self.saved.get("name")}
        self.row: Row = {}

    def read(self) -> Row:
        raise NotImplementedError

    def clean(self) -> None:
        given = {"name": self.cleaned_data.get("name")} | self.read()
        if self.errors:
            return
        self.row = {key: value for key, value in given.items() if value not in (None, "", [])}
        try:
            part = reading.validate(self.part, self.row)
        except reading.InputError as error:
            for fault in str(error).splitlines():
                key, _, words = fault.partition(": ")
                self.add_error(*(key, words) if key in self.fields else (None, in_words(fault)))
            return
        own = {key: value for key, value in self.saved.items() if key not in edits.SIDES}
        if own and part == reading.validate(self.part, own):
            self.row = own  # Nothing was changed, so a reviewer is shown no change.

    def figure(self, name: str) -> float | None:
        value = self.cleaned_data.get(name)
        return None if value is None else plain(value)

    def set_aside(self, name: str) -> None:
        """A field for the method that was not chosen can hold anything."""
        self.errors.pop(name, None)


class PointForm(PartForm):
    part = DischargePoint

    direct_to = forms.ChoiceField(
        label="River that it reaches directly",
        required=False,
        help_text="Only if the runoff gets there without passing through any municipal conveyance.",
    )
    not_modeled = ProseField(
        label="What the portal cannot model here",
        required=False,
        rows=2,
        help_text="Such as reaches, tailwater or pumps. If there is any, give your own peaks and "
        "leave out the models. The finding will say that the peaks were not recomputed.",
    )
    mep_explanation = ProseField(
        label="Maximum extent practicable",
        required=False,
        rows=3,
        help_text="If the standard cannot be met here, say why, and why this design is the most "
        "that is practicable.",
    )
    WORDS = ("direct_to", "not_modeled", "mep_explanation")

    def __init__(self, data: Any, *, saved: Row | None, law: Profile) -> None:
        super().__init__(data, saved=saved)
        self.initial |= {name: self.saved.get(name) for name in self.WORDS}
        rivers = dict.fromkeys(
            filter(None, [*law.performance.peak.rivers, self.saved.get("direct_to")])
        )
        direct_to: Any = self.fields["direct_to"]
        direct_to.choices = [("", "None of these"), *((river, river) for river in rivers)]
        self.stated = {peak["years"]: peak for peak in self.saved.get("stated_peaks", [])}
        self.years = sorted({storm.years for storm in law.rainfall.storms} | set(self.stated))
        for years in self.years:
            for side, when in (("pre", "before"), ("post", "after")):
                self.fields[f"{side}_{years}"] = NumberField(
                    label=f"{years}-year peak {when} (cfs)",
                    required=False,
                    min_value=0,
                    max_value=1_000_000,
                    initial=as_typed(self.stated.get(years, {}).get(f"{side}_cfs")),
                )

    def storms(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"pre_{years}"], self[f"post_{years}"]) for years in self.years]

    def read(self) -> Row:
        peaks = []
        for years in self.years:
            pair = {side: self.figure(f"{side}_{years}") for side in edits.SIDES}
            lacking = [f"{side}_{years}" for side, cfs in pair.items() if cfs is None]
            if not lacking:
                peaks.append({"years": years, "pre_cfs": pair["pre"], "post_cfs": pair["post"]})
            elif len(lacking) == 1 and lacking[0] not in self.errors:
                self.add_error(lacking[0], "Give both of this storm's peaks, or neither.")
        if {peak["years"]: peak for peak in peaks} == self.stated:
            peaks = self.saved.get("stated_peaks", [])
        return {name: self.cleaned_data.get(name) for name in self.WORDS} | {"stated_peaks": peaks}


@dataclass
class Rows:
    """One list of rows in a form, and what each row's fields hold."""

    key: str
    form_class: type[RowForm]
    typed: list[dict[str, str]]
    form: forms.Form

    @property
    def noun(self) -> str:
        return self.form_class.noun

    def field_name(self, number: int, name: str) -> str:
        return f"{self.key}-{number}-{name}"

    def fields(self) -> list[list[tuple[str, forms.BoundField]]]:
        return [
            [(name, self.form[self.field_name(number, name)]) for name in self.names]
            for number in range(1, len(self.typed) + 1)
        ]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*(self.form_class.field_order or []), *self.typed[0]]))


class NodeForm(PartForm):
    """A catchment or a pond. The buttons named `more` and `drop` add and take out a row."""

    to = forms.ChoiceField(label="Drains to", required=False)

    def __init__(self, data: Any, *, saved: Row | None, side: str, ponds: list[Row]) -> None:
        super().__init__(data, saved=saved)
        self.side, self.posted = side, data
        self.lists: dict[str, Rows] = {}
        self.reshaped = data is not None and ("more" in data or "drop" in data)
        others = [(pond["name"],) * 2 for pond in ponds if pond["name"] != self.saved.get("name")]
        to: Any = self.fields["to"]
        to.choices = [("", "The discharge point"), *others]
        self.initial["to"] = self.saved.get("to")
        self.prepare()
        if self.reshaped:  # Shown again as it was typed, with nothing judged yet.
            self.is_bound, self.initial = False, data.dict()

    def prepare(self) -> None:
        raise NotImplementedError

    def add_rows(self, key: str, form_class: type[RowForm]) -> None:
        listed = self.lists[key] = Rows(key, form_class, [], self)
        blank = dict.fromkeys(form_class.base_fields, "")
        if self.posted is None:
            listed.typed = [form_class.shown(row) for row in self.saved.get(key, [])]
        else:
            listed.typed = self._posted_rows(listed)
        adding = self.reshaped and self.posted.get("more") == key
        if adding or not listed.typed:
            listed.typed.append(blank)
        for number, typed in enumerate(listed.typed, 1):
            for name, field in form_class.base_fields.items():
                # The row's own form judges it. This copy only shows it, and carries its errors.
                shown = forms.Field(
                    label=field.label, widget=deepcopy(field.widget), required=False
                )
                shown.initial = typed[name]
                self.fields[listed.field_name(number, name)] = shown
        if adding:
            first = listed.field_name(len(listed.typed), listed.names[0])
            self.fields[first].widget.attrs["autofocus"] = True

    def _posted_rows(self, listed: Rows) -> list[dict[str, str]]:
        names = list(listed.form_class.base_fields)
        posted = (
            {name: self.data.get(listed.field_name(number, name)) for name in names}
            for number in count(1)
        )
        present = takewhile(lambda row: any(value is not None for value in row.values()), posted)
        return [
            {name: (value or "").strip() for name, value in row.items()}
            for number, row in enumerate(present, 1)
            if self.data.get("drop") != f"{listed.key}-{number}"
        ]

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        """A row's number changes when one above it is taken out."""
        if field_name.partition("-")[0] in self.lists and "-" in field_name:
            return field.initial
        return super().get_initial_for_field(field, field_name)

    def label_in_summary(self, name: str) -> str:
        key, _, rest = name.partition("-")
        if not rest:
            return str(self[name].label)
        return f"{self.lists[key].noun.capitalize()} {rest.partition('-')[0]}, {self[name].label}"

    def read_rows(self, key: str) -> list[Row]:
        """A row that was not touched is kept as it is, even if no field here could say it."""
        listed, found = self.lists[key], []
        untouched = list(self.saved.get(key, []))
        for number, typed in enumerate(listed.typed, 1):
            if same := next((r for r in untouched if listed.form_class.shown(r) == typed), None):
                untouched.remove(same)
                found.append(same)
            elif any(typed.values()):
                form = listed.form_class(typed)
                for name, errors in form.errors.items():
                    shown = name if name in typed else listed.names[0]
                    self.add_error(listed.field_name(number, shown), list(map(str, errors)))
                found.append(form.row)
        if not found:
            self.add_error(
                listed.field_name(1, listed.names[0]), f"Give at least one {listed.noun}."
            )
        return found


class CatchmentForm(NodeForm):
    part = Catchment

    separate_covers = forms.BooleanField(
        label="Run each cover separately, instead of weighting their curve numbers", required=False
    )
    method = forms.ChoiceField(
        label="How do you give it?",
        choices=[("minutes", "In minutes"), ("segments", "From flow segments")],
        widget=forms.RadioSelect,
    )
    tc_min = rows.number("Time of concentration (minutes)")

    def prepare(self) -> None:
        self.initial |= {
            "separate_covers": self.saved.get("separate_covers"),
            "method": "segments" if self.saved.get("segments") else "minutes",
            "tc_min": as_typed(self.saved.get("tc_min")),
        }
        self.add_rows("covers", rows.CoverBefore if self.side == "pre" else rows.CoverAfter)
        self.add_rows("segments", rows.SegmentRow)

    def read(self) -> Row:
        row = {
            "covers": self.read_rows("covers"),
            "separate_covers": self.cleaned_data.get("separate_covers") or None,
            "to": self.cleaned_data.get("to"),
        }
        if self.cleaned_data.get("method") == "segments":
            self.set_aside("tc_min")
            return row | {"segments": self.read_rows("segments")}
        if self.figure("tc_min") is None and "tc_min" not in self.errors:
            self.add_error("tc_min", "Give the minutes, or choose flow segments.")
        return row | {"tc_min": self.figure("tc_min")}


class TableField(forms.CharField):
    """Kept as it was pasted, since a leading tab is an empty cell and a blank line is a row."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"rows": 8, "class": "pasted", "spellcheck": "false", "wrap": "off"}
        widget = forms.Textarea(attrs)
        super().__init__(required=False, strip=False, max_length=100_000, widget=widget, **kwargs)


class PondForm(NodeForm):
    part = Pond

    start_elev_ft = rows.elevation(
        "Starting elevation in feet",
        help_text="Left blank, the pond starts full to its lowest outlet.",
    )
    method = forms.ChoiceField(
        label="How do you describe it?",
        choices=[
            ("stage_area", "Areas at each elevation, and its outlets"),
            ("rating", "Storage and discharge at each elevation, as for a riser or infiltration"),
        ],
        widget=forms.RadioSelect,
    )
    stage_area = TableField(
        label="Stage-area table",
        help_text="Paste from a spreadsheet: elevation in feet, then area in square feet. With a "
        "header row, it may have other columns, or be in acres.",
    )
    rating = TableField(
        label="Stage-storage-discharge table",
        help_text="Paste from a spreadsheet: elevation in feet, storage in cubic feet, discharge "
        "in cfs and, if any, infiltration in cfs, which leaves the model. With a header row, it "
        "may have other columns, or be in acre-feet.",
    )

    def prepare(self) -> None:
        self.initial |= {
            "start_elev_ft": as_typed(self.saved.get("start_elev_ft")),
            "method": "rating" if self.saved.get("rating") else "stage_area",
            "stage_area": pasted.write(self.saved.get("stage_area", []), STAGE_AREA),
            "rating": pasted.write(self.saved.get("rating", []), RATING),
        }
        self.add_rows("outlets", rows.OutletRow)

    def usual_coefficients(self) -> str:
        kinds: dict[str, Any] = {"an orifice": Orifice, "a weir": Weir, "a V-notch": VNotch}
        return in_a_row(
            f"{kind.model_fields['coefficient'].default} for {name}" for name, kind in kinds.items()
        )

    def offer_inflows(self, nodes: list[Row]) -> None:
        """A catchment is entered before its pond, and would otherwise have to be opened again."""
        self.fields["inflows"] = forms.MultipleChoiceField(
            label="What drains to this pond?",
            choices=[(node["name"], node["name"]) for node in nodes],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            help_text="Anything left unchecked still drains straight to the discharge point.",
        )
        if self.reshaped:
            self.initial["inflows"] = self.posted.getlist("inflows")

    def read(self) -> Row:
        row = {"start_elev_ft": self.figure("start_elev_ft"), "to": self.cleaned_data.get("to")}
        if self.cleaned_data.get("method") == "rating":
            self.set_aside("stage_area")
            return row | {"rating": self._table("rating", RATING)}
        self.set_aside("rating")
        table = self._table("stage_area", STAGE_AREA)
        return row | {"stage_area": table, "outlets": self.read_rows("outlets")}

    def _table(self, name: str, layout: Layout) -> list[list[float]]:
        if name in self.errors:
            return []
        text = self.cleaned_data[name]
        if text.strip() and text.splitlines() == self.initial[name].splitlines():
            return self.saved[name]
        try:
            return pasted.read(text, layout)
        except reading.InputError as error:
            self.add_error(name, str(error))
            return []
