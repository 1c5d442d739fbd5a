"""Entering discharge points and drainage models, as a browser without JavaScript does."""

from copy import deepcopy
from decimal import Decimal
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from permits.applications import drafting
from permits.applications.actions import filing
from permits.plans.drainage.rows import SlopeField
from tests import builders
from tests.pages import text

FIELD = {"name": "Field", "covers": [{"area_ac": 4, "land": "cropland", "soil": "C"}], "tc_min": 30}
LOT = {"name": "Lot", "covers": [{"area_ac": 4, "cn": 90}], "tc_min": 10, "to": "Upper"}
UPPER = {
    "name": "Upper",
    "stage_area": [[700, 9000], [706, 16000]],
    "outlets": [{"type": "orifice", "invert_ft": 700, "diameter_in": 4}],
    "to": "Lower",
}
LOWER = {"name": "Lower", "rating": [[690, 0, 0], [696, 90000, 2]]}
POINT = {
    "name": "Ditch",
    "pre": {"catchments": [FIELD]},
    "post": {"catchments": [LOT], "ponds": [UPPER, LOWER]},
}
AFTER = {"point": "Ditch", "side": "post"}
ROOF = {"name": "Roof", "covers-1-area_ac": "1", "covers-1-cn": "98", "tc_min": "6"}


