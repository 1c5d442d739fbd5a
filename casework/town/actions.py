"""The single settings. A letter or deadline that exists keeps the ones that it was made with."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from casework.people.models import User
from casework.refusals import Refused
from casework.town.changes import Change, changing
from casework.town.law import current_law
from casework.town.models import Topic, Town
from standards.calendar import Period, Unit
from standards.wording import every, in_a_row, number

LONGEST_APPEAL = {Unit.DAYS: 365, Unit.BUSINESS_DAYS: 260, Unit.WEEKS: 52}

# These start blank, and blank cannot be right.
MUST_BE_FILLED = {
    Topic.LETTERHEAD: ("address", "Enter the office's address. Letters say to appeal there."),
    Topic.PAYMENT: ("payment_instructions", "Enter how to pay. Every invoice says it."),
    Topic.WETLAND_NOTICE: ("wetland_notice", "Paste in the words of the notice."),
}


def is_blank(topic: Topic, town: Town) -> bool:
    return topic in MUST_BE_FILLED and not getattr(town, MUST_BE_FILLED[topic][0]).strip()


def confirm(director: User, topic: Topic) -> None:
    """Say that a placeholder is right as it stands."""
    with changing(topic, director) as change:
        _check_filled(change)
        change.confirm()


def set_letterhead(
    director: User,
    *,
    department: str,
    address: str,
    phone: str = "",
    email: str = "",
    logo: str | None = None,
) -> None:
    """`logo` is a data URI from `logo.as_data_uri`; blank removes it and None leaves it."""
    with changing(Topic.LETTERHEAD, director) as change:
        logo = change.town.logo if logo is None else logo
        lines = [department, *address.splitlines(), phone, email]
        summary = f"Set the letterhead: {', '.join(filter(None, lines))}."
        if logo != change.town.logo:
            summary += " Set a new logo." if logo else " Removed the logo."
        _save(
            change,
            summary,
            department=department,
            address=address,
            phone=phone,
            email=email,
            logo=logo,
        )


def set_payment(director: User, *, payment_instructions: str, payment_url: str = "") -> None:
    with changing(Topic.PAYMENT, director) as change:
        if payment_url and urlsplit(payment_url).scheme != "https":
            raise Refused("A link for payments must start with https://.", "payment_url")
        link = f"Link: {payment_url}" if payment_url else "No link for paying online."
        summary = f"Set how to pay: {payment_instructions}\n{link}"
        _save(change, summary, payment_instructions=payment_instructions, payment_url=payment_url)


def set_time_to_appeal(director: User, *, appeal_count: int, appeal_unit: Unit) -> None:
    with changing(Topic.APPEALS, director) as change:
        longest = LONGEST_APPEAL[appeal_unit]
        if not 1 <= appeal_count <= longest:
            raise Refused(f"Enter a number from 1 to {longest}.", "appeal_count")
        period = Period(appeal_count, appeal_unit)
        summary = f"Changed the time to appeal from {change.town.appeal_period} to {period}."
        _save(change, summary, appeal_count=appeal_count, appeal_unit=appeal_unit)


def set_rainfall(director: User, *, distribution: str, depths_in: Sequence[Decimal]) -> None:
    with changing(Topic.RAINFALL, director) as change:
        if problem := current_law().rainfall.slip_in(depths_in):
            raise Refused(problem)
        storms = {"distribution": distribution, "rain_in": [float(depth) for depth in depths_in]}
        rainfall = change.town.rainfall if storms == change.town.storms else storms
        _save(change, f"Set the design storms: {describe_storms(storms)}", rainfall=rainfall)


def describe_storms(storms: dict[str, Any]) -> str:
    return f"{storms['distribution']}, with {in_a_row(map(number, storms['rain_in']))} inches."


def set_wetland_notice(director: User, *, wetland_notice: str) -> None:
    with changing(Topic.WETLAND_NOTICE, director) as change:
        _save(change, f"Set the wetland notice: {wetland_notice}", wetland_notice=wetland_notice)


def _save(change: Change, summary: str, **values: Any) -> None:
    town = change.town
    changed = [name for name, value in values.items() if getattr(town, name) != value]
    for name in changed:
        setattr(town, name, values[name])
    _check_filled(change)
    if changed:
        town.save(update_fields=changed)
        change.record(summary)
    else:
        change.confirm()


def _check_filled(change: Change) -> None:
    if is_blank(change.topic, change.town):
        name, message = MUST_BE_FILLED[change.topic]
        raise Refused(message, name)


def set_inspection_intervals(
    director: User, *, owner_inspection_months: int, town_inspection_months: int
) -> None:
    months = {
        "owner_inspection_months": owner_inspection_months,
        "town_inspection_months": town_inspection_months,
    }
    with changing(Topic.INSPECTIONS, director) as change:
        _save(change, f"Set the inspection intervals. {describe_intervals(months)}", **months)


def describe_intervals(months: dict[str, int]) -> str:
    return (
        f"The owner inspects {every(months['owner_inspection_months'])}, and the "
        f"{current_law().town.body} {every(months['town_inspection_months'])}."
    )
