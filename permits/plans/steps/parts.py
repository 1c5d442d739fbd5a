"""One form for each standard's part of the plan."""

from typing import Any

from django import forms

from casework.fields import ProseField
from permits.plans import entry
from permits.plans.steps import rows
from permits.plans.steps.base import (
    PartForm,
    YesOrNo,
    explanation,
    figure,
    flag,
    percent,
    say_none,
)


def _model(examples: str) -> forms.CharField:
    return forms.CharField(label="Model used", max_length=200, required=False, help_text=examples)


class SolidsForm(PartForm):
    path, heading, standards = ("tss",), "Suspended solids", ("tss",)

    reduction_pct = percent(
        "Average annual reduction",
        help_text="Against no controls. For redevelopment, of the load from parking and roads.",
    )
    model = _model("Such as WinSLAMM 10.5 or P8.")
    off_site_ac = figure("Off-site land that drains to the practices, acres")
    off_site_accounted = flag("The average annual reduction takes this off-site land into account")
    mep_explanation = explanation()


class ConveyanceForm(PartForm):
    path, heading, standards = ("conveyance",), "Conveyance", ("conveyance",)
    lists = (rows.ConduitForm, rows.PondingForm)

    no_conduits = flag("The plan has no pipes or channels")
    no_ponding = flag("Water does not pond on any street in any design storm")
    flow_path_reaches_structures = YesOrNo(
        "Does the largest storm's overland flow path reach any building or other structure?"
    )
    mep_explanation = explanation()

    headings = {"flow_path_reaches_structures": "Overland flow"}

    @classmethod
    def read(cls, plan: dict[str, Any]) -> dict[str, Any]:
        part = super().read(plan)
        return part | {f"no_{name}": part.get(name) == [] for name in ("conduits", "ponding")}

    def answers(self) -> dict[str, Any]:
        return {name: v for name, v in super().answers().items() if not name.startswith("no_")}

    def write(self, plan: dict[str, Any]) -> None:
        super().write(plan)
        for name in ("conduits", "ponding"):
            say_none(plan, (*self.path, name), self.cleaned_data[f"no_{name}"])


