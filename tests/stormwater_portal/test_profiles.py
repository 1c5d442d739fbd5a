"""Starting under a profile of one's own."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from casework.town.models import FeeSchedule, OfficeDays, Town
from casework.town.seed import seed
from tests import builders
from tests.servers import Portal
from tests.standards.law import LAW, SOURCE, VILLAGE_SOURCE


def printed(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_a_shipped_profile_can_be_saved_edited_and_checked_without_a_database(tmp_path):
    assert printed("profile").split() == ["town-of-sheboygan", "village-of-example-falls"]
    ours = tmp_path / "ours.toml"
    ours.write_text(printed("profile", "village-of-example-falls"), encoding="utf-8")
    assert "First answer: 5 weeks" in printed("profile", "--check", str(ours))

    ours.write_text(VILLAGE_SOURCE.replace("members =", "membres ="), encoding="utf-8")
    portal = Portal(tmp_path / "data")
    said = portal.refusal("profile", "--check", str(ours), STORMWATER_PROFILE=str(ours))
    assert said.startswith("CommandError: The profile is wrong at appeals.membres: Unknown key")


@pytest.mark.parametrize(
    ("arguments", "day"),
    [
        (["2027-03-01", "4"], "2027-03-08"),
        (["2027-04-26", "5", "--unit", "weeks"], "2027-06-01"),
        (["2027-03-04", "30", "--unit", "days"], "2027-04-05"),
        (["2027-03-15", "-2", "--unit", "weeks"], "2027-03-01"),
    ],
)
def test_deadline_counts_in_any_unit_on_a_four_day_calendar(village, arguments, day):
    assert printed("deadline", *arguments) == f"{day}\n"


def test_a_database_that_nobody_has_used_takes_on_another_profile(village):
    assert Town.get().department == "Office of Engineering and Utilities"
    assert OfficeDays.objects.get().weekdays == [0, 1, 2, 3]
    assert FeeSchedule.objects.get().rate_for("one_two_family").base == 75


@pytest.mark.parametrize("recorded", ["Town of Sheboygan", ""], ids=["recorded", "upgraded"])
def test_another_municipalitys_records_are_refused_until_the_name_is_claimed(
    settings, applicant, recorded
):
    builders.filed(applicant)
    Town.objects.update(municipality=recorded)
    settings.PROFILE_SOURCE = VILLAGE_SOURCE
    seed()
    with pytest.raises(CommandError, match="holds the records of the Town of Sheboygan"):
        printed("sweep")

    renamed = '[town]\nformer_names = ["Town of Sheboygan"]'
    settings.PROFILE_SOURCE = VILLAGE_SOURCE.replace("[town]", renamed)
    seed()
    assert printed("deadline", "2027-03-01", "4") == "2027-03-05\n"  # Its own office days.
    assert Town.get().municipality == "Village of Example Falls"


def test_depths_set_for_some_storms_are_never_read_as_those_of_others(db, settings):
    own = {"distribution": "MSE4", "rain_in": [2.2, 2.6, 3.8, 6.5]}
    Town.objects.update(rainfall=own)
    seed()
    assert Town.get().rainfall_under(LAW) == own
    settings.PROFILE_SOURCE = SOURCE.replace("10, depth_in = 3.81", "25, depth_in = 4.7")
    seed()
    assert Town.get().storms["rain_in"] == [2.23, 2.57, 4.7, 6.48]
    Town.objects.update(rainfall=own)
    assert Town.get().rainfall_under(LAW) is None
