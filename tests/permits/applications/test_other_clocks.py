"""Reviews under other ordinances. The village is open Monday to Thursday, and answers in 5 weeks.

Every date is counted by hand on the calendar of 2027.
"""

from datetime import date

import pytest

from casework.notices.models import Email
from casework.timers.sweep import keep_time
from casework.town.calendar import office_calendar
from permits.applications.actions import deciding, filing
from tests import builders
from tests.pages import text
from tests.standards.law import VILLAGE

WEEKS = '\nperiod = { count = 5, unit = "weeks" }'


def state_on(on, day, application):
    on(day)
    keep_time()
    return application.reread().state


@pytest.mark.parametrize(
    ("start", "last_day"),
    [
        ("2027-03-01", "2027-04-05"),
        ("2027-03-05", "2027-04-09"),  # The statute passes over no closed Friday.
        ("2027-03-06", "2027-04-12"),  # A closed Saturday, and a Sunday.
        ("2027-04-26", "2027-06-01"),  # Memorial Day.
        ("2027-05-30", "2027-07-06"),  # July 4 is a Sunday, so Monday is the holiday.
        ("2027-09-06", "2027-10-12"),  # Columbus Day, although the office is open.
        ("2027-10-21", "2027-11-26"),  # Thanksgiving, to a closed Friday.
        ("2027-11-19", "2027-12-24"),  # Christmas Eve is no legal holiday.
    ],
)
def test_a_period_in_weeks_is_calendar_time_and_only_its_last_day_rolls(start, last_day):
    counted = VILLAGE.calendar.seed().count(date.fromisoformat(start), VILLAGE.review.period)
    assert counted.due_on.isoformat() == last_day


def test_a_review_that_ends_on_a_closed_friday(village, on, applicant, clerk, director, as_user):
    on("2027-03-05")
    case = builders.under_review(applicant, clerk)
    receipt = case.notices.latest("pk").html
    for words in ("Friday, April 9, 2027", "fresh 3 weeks"):
        assert words in receipt
    page = text(as_user(applicant).get(case.get_absolute_url()))
    for words in ("35 days left", "The period is 5 weeks", "whether or not the office is open"):
        assert words in page

    reminded = []
    while day := case.reread().review_deadline.remind_on:
        assert state_on(on, day, case) == "under_review"
        reminded.append(f"{day:%a %m/%d}")
    assert reminded == ["Thu 03/25", "Thu 04/01", "Tue 04/06", "Wed 04/07", "Thu 04/08"]
    warning = "1 day left, but no business days"
    assert warning in Email.objects.latest("pk").body
    assert warning in text(as_user(director).get("/staff/"))
    assert state_on(on, "2027-04-09 23:59", case) == "under_review"
    assert state_on(on, "2027-04-10 00:01", case) == "deemed_approved"
    assert case.decisions.get().decided_on == date(2027, 4, 10)


def test_an_answer_starts_its_own_period_and_an_extension_outlasts_it(
    village, on, applicant, clerk, reviewer
):
    case = builders.under_review(applicant, clerk)
    builders.request_information(case, reviewer)
    on("2027-03-20")  # Three weeks on is a Saturday.
    builders.answer(case, applicant)
    assert case.review_deadline.due_on == date(2027, 4, 12)
    filing.grant_extension(case, applicant, until=date(2027, 4, 22))
    assert state_on(on, "2027-04-22", case) == "under_review"
    assert state_on(on, "2027-04-23", case) == "deemed_approved"


def test_twenty_business_days_are_five_four_day_weeks(village, settings, on, applicant, clerk):
    twenty = '\nperiod = { count = 20, unit = "business_days" }'
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace(WEEKS, twenty)
    on("2027-03-05")
    deadline = builders.under_review(applicant, clerk).review_deadline
    assert deadline.due_on == date(2027, 4, 8)
    assert deadline.time_left(office_calendar(), date(2027, 4, 1)) == "4 business days left"


def test_silence_may_approve_only_after_a_longer_period(
    village, settings, on, applicant, clerk, director, as_user
):
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace(
        "# deemed_approval", "deemed_approval"
    )
    silent, late, unswept = (builders.under_review(applicant, clerk) for _ in range(3))
    assert silent.review_deadline.due_on == date(2027, 4, 5)
    assert "by the end of Monday, April 19, 2027" in silent.notices.latest("pk").html
    page = text(as_user(applicant).get(silent.get_absolute_url()))
    assert "sent by Monday, April 19, 2027, the application is approved by law the next" in page

    on("2027-04-06")
    deciding.approve(late, director)
    assert late.state == "approved"
    assert (
        "The answer was due on Monday, April 5" in late.history.get(code="review.overdue").summary
    )
    assert Email.objects.filter(subject__endswith="The answer is overdue").count() == 1

    on("2027-04-19")
    filing.grant_extension(silent, applicant, until=date(2027, 4, 21))
    assert state_on(on, "2027-04-21", silent) == "under_review"
    assert unswept.decisions.get().decided_on == date(2027, 4, 20)
    assert state_on(on, "2027-04-22", silent) == "deemed_approved"