class InfiltrationForm(PartForm):
    path, heading = ("infiltration",), "Infiltration"
    standards, lists = ("infiltration", "infiltration_siting"), (rows.InfiltrationPracticeForm,)

    post_pct_of_pre = percent(
        "Annual infiltration after development, as a share of that before", max_value=1_000
    )
    alternate_use_pct = percent(
        "Runoff put to other use, as a share of the same volume",
        help_text="Such as irrigation, flushing or a green roof. It earns equal credit.",
    )
    effective_area_sf = figure(
        "Effective infiltration area, sq ft", help_text="Leave out access, berms and pretreatment."
    )
    model = _model("Such as RECARGA or WinSLAMM.")
    soil_rate_in_hr = figure("Infiltration rate measured in the field, inches an hour")
    soil_texture = forms.CharField(
        label="Least permeable soil under the practice",
        max_length=200,
        required=False,
        help_text="Its USDA texture, such as sandy loam or clay loam.",
    )
    slow_soil_on_part_of_site = flag("That rate or texture holds for only part of the site")
    only_source_areas = forms.MultipleChoiceField(
        label="Kinds of impervious surface on the site",
        help_text="Answer only to claim that infiltration is optional or prohibited for all of "
        "them. Otherwise leave these blank.",
        choices=rows.SOURCE_AREAS,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    parking_and_access_sf = figure("All parking and access roads, sq ft")
    mep_explanation = explanation()

    headings = {
        "post_pct_of_pre": "Volume and area",
        "soil_rate_in_hr": "Soil",
        "only_source_areas": "Sources of runoff",
    }


class WatersForm(PartForm):
    path, heading, standards = ("waters",), "Protective areas", ("protective_area",)
    lists = (rows.WaterForm,)

    no_waters = flag("No lake, stream, wetland or channel is on or beside the site")

    @classmethod
    def read(cls, plan: dict[str, Any]) -> dict[str, Any]:
        return {"no_waters": plan.get("waters") == []}

    def write(self, plan: dict[str, Any]) -> None:
        say_none(plan, self.path, self.cleaned_data["no_waters"])


class FuelingForm(PartForm):
    path, heading, standards = ("fueling",), "Fueling and vehicle maintenance", ("fueling",)

    has_areas = flag(
        "The site has a fueling or vehicle maintenance area",
        help_text="If it has none, save this step with the box empty.",
    )
    practices = ProseField(
        label="What keeps petroleum out of its runoff?",
        required=False,
        rows=3,
        help_text="Such as a canopy, a separator or spill kits.",
    )
    no_visible_sheen = flag("They are designed to leave no visible sheen")
    mep_explanation = explanation()


class ConsiderationsForm(PartForm):
    path, standards = ("considerations",), ("considerations",)
    heading = "Natural features and overland flow"

    natural_features_preserved = YesOrNo(
        "Are natural swales, depressions and recharge areas kept and used, as far as possible?"
    )
    emergency_overland_flow = YesOrNo("Does every facility have an emergency overland flow route?")
    adjoining_flow_paths_kept = YesOrNo("Are flow paths from adjoining land kept open?")
    mep_explanation = explanation()


class OffSiteForm(PartForm):
    path, heading, standards = ("off_site",), "Off-site facility", ("off_site",)

    facility = forms.CharField(
        label="Regional facility that the site drains to",
        max_length=100,
        required=False,
        help_text="Leave this blank if all the practices are on the site.",
    )
    serves = forms.MultipleChoiceField(
        label="Which standards does it meet for the site?",
        choices=[
            ("tss", "Suspended solids"),
            ("peak", "Peak discharge"),
            ("infiltration", "Infiltration"),
        ],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    in_approved_system_plan = flag("An approved stormwater system plan covers this runoff")
    in_place = flag("The facility is already built")
    adequately_sized = flag("It is sized to do at least as well as practices on the site")
    maintained_by = forms.CharField(
        label="Who is legally bound to maintain it?", max_length=200, required=False
    )

    headings = {"in_approved_system_plan": "About the facility"}

    def clean(self) -> dict[str, Any] | None:
        if any(self.cleaned_data.values()) and self.cleaned_data.get("facility") == "":
            self.add_error("facility", "Name the facility, or clear the other answers.")
        return super().clean()

    def write(self, plan: dict[str, Any]) -> None:
        if self.cleaned_data["facility"]:
            super().write(plan)
        else:
            entry.put(plan, self.path, None)


class SpecialCasesForm(PartForm):
    path, standards = ("swales",), ("swales", "technical_standard")
    heading = "Road swales, older permits and other methods"

    replaces_nr151_development = flag(
        "This replaces development that was built under the state's post-construction standards"
    )
    other_technical_standard = ProseField(
        label="Any design method for which the state has no technical standard",
        required=False,
        rows=2,
    )
    transportation_swales = flag(
        "This is a road, trail or other transportation facility with swales"
    )
    not_vegetated = flag("The swales are not vegetated")
    departs_from_technical_standard = flag(
        "They depart from the state's standard for velocity, depth, shape or length"
    )
    daily_traffic = figure("Average daily traffic, vehicles", decimal_places=0)
    first_water = forms.ChoiceField(
        label="First surface water that the runoff enters",
        required=False,
        choices=[
            ("", "Not answered yet"),
            ("outstanding_resource", "An outstanding resource water"),
            ("exceptional_resource", "An exceptional resource water"),
            ("impaired", "A water impaired by nonpoint sources"),
            ("targeted", "A water with targeted performance standards"),
            ("other", "None of these"),
        ],
    )
    mep_explanation = explanation()

    headings = {"transportation_swales": "Swales"}
    ELSEWHERE = {
        **{name: ("site", name) for name in entry.SITE_FLAGS},
        "other_technical_standard": ("other_technical_standard",),
    }

    @classmethod
    def read(cls, plan: dict[str, Any]) -> dict[str, Any]:
        return super().read(plan) | {n: entry.find(plan, path) for n, path in cls.ELSEWHERE.items()}

    def write(self, plan: dict[str, Any]) -> None:
        for name, value in self.answers().items():
            entry.put(plan, self.ELSEWHERE.get(name, (*self.path, name)), value)
        for emptied in ("site", "swales"):
            entry.put(plan, (emptied,), plan.get(emptied) or None)


# By the name in each step's address, in the order of the ordinance.
STEPS: dict[str, type[PartForm]] = {
    "solids": SolidsForm,
    "conveyance": ConveyanceForm,
    "infiltration": InfiltrationForm,
    "waters": WatersForm,
    "fueling": FuelingForm,
    "considerations": ConsiderationsForm,
    "off_site": OffSiteForm,
    "special_cases": SpecialCasesForm,
}
