import re
from decimal import Decimal
from pathlib import Path

import pytest

from standards import coverage, fees, profile
from standards.plan import Plan
from standards.profile.faults import CLAUSES
from standards.profile.leftovers import leftovers
from standards.site import Development
from tests.standards.law import LAW, SOURCE, VILLAGE, VILLAGE_SOURCE, site

DEEMED = "[review]\ndeemed_approval_after = "
WRONG = [
    ('unit = "days"', 'unit = "moons"', "appeals.period.unit: Must be 'business_days', 'days' or"),
    ('{ count = 30, unit = "days"', '{ count = 0, unit = "days"', "appeals.period: A period is"),
    ("{ count = 30,", "{ count = 3000,", "review.period.count: Must be at most 520"),
    ("{ count = 30,", "{ cuont = 30,", "review.period.cuont: Unknown key. The nearest is count"),
    ("{ count = 30,", "{ count = true,", "review.period.count: Must be a number, not true"),
    ('{ count = 30, unit = "business_days" }', "30", "review.period: Must be a table"),
    ("[review]", DEEMED + '{ count = 5, unit = "weeks" }', "review.deemed_approval_after: Cannot"),
    ("[review]", DEEMED + '{ count = 9, units = "weeks" }', "review.deemed_approval_after.units"),
    ("America/Chicago", "Central", "town.time_zone: 'Central' is not a time zone"),
    (r"59024\d{6}", "59024(", "town.parcel_pattern: Must be a regular expression"),
    ("2018-10-16", '"10/16/2018"', "town.adopted_on: Must be a date"),
    ('body = "Town"', 'body = " "', "town.body: Must not be blank"),
    ("members = 5", "membres = 5", "appeals.membres: Unknown key. The nearest is members"),
    ("members = 5", "", "appeals.members: Missing"),
    ("members = 5", 'members = "five"', 'appeals.members: Must be a whole number, not "five"'),
    ("[coverage]", "[coverge]", "coverge: Unknown key. The nearest is coverage"),
    ("month = 7, day = 4", "month = 7, day = 44", "calendar.holidays.july_4: Day"),
    ("month = 7, day = 4", "month = 2, day = 29", "calendar.holidays.july_4: Day"),
    ('"Monday", nth = 3', '"Mon", nth = 3', "calendar.holidays.king_day: The weekday must be"),
    ('on = ["new_years_day"', 'on = ["new_year"', "calendar.closed_on[1]: Unknown day"),
    ('weekdays = ["Monday"', 'weekdays = ["Mon"', "weekdays[1]: Unknown day: Mon. The nearest is"),
    ("roll_closes_day = 15", "roll_closes_day = 31", "roll_closes_day: Must be at most 30"),
    ("notice_class = 2", "notice_class = 9", "appeals.notice_class: Must be at most 3"),
    ("new = { value = 80", "new = { value = 0.8", "reduction_pct.new.value: Must be a percentage"),
    ("new = { value = 80", "new = { value = 800", "performance.tss.reduction_pct.new.value: Must"),
    ("width_ft = 75", "width_ft = -75", "outstanding_resource.width_ft: Must be at least 0"),
    ("depth_in = 6.48", "depth_in = 0.648", "rainfall.storms: Each storm must bring more"),
    ("depth_in = 6.48", "depth_in = inf", "rainfall.storms[4].depth_in: Must be a number"),
    ("years = 10,", "years = 2,", "rainfall.storms: List each storm once"),
    ("-87.77]", "87.77]", "discharge.center: Must be a latitude and then a negative longitude"),
    ("least_forfeiture = 500", "least_forfeiture = 5000", "enforcement: The least_forfeiture"),
    ("base = 100 ", "base = 100.005 ", "one_two_family.fee.base: Must be at most 9,999,999, with"),
    ('key = "duty"', 'key = "snow"', "agreement.clauses[4].key: There is no wording for “snow”"),
    ('key = "drawings"', 'key = "site_plan"', "items: The key “site_plan” is repeated"),
    ("{before_start}", "{before}", "permit.conditions[3].text: There is no blank named {before}"),
    ("{pre_scale_ft}", "{scale}", "items[5].hint: There is no blank named {scale}"),
]


@pytest.mark.parametrize(("right", "wrong", "named"), WRONG, ids=[row[2][:40] for row in WRONG])
def test_a_wrong_profile_is_refused_in_one_line_by_key_and_reason(right, wrong, named):
    with pytest.raises(profile.ProfileError, match=f"(?i)wrong at [\\w.]*{re.escape(named)}"):
        profile.parse(SOURCE.replace(right, wrong, 1))


