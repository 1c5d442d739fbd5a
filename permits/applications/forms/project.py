"""The questions about a project, which the public screening and the application share."""

from typing import Any

from django import forms

from casework.fields import AreaField, in_acres
from casework.forms import PlainForm
from casework.town.law import current_law
from standards.site import Development, area_conflicts
from standards.wording import acres

LARGE_SITE_AC = 200


def _activities() -> list[tuple[str, str]]:
    return [(activity.value, row.title) for activity, row in current_law().activities.items()]


class ActivityQuestions(PlainForm):
    activity = forms.ChoiceField(
        label="What kind of project is it?", choices=_activities, widget=forms.RadioSelect
    )
    state_agency = forms.BooleanField(label="A state agency is doing the work", required=False)
    underground_utility_only = forms.BooleanField(
        label="It is underground utility work, with nothing built above ground", required=False
    )
    routine_maintenance = forms.BooleanField(
        label="It is routine maintenance that keeps the original grade, capacity or purpose",
        required=False,
    )
    designated_by_town = forms.BooleanField(
        label="Staff have said that this site needs a permit whatever its size", required=False
    )

    headings = {"state_agency": "Check any that apply. For most projects, none does."}


class ProjectQuestions(ActivityQuestions):
    title = forms.CharField(
        label="Project name", max_length=200, help_text="Such as “Maple Street warehouse.”"
    )
    development = forms.ChoiceField(
        label="What is on the land now?",
        initial=Development.NEW.value,
        choices=[
            (Development.NEW.value, "Undeveloped land or farmland (new development)"),
            (Development.INFILL.value, "Vacant, sewered land amid development (infill)"),
            (Development.REDEVELOPMENT.value, "Older development to be replaced (redevelopment)"),
        ],
        widget=forms.RadioSelect,
    )

    field_order = ["title", "activity", "development"]


class AreaQuestions(PlainForm):
    site_sf = AreaField(
        label="Whole site",
        help_text="In acres, like 2.5, or in square feet with the unit, like 12,000 sq ft.",
    )
    disturbed_sf = AreaField(
        label="Land to be disturbed",
        help_text="All that will be cleared, dug, filled or graded.",
    )
    impervious_sf = AreaField(
        label="Impervious surface when finished",
        help_text="Roofs, pavement and gravel, old and new.",
    )
    connected_impervious_sf = AreaField(
        label="Connected part of that impervious surface",
        help_text="The part that drains to a storm sewer, ditch or stream without soaking into "
        "a lawn or field on the way. If you are not sure, repeat the figure above.",
    )
    common_plan_sf = AreaField(
        label="Land disturbed by the whole common plan",
        required=False,
        help_text="Only if this site is one lot or phase of a larger plat or plan. "
        "Add up every phase, this one included.",
    )

    def doubts(self) -> list[str]:
        """A large number with no unit is read as acres, and was probably meant as square feet."""
        site_sf, typed = self.cleaned_data.get("site_sf"), self.data.get("site_sf", "")
        if site_sf and in_acres(site_sf) >= LARGE_SITE_AC and "ac" not in typed.lower():
            site = acres(in_acres(site_sf))
            return [
                f"We read the site as {site}. If you meant square feet, add “sq ft” to each area."
            ]
        return []

    def clean(self) -> dict[str, Any] | None:
        areas = {
            name.replace("_sf", "_ac"): in_acres(area)
            for name, area in self.cleaned_data.items()
            if name.endswith("_sf") and area is not None
        }
        for name, conflict in area_conflicts(areas).items():
            self.add_error(name.replace("_ac", "_sf"), conflict)
        if self.cleaned_data.get("site_sf") == 0:
            self.add_error("site_sf", "A site must have an area above zero.")
        return super().clean()


class GradingQuestion(PlainForm):
    grading_on_plat = forms.BooleanField(
        label="A certified survey map or subdivision plat already supplied the grading plan",
        required=False,
    )


class ScreeningForm(GradingQuestion, AreaQuestions, ActivityQuestions):
    headings = ActivityQuestions.headings | {
        "site_sf": "How much land?",
        "grading_on_plat": "Grading plan",
    }
