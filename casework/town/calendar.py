from casework.remembering import remembered
from casework.town.law import current_law
from casework.town.models import Closure, OfficeDays
from standards.calendar import Calendar


@remembered
def office_calendar() -> Calendar:
    """The Town's calendar as it stands, as the value that `standards` counts with."""
    return Calendar(
        rules=tuple(days.rules for days in OfficeDays.objects.all()),
        closures=dict(Closure.objects.filter(planned=True).values_list("day", "name")),
        legal_holidays=current_law().calendar.seed().legal_holidays,
    )
