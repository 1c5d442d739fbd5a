import csv
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import holidays
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.calendar import Calendar, OfficeRules, Period, Unit
from tests.standards.law import LAW

CALENDAR = LAW.calendar.seed()
CASES = list(csv.DictReader(Path(__file__).with_name("deadlines.csv").read_text().splitlines()))
days = st.dates(date(2022, 1, 1), date(2058, 12, 31))

# The six closures as the `holidays` package dates them, with their observed days.
NAMES = ("New Year", "Memorial", "Independence Day", "Labor", "Thanksgiving", "Christmas Day")
CLOSED = [
    day for day, name in holidays.US(years=range(2018, 2063)).items() if name.startswith(NAMES)
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["shows"])
def test_business_days_are_counted_as_the_worked_cases_count_them(case):
    due = CALENDAR.add_business_days(date.fromisoformat(case["start"]), int(case["business_days"]))
    assert due.isoformat() == case["date"]


@settings(max_examples=400)
@given(
    start=days,
    count=st.integers(-90, 90).filter(bool),
    weekdays=st.frozensets(st.integers(0, 6), min_size=1),
    closures=st.lists(st.integers(-60, 60), max_size=6),
)
def test_business_days_agree_with_numpy(start, count, weekdays, closures):
    extra = [start + timedelta(offset) for offset in closures]
    rules = replace(CALENDAR.rules[0], weekdays=weekdays)
    calendar = Calendar((rules,), dict.fromkeys(extra, "Closed"))
    expected = np.busday_offset(
        start,
        count,
        roll="backward" if count > 0 else "forward",
        weekmask=[day in weekdays for day in range(7)],
        holidays=CLOSED + extra,
    )
    assert calendar.add_business_days(start, count) == expected.item()


@given(start=days, count=st.integers(1, 60))
def test_every_day_of_a_period_is_counted_or_explained(start, count):
    counted = CALENDAR.count(start, Period(count, Unit.BUSINESS_DAYS))
    assert (counted.due_on - start).days == count + len(counted.skipped)
    assert CALENDAR.business_days_between(start, counted.due_on) == count


def test_new_years_day_on_a_saturday_closes_the_last_friday_of_the_year_before():
    assert CALENDAR.why_closed(date(2027, 12, 31)) == "New Year's Day (observed)"


def test_new_office_days_do_not_recount_the_days_before_them():
    four_days = OfficeRules(frozenset(range(4)), effective_on=date(2027, 3, 8))
    calendar = Calendar((*CALENDAR.rules, four_days))
    # March 2 to 5, then 8 to 11, then 15 and 16.
    assert calendar.add_business_days(date(2027, 3, 1), 10) == date(2027, 3, 16)


@pytest.mark.parametrize(
    ("start", "due", "why"),
    [
        ("2027-03-01", "2027-03-31", "a Wednesday stands"),
        ("2027-03-04", "2027-04-05", "a closed Saturday runs to Monday"),
        ("2027-01-16", "2027-02-16", "Presidents' Day, although the office is open"),
        ("2027-06-04", "2027-07-06", "July 4 on a Sunday is kept on Monday"),
        ("2028-07-09", "2028-08-09", "the August primary of an even year"),
        ("2028-10-08", "2028-11-08", "the November general election"),
        ("2027-10-03", "2027-11-02", "an odd year has no general election"),
    ],
)
def test_calendar_days_never_end_on_a_weekend_or_legal_holiday(start, due, why):
    counted = CALENDAR.count(date.fromisoformat(start), Period(30, Unit.DAYS))
    assert counted.due_on.isoformat() == due, why


def test_the_legal_holidays_include_every_federal_one():
    ours = {h.falls_on(year) for h in CALENDAR.legal_holidays for year in range(2022, 2060)}
    assert set(holidays.US(years=range(2022, 2060), observed=False)) <= ours


def test_a_period_in_weeks_is_seven_days_each():
    assert CALENDAR.count(date(2027, 3, 1), Period(5, Unit.WEEKS)).due_on == date(2027, 4, 5)
