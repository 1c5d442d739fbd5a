"""Reaching the tax roll of the year in which the work was finished (§ 266-14K)."""

from datetime import date

from casework.costs.models import Work
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from standards.calendar import DAY


def roll_closes(year: int) -> date:
    """The county sets this day, so it is today's and not that of any case's profile."""
    terms = current_law().enforcement
    return date(year, terms.roll_closes_month, terms.roll_closes_day)


def open_roll(day: date) -> int:
    """The year of the first roll that a charge made on that day can still reach."""
    return day.year if day <= roll_closes(day.year) else day.year + 1


def last_day_to_invoice(work: Work) -> date:
    """The last on which an unpaid invoice would be delinquent by the day that the roll closes."""
    closes, period = roll_closes(work.finished_on.year), work.case.law.enforcement.time_to_pay
    calendar = office_calendar()
    day = calendar.last_day_for_notice(closes, period)
    while calendar.count(day, period).due_on >= closes:
        day -= DAY
    return day


def lateness(work: Work, invoiced_on: date) -> str:
    """Why an invoice of that date misses the roll of the work's own year, if it does."""
    last, law = last_day_to_invoice(work), work.case.law
    if invoiced_on <= last:
        return ""
    what = "The work ended" if work.finished_on > last else "An invoice comes"
    return (
        f"{what} too late for the {work.finished_on.year} tax roll, which "
        f"{law.sections.cost_recovery} names. Anything unpaid would go on a later roll "
        f"({law.sections.special_charges}). Ask the {law.enforcement.attorney_title} if in doubt."
    )
