import pytest

from standards import profile
from tests.standards.law import LAW, SOURCE


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('unit = "days"', 'unit = "moons"', "appeals.period.unit"),
        ('{ count = 30, unit = "days"', '{ count = 0, unit = "days"', "appeals.period"),
        ("America/Chicago", "Central", "town.time_zone"),
        ("members = 5", "membres = 5", "appeals.membres"),
        ("month = 7, day = 4", "month = 7, day = 44", "calendar.holidays.july_4"),
        ('closed_on = ["new_years_day"', 'closed_on = ["new_year"', "unknown day: new_year"),
        ("[coverage]", "[coverage", "not valid TOML"),
    ],
)
def test_a_wrong_profile_is_refused_by_key(right, wrong, named):
    with pytest.raises(profile.ProfileError, match=named):
        profile.parse(SOURCE.replace(right, wrong))


def test_a_profile_saved_by_notepad_reads_the_same(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_bytes(SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert profile.parse(profile.read_source(str(path))) == LAW


def test_the_permit_carries_all_eleven_conditions_with_their_periods():
    conditions = LAW.permit_conditions
    assert [c.section for c in conditions] == [f"§ 266-9D({n})" for n in range(1, 12)]
    assert "at least 3 business days" in conditions[2].text
    assert "within 5 business days" in conditions[2].text
