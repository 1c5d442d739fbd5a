"""The dated fee schedule (§ 266-13). A fee is billed into the ledger, so no change reaches it."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from casework.people.models import User
from casework.refusals import Refused
from casework.town.changes import changing
from casework.town.law import current_law
from casework.town.models import FeeSchedule, Topic
from standards.profile import Rate
from standards.site import Activity
from standards.wording import dollars, in_a_row, long_date, number


def chargeable() -> dict[Activity, str]:
    """The title of each activity that a project can be filed as."""
    rows = current_law().activities
    return {activity: row.title for activity, row in rows.items() if row.fee or row.requires}


def rates_of(schedule: FeeSchedule) -> dict[Activity, Rate]:
    return {activity: schedule.rate_for(activity) for activity in chargeable()}


def describe(rate: Rate) -> str:
    extras = []
    if rate.per_disturbed_acre:
        extras.append(f"{dollars(rate.per_disturbed_acre)} per disturbed acre")
    if rate.per_impervious_sf or rate.per_redeveloped_sf:
        other = rate.per_redeveloped_sf
        instead = "" if other is None else f" ({_price(other)} on redevelopment)"
        extras.append(f"{_price(rate.per_impervious_sf)} per impervious square foot{instead}")
    return f"{dollars(rate.base)} plus {in_a_row(extras)}" if extras else dollars(rate.base)


def _price(per_sf: Decimal) -> str:
    return dollars(per_sf) if per_sf == round(per_sf, 2) else f"${number(per_sf)}"


def save_schedule(
    director: User,
    *,
    effective_on: date,
    resolution: str,
    rates: Mapping[Activity, Rate],
    replacing: FeeSchedule | None = None,
) -> None:
    """Add a schedule, or change one that is not yet in force. One for today replaces today's."""
    with changing(Topic.FEES, director) as change:
        if effective_on < change.today:
            raise Refused("New fees cannot start in the past.", "effective_on")
        if set(rates) != set(chargeable()):
            raise Refused("Give a fee for every activity.")
        old = FeeSchedule.objects.filter(pk=replacing.pk).first() if replacing else None
        same_day = FeeSchedule.objects.filter(effective_on=effective_on).first()
        unchanged = same_day and (same_day.resolution, rates_of(same_day)) == (resolution, rates)
        if unchanged and old in (None, same_day):
            if effective_on == change.today:
                change.confirm()
            return
        if old:
            _check_not_in_force(old, change.today)
        if same_day and same_day != old and effective_on > change.today:
            raise Refused(
                f"Other fees already start on {long_date(effective_on)}. Change those instead.",
                "effective_on",
            )

        replaced = [schedule for schedule in dict.fromkeys([old, same_day]) if schedule]
        FeeSchedule.objects.filter(pk__in=[gone.pk for gone in replaced]).delete()
        # A changed schedule keeps its id, and so the address of its page.
        schedule = FeeSchedule.objects.create(
            pk=old.pk if old else None, effective_on=effective_on, resolution=resolution
        )
        for activity, rate in rates.items():
            schedule.add_rate(activity, rate)
        lines = [f"Set the fees from {long_date(effective_on)} ({resolution})."]
        lines += [f"They replace those from {long_date(gone.effective_on)}." for gone in replaced]
        lines += [f"{title}: {describe(rates[key])}." for key, title in chargeable().items()]
        change.record("\n".join(lines), confirms=effective_on == change.today)


def delete_schedule(director: User, schedule: FeeSchedule) -> None:
    with changing(Topic.FEES, director) as change:
        if current := FeeSchedule.objects.filter(pk=schedule.pk).first():
            _check_not_in_force(current, change.today)
            current.delete()
            change.record(
                f"Deleted the fees that were to start {long_date(current.effective_on)}.",
                confirms=False,
            )


def _check_not_in_force(schedule: FeeSchedule, today: date) -> None:
    if schedule.effective_on <= today:
        raise Refused("These fees have taken effect, and stay on record. Add new ones instead.")
