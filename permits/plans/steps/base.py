"""What the engineering forms share: fields named as the plan's keys, and the way to its JSON."""

from decimal import Decimal
from typing import Any, ClassVar

from django import forms

from casework.fields import NumberField, ProseField
from casework.forms import PlainForm
from permits.plans import entry
from standards.profile import Profile


def figure(label: str, **kwargs: Any) -> NumberField:
    defaults: dict[str, Any] = {"min_value": 0, "max_digits": 17, "required": False}
    return NumberField(label=label, **defaults | kwargs)


def percent(label: str, **kwargs: Any) -> NumberField:
    return figure(f"{label}, %", **{"max_value": 100, "unit": "%"} | kwargs)


def flag(label: str, **kwargs: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **kwargs)


def explanation() -> ProseField:
    return ProseField(
        label="If this cannot be met, why is this the most that is practicable?",
        required=False,
        rows=3,
        help_text="Be specific to the site. Staff decide whether to accept it.",
    )


class YesOrNo(forms.TypedChoiceField):
    """Unlike a checkbox, it can be left unanswered."""

    def __init__(self, label: str) -> None:
        choices = [("True", "Yes"), ("False", "No"), ("", "Not answered yet")]
        super().__init__(
            label=label,
            choices=choices,
            coerce=lambda answer: answer == "True",
            empty_value=None,
            required=False,
            widget=forms.RadioSelect,
        )


class PlanForm(PlainForm):
    path: ClassVar[tuple[str, ...]]

    def __init__(self, data: Any = None, *, saved: dict[str, Any]) -> None:
        shown = {
            k: int(v) if isinstance(v, float) and v.is_integer() else v for k, v in saved.items()
        }
        super().__init__(data, initial=shown)

    def answers(self) -> dict[str, Any]:
        """As JSON values. None stands for a blank, or a box left unchecked."""
        answers = {}
        for name, value in self.cleaned_data.items():
            unchecked = value is False and not isinstance(self.fields[name], YesOrNo)
            value = float(value) if isinstance(value, Decimal) else value
            answers[name] = None if unchecked or value in ("", []) else value
        return answers


class RowForm(PlanForm):
    """One entry of a list in the plan."""

    heading: ClassVar[str]
    noun: ClassVar[str]

    def add_hints(self, law: Profile) -> None:
        """Those that quote the law's figures."""

    def row(self) -> dict[str, Any]:
        return {name: value for name, value in self.answers().items() if value is not None}

    @classmethod
    def describe(cls, row: dict[str, Any]) -> str:
        field: Any = cls.base_fields.get("kind") or cls.base_fields.get("source_area")
        kind = dict(field.choices)[row.get("kind") or row["source_area"]] if field else ""
        return ": ".join(filter(None, [row.get("name"), kind]))


class PartForm(PlanForm):
    """One step: a part of the plan, the lists under it, and the findings that it bears on."""

    heading: ClassVar[str]
    standards: ClassVar[tuple[str, ...]]
    all_optional = True
    lists: ClassVar[tuple[type[RowForm], ...]] = ()

    @classmethod
    def read(cls, plan: dict[str, Any]) -> dict[str, Any]:
        return entry.find(plan, cls.path) or {}

    def write(self, plan: dict[str, Any]) -> None:
        """Saving the step says something even when every box is blank, so the part stays."""
        entry.put(plan, self.path, entry.find(plan, self.path) or {})
        for name, value in self.answers().items():
            entry.put(plan, (*self.path, name), value)


def say_none(plan: dict[str, Any], path: entry.Path, checked: bool) -> None:
    """An empty list says that there are none, and an absent one says nothing."""
    if not entry.find(plan, path):
        entry.put(plan, path, [] if checked else None)
