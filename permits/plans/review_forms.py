"""The forms of the Town's say on a plan."""

from typing import Any

from django import forms
from django.http import Http404

from casework.fields import NumberField, ParagraphsField, ProseField
from casework.forms import CaseForm
from casework.town.forms import depth_fields
from permits.applications import checklist
from permits.plans import judging
from standards.findings import Status
from standards.plan import OlderStandard, Stricter


class JudgmentForm(CaseForm):
    status = forms.TypedChoiceField(label="Your decision", coerce=Status, widget=forms.RadioSelect)
    reason = ProseField(help_text="The parties see this once the case is decided.")
    finding = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, standard: str, **kwargs: Any) -> None:
        self.standard = standard
        super().__init__(*args, **kwargs)

    def prepare(self) -> None:
        entries = {entry.finding.standard: entry for entry in judging.judged(self.case.submittal)}
        if self.standard not in entries:
            raise Http404
        self.entry = entries[self.standard]
        self.seen = self.data.get("finding", "")
        # Shown again after a refusal, the form is about the finding as it now stands.
        self.fields["finding"].initial = judging.fingerprint(self.entry.finding)
        if self.is_bound:
            self.data["finding"] = self.fields["finding"].initial  # type: ignore[index]
        if self.entry.finding.status is Status.NEEDS_DECISION:
            met, not_met = "Accept: the plan satisfies this standard", "Reject: it does not"
        else:
            met, not_met = "The standard is met", "The standard is not met"
        options = [(Status.MET, met), (Status.NOT_MET, not_met)]
        self.offer(
            "status", [*options, (Status.EXEMPT, "The standard does not apply to this site")]
        )

    def arguments(self) -> dict[str, Any]:
        answers = {name: self.cleaned_data[name] for name in ("status", "reason")}
        return answers | {"standard": self.standard, "seen": self.seen}


class TermsForm(CaseForm):
    """Whatever else it asks, the reason comes last."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"] = ProseField(rows=3, help_text="This goes in the letter.")

    def figures(self) -> dict[str, Any]:
        given = self.cleaned_data.items()
        return {
            name: value for name, value in given if name != "reason" and value not in (None, "")
        }


def _percent(label: str) -> NumberField:
    return NumberField(label=f"{label}, %", min_value=0, max_value=100, required=False, unit="%")


class StormsForm(TermsForm):
    def prepare(self) -> None:
        self.fields.update(depth_fields(self.case.law.rainfall))

    def arguments(self) -> dict[str, Any]:
        return {"depths_in": list(self.figures().values()), "reason": self.cleaned_data["reason"]}


class TechnicalStandardForm(TermsForm):
    method = ProseField(
        label="Method that you approve",
        rows=2,
        help_text="Keep the plan's own words, or the finding will still need your decision.",
    )

    def prepare(self) -> None:
        self.initial = {"method": self.case.submittal.plan.get("other_technical_standard", "")}


class OlderStandardForm(TermsForm):
    tss_pct = _percent("Suspended solids that it had to remove")
    infiltration_pct = _percent("Share of the predevelopment volume that it had to infiltrate")
    peak_control = forms.BooleanField(label="It had to control peak discharge", required=False)
    protective_areas = forms.BooleanField(label="It had to keep protective areas", required=False)

    def prepare(self) -> None:
        self.initial = self.case.plan_terms.get("older_standard") or {}

    def arguments(self) -> dict[str, Any]:
        return {"older": OlderStandard(**self.figures()), "reason": self.cleaned_data["reason"]}


class StricterForm(TermsForm):
    tss_pct = _percent("Suspended solids to remove")
    peak_pct_of_pre = _percent("Largest peak, as a share of the predevelopment peak")
    infiltration_pct = _percent("Share of the predevelopment volume to infiltrate")
    protective_area_ft = NumberField(
        label="Narrowest protective area, feet", min_value=0, max_value=5_280, required=False
    )
    other = ProseField(label="Any other requirement", rows=2, max_length=4_000, required=False)

    def prepare(self) -> None:
        self.initial = self.case.plan_terms.get("stricter") or {}

    def arguments(self) -> dict[str, Any]:
        return {"stricter": Stricter(**self.figures()), "reason": self.cleaned_data["reason"]}


class SubmittalsForm(TermsForm):
    waived = forms.MultipleChoiceField(
        label="Parts of the plan that need not be submitted",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    instead = ParagraphsField(
        label="What to submit instead",
        required=False,
        max_length=4_000,
        help_text="Leave a blank line between items. Each joins the task list.",
    )

    def prepare(self) -> None:
        items = checklist.required_items(self.case.submittal)
        self.offer("waived", [(item.key, item.title) for item in items if item.part == "plan"])
