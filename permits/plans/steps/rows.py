"""The forms for one pipe, street, infiltration practice or water."""

from django import forms

from permits.plans.steps.base import RowForm, explanation, figure, flag, percent
from standards.profile import Profile
from standards.wording import number

SOURCE_AREAS = [
    ("commercial_parking", "Commercial, industrial or institutional parking"),
    ("commercial_road", "Commercial, industrial or institutional road"),
    ("arterial_road", "Residential arterial road"),
    ("roof_surface", "Roof, to a practice on the surface"),
    ("roof_subsurface", "Roof, to a practice underground"),
    ("other", "Other impervious surface"),
    ("fueling", "Fueling or vehicle maintenance area"),
    ("fueling_roof", "Roof of a fueling or vehicle maintenance area"),
    ("tier1_industrial", "Tier 1 industrial area"),
    ("tier1_roof", "Roof of a Tier 1 industrial facility"),
    ("tier2_storage", "Tier 2 industrial storage or loading area"),
]


def _name(*, required: bool = True) -> forms.CharField:
    return forms.CharField(label="Name on the plan", max_length=100, required=required)


class ConduitForm(RowForm):
    path, heading, noun = ("conveyance", "conduits"), "Pipes and channels", "pipe or channel"

    name = _name()
    kind = forms.ChoiceField(
        choices=[("pipe", "Storm sewer pipe"), ("channel", "Open channel or swale")],
        widget=forms.RadioSelect,
    )
    flow_cfs = figure("Peak flow in its design storm, cfs", required=True)
    capacity_cfs = figure(
        "Capacity, cfs", required=True, help_text="Without surcharging, or within its banks."
    )

    def add_hints(self, law: Profile) -> None:
        table = law.performance.conveyance
        self["flow_cfs"].help_text = (
            f"The {number(table.pipe_years.value)}-year storm for a pipe, "
            f"and the {number(table.channel_years.value)}-year storm for a channel."
        )


class PondingForm(RowForm):
    path, heading, noun = ("conveyance", "ponding"), "Street ponding", "place where water ponds"

    name = _name()
    edge_depth_in = figure(
        "Greatest depth at the outer edge of the pavement, inches", required=True
    )
    crown_depth_in = figure("Greatest depth at the crown, inches", required=True)
    leaves_right_of_way = flag("The water spreads outside the right-of-way")


class InfiltrationPracticeForm(RowForm):
    path, heading, noun = ("infiltration", "practices"), "Infiltration practices", "practice"

    name = _name(required=False)
    source_area = forms.ChoiceField(
        label="What drains to it?",
        choices=[("", "Choose one"), *SOURCE_AREAS],
        help_text="If several kinds of surface do, enter the practice once for each.",
    )
    source_area_sf = figure("Area of that surface, sq ft")
    separation_ft = figure("Depth from its bottom to seasonal high groundwater or bedrock, feet")
    filtering_layer = flag(
        "It has a filtering layer (under a roof's buried practice, soil finer than coarse sand)"
    )
    pretreatment = flag("The runoff is pretreated")
    regional = flag("It is a regional device")
    community_well_ft = figure("To a community water system well, feet")
    private_well_ft = figure("To a private or noncommunity well, feet")
    private_well_required_ft = figure("Separation that the state requires from that well, feet")
    upgradient_of_conduit_ft = figure("Upgradient of a sinkhole or other direct conduit, feet")
    downgradient_of_conduit_ft = figure("Downgradient of a direct conduit, feet")
    contaminated_soil = flag("The soil under it holds contaminants of concern")
    groundwater_standards_shown = flag("The plan shows that it meets the groundwater standards")
    roof_concurrence = flag("The regulator agrees to infiltrating this industrial or fueling roof")

    headings = {
        "community_well_ft": "Distances. Leave one blank if there is no such thing nearby.",
        "contaminated_soil": "Special cases",
    }


class WaterForm(RowForm):
    path, heading, noun = ("waters",), "Lakes, streams and wetlands", "body of water"

    name = _name(required=False)
    kind = forms.ChoiceField(
        label="Kind of water",
        choices=[
            ("stream", "Perennial or intermittent stream"),
            ("lake", "Lake"),
            ("wetland", "Wetland"),
            ("highly_susceptible_wetland", "Highly susceptible wetland"),
            ("less_susceptible_wetland", "Less susceptible wetland"),
            ("flow_channel", "Concentrated flow channel"),
            ("outstanding_resource", "Outstanding resource water"),
            ("exceptional_resource", "Exceptional resource water"),
        ],
        widget=forms.RadioSelect,
    )
    impervious_distance_ft = figure(
        "Distance to the nearest impervious surface, feet",
        help_text="From the top of the channel, or the delineated wetland boundary.",
    )
    average_width_ft = figure("Average width, feet", help_text="For a less susceptible wetland.")
    drainage_ac = figure("Drainage area, acres", help_text="For a concentrated flow channel.")
    contiguous_group = forms.CharField(
        label="Label for waters that touch",
        max_length=100,
        required=False,
        help_text="Give contiguous waters the same label. The widest area applies to them all.",
    )
    disturbs_protective_area = flag("Land in its protective area will be disturbed")
    cover_pct = percent("Vegetative cover to be established there")
    exemption = forms.ChoiceField(
        required=False,
        choices=[
            ("", "None"),
            ("enclosed", "The stream is enclosed in a pipe or culvert here"),
            ("filled_wetland", "The wetland is lawfully filled here"),
            ("crossing", "The structure crosses or gives access to the water"),
            ("shoreland_structure", "The structure is one that state shoreland law allows"),
            ("treated_runoff", "All runoff is treated by a practice before it gets there"),
        ],
    )
    mep_explanation = explanation()
