"""Recording that the report went to the state, and asking for it until it has."""

from collections.abc import Mapping
from datetime import date, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from casework.cases.chores import Chore, Desk, Listing
from casework.cases.models import Case
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.town.law import current_law
from idde.outfalls.inventory import refuse_future
from standards.wording import long_date
from stormwater_portal.reporting.annual.worksheet import Worksheet
from stormwater_portal.reporting.models import Filing

FILER = Role.DIRECTOR
# By then it was surely filed without a word to the portal.
ASK_AFTER_DUE = timedelta(days=90)
URGENT_WITHIN = timedelta(days=7)


@transaction.atomic
def mark_filed(
    year: int, user: User, *, filed_on: date, seen: str, typed: Mapping[str, int | None]
) -> Filing:
    """`seen` is the worksheet's fingerprint. `typed` has the lines that the portal cannot count."""
    if FILER not in user.powers():
        raise PermissionDenied
    refuse_future(filed_on, "filed_on")
    if filed_on.year <= year:
        raise Refused(f"The report covers all of {year}, so it is filed after that.", "filed_on")
    worksheet = Worksheet(year, user)
    if seen != worksheet.fingerprint:
        raise Refused("The worksheet has changed since you opened it. Check it, and save again.")
    if worksheet.filing and filed_on < worksheet.filing.filed_on:
        first = long_date(worksheet.filing.filed_on)
        raise Refused(f"An amendment cannot come before the filing of {first}.", "filed_on")
    figures = {key: typed.get(key) if n is None else n for key, n in worksheet.figures.items()}
    return Filing.objects.create(year=year, filed_on=filed_on, figures=figures, recorded_by=user)


def strike(filing: Filing, user: User) -> None:
    if FILER not in user.powers():
        raise PermissionDenied
    Filing.objects.standing().filter(pk=filing.pk).update(struck_on=timezone.localdate())


def chores(desk: Desk) -> list[Chore]:
    """Only for a year of which the portal holds something."""
    rules, year = current_law().reporting, desk.today.year - 1
    due_on = rules.due_on(year)
    in_season = -ASK_AFTER_DUE <= due_on - desk.today <= timedelta(days=rules.remind_days_before)
    if FILER not in desk.powers or not in_season:
        return []
    has_records = Case.objects.filter(filed_on__lte=date(year, 12, 31)).exists()
    if not has_records or Filing.objects.standing().filter(year=year).exists():
        return []
    worksheet = Listing(f"Annual report worksheet, {year}", reverse("annual_report", args=[year]))
    text = f"File the annual report by {long_date(due_on)}, and mark it as filed"
    return [Chore(worksheet, text, urgent=due_on - desk.today <= URGENT_WITHIN)]
