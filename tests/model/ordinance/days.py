"""Business days (§ 266-5) and calendar days (Wis. Stat. 990.001(4) and 995.20)."""

from calendar import MONDAY, SATURDAY, SUNDAY, THURSDAY, monthcalendar, monthrange
from datetime import date, timedelta
from functools import cache

DAY = timedelta(days=1)


def nth(year, month, weekday, place):
    """Counted from 0. The last is -1."""
    days = [week[weekday] for week in monthcalendar(year, month) if week[weekday]]
    return date(year, month, days[place])


@cache
def office_holidays(year):
    """New Year's Day, Memorial Day, July 4, Labor Day, Thanksgiving and Christmas."""
    return {
        *(date(year, 1, 1), date(year, 7, 4), date(year, 12, 25)),
        *(nth(year, 5, MONDAY, -1), nth(year, 9, MONDAY, 0), nth(year, 11, THURSDAY, 3)),
    }


@cache
def legal_holidays(year):
    federal = {nth(year, 1, MONDAY, 2), nth(year, 2, MONDAY, 2), nth(year, 10, MONDAY, 1)}
    federal |= {date(year, 6, 19), date(year, 11, 11)}
    elections = {nth(year, 8, MONDAY + 1, 1), nth(year, 11, MONDAY, 0) + DAY}
    return office_holidays(year) | federal | (set() if year % 2 else elections)


@cache
def is_business_day(day):
    """A holiday on a Saturday closes the Friday before, and one on a Sunday the Monday after."""
    observed = {MONDAY: day - DAY, SATURDAY - 1: day + DAY}.get(day.weekday(), day)
    is_holiday = any(each in office_holidays(each.year) for each in (day, observed))
    return day.weekday() < SATURDAY and not is_holiday


@cache
def business_days(start, count):
    """The first day is never counted. A negative count runs backward."""
    day = start
    for _ in range(abs(count)):
        while not is_business_day(day := day + (DAY if count > 0 else -DAY)):
            pass
    return day


@cache
def calendar_days(start, count):
    """The period runs on past a weekend, a legal holiday, and the Monday after a Sunday's."""
    day = start + count * DAY
    sunday = day - DAY if (day - DAY).weekday() == SUNDAY else day
    if day.weekday() >= SATURDAY or {day, sunday} & legal_holidays(day.year):
        return calendar_days(day, 1)
    return day


def months(start, count):
    year, month = divmod(start.year * 12 + start.month - 1 + count, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def span(first, last):
    """Both days included."""
    return {first + n * DAY for n in range((last - first).days + 1)}