class Filled(HTMLParser):
    """What the page's own form would post if nothing were touched."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(response.content.decode().partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag in ("select", "textarea"):
            self.open, self.values[attrs["name"]] = (tag, attrs["name"]), ""
        elif tag == "option" and "selected" in attrs:
            self.values[self.open[1]] = attrs["value"]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")


class Engineer:
    def __init__(self, client, case, user):
        self.client, self.case, self.user = client, case, user

    def url(self, page, **address):
        name = "plan_peaks" if page == "list" else f"drainage_{page}"
        return f"{reverse(name, args=[self.case.uuid])}?{urlencode(address)}"

    def open(self, page, **address):
        return self.client.get(self.url(page, **address), follow=True)

    def send(self, shown, typed=None):
        """Post a page that is already open, however long ago."""
        url = shown.wsgi_request.get_full_path()
        return self.client.post(url, Filled(shown).values | (typed or {}), follow=True)

    def save(self, page, typed=None, **address):
        return self.send(self.open(page, **address), typed)

    def upload(self, *points):
        with drafting.editing(self.case, self.user) as copy:
            copy.plan = copy.plan | {"discharge_points": deepcopy(list(points))}

    @property
    def plan(self):
        return self.case.submittals.get().plan

    @property
    def point(self):
        return self.plan["discharge_points"][0]

    def names(self, kind):
        return [node["name"] for node in self.point["post"][kind]]


@pytest.fixture
def engineer(on, applicant, as_user):
    engineer = Engineer(as_user(applicant), builders.draft(applicant), applicant)
    engineer.upload(POINT)
    return engineer


def test_point_is_entered_with_its_models_and_its_peaks_are_recomputed(engineer):
    engineer.upload()
    assert "None yet" in text(engineer.open("list"))
    engineer.save("edit_point", {"name": "Ditch", "pre_100": "1,200", "post_100": "3.5"})
    field = {"covers-1-land": "cropland", "covers-1-soil": "C", "covers-1-area_ac": "4"}
    engineer.save("catchment", field | {"name": "Field", "tc_min": "30"}, point="Ditch", side="pre")
    engineer.save("catchment", ROOF, **AFTER)
    pond = {
        "name": "Pond",
        "inflows": "Roof",
        "stage_area": "Elev\tArea (ac)\n-2\t0.25\n4\t0.5",
        "outlets-1-type": "weir",
        "outlets-1-invert_ft": "-1.5",
        "outlets-1-length_ft": "0.2",
    }
    page = engineer.save("pond", pond, **AFTER)
    assert engineer.point == {
        "name": "Ditch",
        "stated_peaks": [{"years": 100, "pre_cfs": 1200, "post_cfs": 3.5}],
        "pre": {"catchments": [FIELD]},
        "post": {
            "catchments": [
                {"name": "Roof", "covers": [{"area_ac": 1, "cn": 98}], "tc_min": 6, "to": "Pond"}
            ],
            "ponds": [
                {
                    "name": "Pond",
                    "stage_area": [[-2, 10890], [4, 21780]],
                    "outlets": [{"type": "weir", "crest_ft": -1.5, "length_ft": 0.2}],
                }
            ],
        },
    }
    assert "1,200.00 3.50" in text(page)
    assert all(storm.pre and storm.post for storm in page.context["storms"])


def test_finding_follows_each_save(engineer):
    assert engineer.open("list").context["finding"].status == "met"
    page = engineer.save("catchment", {"to": ""}, **AFTER, name="Lot")
    assert "100-year Not met" in text(page)


def test_stated_peaks_stand_alone_where_the_design_cannot_be_modeled(engineer):
    engineer.upload()
    sides = {"pre": "5", "post": "4"}
    peaks = {f"{side}_{years}": cfs for side, cfs in sides.items() for years in (1, 2, 10, 100)}
    page = engineer.save("edit_point", {"name": "Sump", "not_modeled": "A pump"} | peaks)
    assert "not recomputed" in text(page)


def test_stated_peak_needs_its_pair(engineer):
    page = engineer.save("edit_point", {"pre_2": "3"}, point="Ditch")
    assert "2-year peak after (cfs): Give both" in text(page)


def test_renamed_point_keeps_its_models(engineer):
    page = engineer.save("edit_point", {"name": "A & B / 50% #2?"}, point="Ditch")
    assert engineer.point == POINT | {"name": "A & B / 50% #2?"}
    assert "Drains to Upper" in text(page)


def test_adding_or_dropping_a_row_keeps_what_was_typed_and_saves_nothing(engineer):
    page = engineer.save("catchment", ROOF | {"tc_min": "six", "more": "covers"}, **AFTER)
    assert "There is a problem" not in text(page)
    page = engineer.send(page, {"covers-2-cn": "61", "drop": "covers-1"})
    typed = Filled(page).values
    assert (typed["name"], typed["tc_min"], typed["covers-1-cn"]) == ("Roof", "six", "61")
    assert "covers-2-cn" not in typed
    assert engineer.point == POINT


def test_blank_rows_and_fields_that_do_not_apply_are_ignored(engineer):
    typed = {
        "method": "segments",
        "tc_min": "junk",
        "covers-2-cn": "",
        "covers-3-cover": "Gravel road",
        "covers-3-soil": "B",
        "covers-3-area_ac": "21,780 sq ft",
        "segments-1-type": "paved",
        "segments-1-length_ft": "1,200",
        "segments-1-slope": ".02",
        "segments-1-n": "junk",
    }
    engineer.save("catchment", ROOF | typed, **AFTER)
    assert engineer.point["post"]["catchments"][1] == {
        "name": "Roof",
        "covers": [{"area_ac": 1, "cn": 98}, {"area_ac": 0.5, "cover": "Gravel road", "soil": "B"}],
        "segments": [{"type": "shallow", "paved": True, "length_ft": 1200, "slope": 0.02}],
    }


@pytest.mark.parametrize(
    ("page", "name", "typed", "message"),
    [
        ("catchment", "Lot", {"covers-1-cn": "101"}, "Cover 1, Curve number: Must be at most 100"),
        ("catchment", "Lot", {"covers-1-cn": ""}, "Choose a cover, or type a curve number"),
        ("catchment", "Lot", {"covers-1-area_ac": "0"}, "Area (acres): Must be more than 0"),
        ("catchment", "Lot", {"tc_min": "0"}, "(minutes): Must be more than 0"),
        ("catchment", "Lot", {"method": "segments"}, "Give at least one segment"),
        ("catchment", "Lot", {"name": "upper"}, "Choose another name"),
        ("pond", "Lower", {"to": "Upper"}, "Drains to: The ponds drain in a loop"),
        ("pond", "Upper", {"stage_area": "700\t9000\n701\tx"}, "Row 2: the area “x”"),
        ("pond", "Upper", {"start_elev_ft": "7"}, "The starting elevation is at 7 ft, outside"),
        ("pond", "Upper", {"outlets-1-type": "weir"}, "Outlet 1, Length (ft): This field is"),
    ],
)
def test_wrong_entry_is_named_and_kept_but_not_stored(engineer, page, name, typed, message):
    shown = engineer.save(page, typed, **AFTER, name=name)
    assert message in text(shown)
    kept = {key: value.replace("\r", "") for key, value in Filled(shown).values.items()}
    assert typed.items() <= kept.items()
    assert engineer.point == POINT


def test_existing_pavement_needs_its_curve_number(engineer):
    typed = {"covers-1-land": "existing_impervious"}
    page = engineer.save("catchment", typed, point="Ditch", side="pre", name="Field")
    assert "Give the curve number" in text(page)


def test_uploaded_rows_survive_being_opened_and_saved(engineer):
    covers = [
        {"area_ac": 1 / 3, "cn": 71.25, "cover": "My own mix", "land": "off_site"},
        {"area_ac": 0.123456789012, "cover": "Gravel road", "soil": "A"},
        {"area_ac": 1e-05, "cn": 55, "soil": None},
    ]
    segments = [
        {"type": "sheet", "length_ft": 100, "slope": 0.00001, "n": 0.24},
        {"type": "shallow", "length_ft": 50, "slope": 0.01, "paved": False},
    ]
    odd = {"name": "Odd", "covers": covers, "segments": segments, "separate_covers": True}
    notch = {"type": "v_notch", "invert_ft": 0, "angle_deg": 90, "coefficient": 2.5}
    tiny = {"name": "Tiny", "stage_area": [[0, 0], [1, 18.125]], "outlets": [notch], "to": None}
    model = {"rain_in": [3], "catchments": [odd], "ponds": [tiny, LOWER | {"start_elev_ft": 690}]}
    point = {
        "name": "Ditch",
        "pre": model,
        "post": model,
        "direct_to": "Some Creek",
        "mep_explanation": "Bedrock.\nAnd more bedrock.",
        "stated_peaks": [{"years": y, "pre_cfs": 0.0, "post_cfs": 1.005} for y in (25, 2)],
    }
    engineer.upload(point)
    pages = [engineer.save("edit_point", point="Ditch")]
    for side in ("pre", "post"):
        for page, name in (("catchment", "Odd"), ("pond", "Tiny"), ("pond", "Lower")):
            pages.append(engineer.save(page, point="Ditch", side=side, name=name))
    assert all("was saved" in text(page) for page in pages)
    assert engineer.point == point


def test_renamed_pond_keeps_what_drains_to_it(engineer):
    engineer.save("pond", {"name": "North"}, **AFTER, name="Upper")
    assert engineer.point["post"]["catchments"][0]["to"] == "North"


def test_removed_pond_passes_its_inflow_to_where_it_drained(engineer):
    engineer.save("remove_pond", **AFTER, name="Upper")
    assert engineer.point["post"]["catchments"][0]["to"] == "Lower"
    engineer.save("remove_pond", **AFTER, name="Lower")
    assert "to" not in engineer.point["post"]["catchments"][0]


def test_model_with_ponds_keeps_a_catchment(engineer):
    assert "Remove its ponds first" in text(engineer.open("remove_catchment", **AFTER, name="Lot"))
    engineer.save("remove_catchment", point="Ditch", side="pre", name="Field")
    assert "pre" not in engineer.point
    assert "Add a catchment first" in text(engineer.open("pond", point="Ditch", side="pre"))


def test_double_post_adds_once(engineer):
    page = engineer.open("catchment", **AFTER)
    engineer.send(page, ROOF)
    assert "already added" in text(engineer.send(page, ROOF))
    engineer.send(page, ROOF | {"name": "Shed"})
    assert engineer.names("catchments") == ["Lot", "Roof", "Shed"]


def test_double_post_of_a_new_name_is_no_error(engineer):
    page = engineer.open("pond", **AFTER, name="Upper")
    engineer.send(page, {"name": "North"})
    assert "already done" in text(engineer.send(page, {"name": "North"}))


def test_old_removal_does_not_reach_a_new_row_of_the_same_name(engineer):
    engineer.save("catchment", ROOF, **AFTER)
    page = engineer.open("remove_catchment", **AFTER, name="Roof")
    engineer.send(page)
    engineer.save("catchment", ROOF, **AFTER)
    engineer.send(page)
    assert engineer.names("catchments") == ["Lot", "Roof"]


def test_stale_tab_replaces_a_changed_row_only_after_a_warning(engineer):
    stale = engineer.open("catchment", **AFTER, name="Lot")
    engineer.save("catchment", {"tc_min": "11"}, **AFTER, name="Lot")
    warned = engineer.send(stale, {"tc_min": "12"})
    assert "has been changed since" in text(warned)
    assert engineer.point["post"]["catchments"][0]["tc_min"] == 11
    engineer.send(warned)
    assert engineer.point["post"]["catchments"][0]["tc_min"] == 12


def test_row_that_has_gone_gets_a_message(engineer):
    stale = engineer.open("pond", **AFTER, name="Upper")
    engineer.save("remove_point", point="Ditch")
    assert "renamed or removed" in text(engineer.send(stale))
    assert engineer.plan == {}


def test_edit_never_lands_on_what_was_sent(engineer, applicant):
    page = engineer.open("catchment", **AFTER)
    filing.file_application(engineer.case, applicant)
    assert "Roof" in text(engineer.send(page, ROOF))
    assert engineer.point == POINT


def test_a_slope_may_be_a_percentage_and_a_bare_one_is_questioned():
    assert SlopeField().clean("2%") == SlopeField().clean("0.02") == Decimal("0.02")
    with pytest.raises(ValidationError, match="Did you mean 2%"):
        SlopeField().clean("2")
