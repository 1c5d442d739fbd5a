import re

import pytest

from standards import profile
from tests import builders
from tests.pages import text


def test_a_case_filed_before_a_table_existed_opens_under_its_own_periods(
    on, applicant, clerk, director, as_user, settings
):
    case = builders.under_review(applicant, clerk)
    older = re.sub(r"(?ms)^\[discharge\b.*?(?=^\[(?!discharge\b)|\Z)", "", settings.PROFILE_SOURCE)
    with pytest.raises(profile.ProfileError, match="discharge"):
        profile.parse(older)
    case.profile.source = older
    case.profile.save()
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace("count = 30,", "count = 15,")

    law = case.reread().law
    assert (law.review.period.count, law.discharge.hearing.count) == (30, 15)
    assert "April 12, 2027" in text(as_user(director).get(case.get_absolute_url()))
