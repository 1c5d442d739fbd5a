from datetime import date

import pytest

from casework.deadlines.models import Deadline
from casework.timers.sweep import keep_time
from casework.town.calendar import office_calendar
from tests.pages import text


@pytest.mark.parametrize(
    ("due_on", "words"),
    [
        (date(2029, 2, 28), "730 days left"),
        (date(2029, 3, 1), "2 years left"),
        (date(2032, 3, 2), "over 5 years left"),
    ],
)
def test_a_distant_day_is_counted_in_years(db, due_on, words):
    deadline = Deadline(due_on=due_on, owed_by=Deadline.OwedBy.PARTY)
    assert deadline.time_left(office_calendar(), date(2027, 3, 1)) == words


def test_the_time_to_appeal_ends_while_a_duty_lapses(under_review, on, director, as_user):
    on("2027-09-01")
    keep_time()
    on("2027-12-01")
    keep_time()
    outcomes = {each.kind: each.outcome for each in under_review.deadlines.filter(status="lapsed")}
    assert outcomes == {"review": "Lapsed", "appeal": "Ended"}
    assert "April 12, 2027 Lapsed" in text(as_user(director).get(under_review.get_absolute_url()))
