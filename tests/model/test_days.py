"""The model's calendar shares no code with the portal's, so each checks the other."""

from datetime import date

from casework.town.calendar import office_calendar
from standards.calendar import Period, Unit
from tests.model.ordinance import days


def test_both_calendars_count_alike_from_every_day_of_eight_years(db):
    """A walk meets few holidays, so they are all tried here."""
    calendar = office_calendar()

    for day in days.span(date(2026, 1, 1), date(2033, 12, 31)):
        assert calendar.add_business_days(day, 1) == days.business_days(day, 1)
        assert calendar.add_business_days(day, -3) == days.business_days(day, -3)
        assert calendar.count(day, Period(30, Unit.DAYS)).due_on == days.calendar_days(day, 30)