def test_bad_toml_is_refused_by_line():
    line = SOURCE.splitlines().index("[coverage]") + 1
    with pytest.raises(profile.ProfileError, match=f"not valid TOML.*line {line},"):
        profile.parse(SOURCE.replace("[coverage]", "[coverage"))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("“five”", "straight quotation marks"),
        ("five", "Put text in quotation marks"),
        ("4/12/2016", "as 2027-03-01"),
        ("1,000", "no sign or comma"),
        ("$5", "no sign or comma"),
        (".5", "a zero before the point"),
        ("Yes", "true or false"),
        (r'"\d"', "single quotation marks"),
        ("5\nmembers = 7", "given twice"),
    ],
)
def test_a_slip_of_typing_is_shown_with_its_key_and_its_cure(typed, advice):
    with pytest.raises(profile.ProfileError, match=f"\n  members = .*\n  .*{advice}"):
        profile.parse(SOURCE.replace("members = 5", f"members = {typed}"))


def test_what_is_left_of_the_profile_that_was_copied_is_pointed_out():
    assert not [*leftovers(SOURCE), *leftovers(VILLAGE_SOURCE)]
    ours = VILLAGE_SOURCE.replace('name = "Village of Example Falls"', 'name = "City of Mud"')
    ours = ours.replace('body = "Village"', 'body = "City"').replace("§ 41.", "§ 410.")
    found, lines = dict(leftovers(ours)), ours.splitlines()
    assert found["Storybook County"] == [lines.index('county = "Storybook County"') + 1]
    assert lines.index('board = "Village Board"') + 1 in found["Village"]
    assert "§ 42" in found
    assert "§ 41" not in found


def test_the_plans_schema_which_the_api_publishes_cites_no_ordinance():
    assert not re.search(r"266|\bthe Town\b", str(Plan.model_json_schema()))


def test_a_kept_profile_is_read_without_newer_keys_or_newer_checks():
    older = re.sub(r"(?m)^certifier = .*$", "", SOURCE).replace('body = "Town"', 'body = ""')
    assert profile.parse(older, VILLAGE_SOURCE).town.certifier == "licensed professional engineer"


def test_every_clause_that_a_profile_may_name_has_its_wording():
    folder = Path(__file__).parents[2] / "templates/agreements/clauses"
    assert {path.stem for path in folder.iterdir()} == set(CLAUSES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_saved_by_notepad_reads_the_same(tmp_path, encoding):
    path = tmp_path / "ours.toml"
    path.write_bytes(SOURCE.replace("\n", "\r\n").encode(encoding))
    assert profile.read_source(str(path)) == SOURCE


def test_the_blanks_of_the_model_ordinance_reach_the_words():
    assert "1 inch to 60 feet or larger, with 2-foot" in VILLAGE.item("predevelopment_map").hint
    assert "1 inch to 40 feet or larger, with 1-foot" in VILLAGE.item("post_development_map").hint
    conditions = " ".join(condition.text for condition in VILLAGE.permit_conditions)
    for words in ("at least 2 business", "within 8 business", "or hydrologist", "Village Board"):
        assert words in conditions


def test_an_ordinance_may_have_no_size_threshold():
    shed = site(0.02, 0.01)
    assert not coverage.determine(shed, VILLAGE).needs_permit
    law = profile.parse(VILLAGE_SOURCE.replace("disturbed_ac = 0.5", "disturbed_ac = 0"))
    found = coverage.determine(shed, law)
    assert found.coverage == "full"
    assert "a project of any size needs a permit" in found.reason


@pytest.mark.parametrize(
    ("development", "fee"), [(Development.NEW, "1221.20"), (Development.REDEVELOPMENT, "785.60")]
)
def test_redeveloped_surface_may_have_a_rate_of_its_own(development, fee):
    """$350, and 87,120 square feet at a cent or at half a cent."""
    rate = VILLAGE.activities["nonresidential"].fee
    assert fees.compute(site(3, 2, development=development), rate).total == Decimal(fee)


def test_the_permit_carries_all_eleven_conditions_with_their_periods():
    conditions = LAW.permit_conditions
    assert [c.section for c in conditions] == [f"§ 266-9D({n})" for n in range(1, 12)]
    assert "at least 3 business days" in conditions[2].text
    assert "within 5 business days" in conditions[2].text
