from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from casework.fields import DateField
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from casework.town.models import OfficeDays
from standards.calendar import Calendar, Period, Unit
from stormwater_portal.management import database

MOST_DAYS = 10_000


class Command(BaseCommand):
    help = "Print the date that many business days after START, on the office's calendar."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("start", metavar="START", help="Such as 2027-03-05 or 3/5/2027.")
        parser.add_argument("days", metavar="DAYS", type=int, help="Negative counts backward.")
        parser.add_argument(
            "--unit",
            choices=[unit.value for unit in Unit],
            default=Unit.BUSINESS_DAYS.value,
            help="What DAYS counts. Days or weeks run past a weekend or legal holiday.",
        )

    def handle(self, *, start: str, days: int, unit: str, **options: Any) -> None:
        try:
            day = DateField().clean(start)
        except ValidationError as error:
            raise CommandError(f"START: cannot use {start!r}. {error.messages[0]}") from error
        if abs(days) > MOST_DAYS:
            raise CommandError(f"DAYS must be between -{MOST_DAYS:,} and {MOST_DAYS:,}.")
        if unit == Unit.BUSINESS_DAYS or not days:
            last_day = _calendar().add_business_days(day, days)
        elif days > 0:
            last_day = _calendar().count(day, Period(days, Unit(unit))).due_on
        else:
            last_day = _calendar().last_day_for_notice(day, Period(-days, Unit(unit)))
        self.stdout.write(last_day.isoformat())


def _calendar() -> Calendar:
    """The profile stands in only where the Town cannot yet have edited anything."""
    database.require_reachable()
    if OfficeDays._meta.db_table not in connection.introspection.table_names():
        return current_law().calendar.seed()
    database.require_migrated()
    return office_calendar()
