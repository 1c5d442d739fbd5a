"""Notice of a hearing, and the counting of a board's quorum and votes."""

from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta

from standards.wording import long_date

WEEK = timedelta(weeks=1)


def last_days_to_publish(hearing_on: date, insertions: int, days_before: int) -> list[date]:
    """One for each insertion, a week apart, as a weekly newspaper would run them."""
    last = hearing_on - timedelta(days=days_before)
    return [last - WEEK * earlier for earlier in reversed(range(insertions))]


def _sunday(day: date) -> date:
    return day - timedelta(days=day.isoweekday() % 7)


def _run(published: Collection[date], week: date) -> int:
    """How many consecutive weeks, ending with this one, have an insertion."""
    weeks, count = {_sunday(day) for day in published}, 0
    while week - WEEK * count in weeks:
        count += 1
    return count


def next_insertion_by(
    published: Collection[date], hearing_on: date, insertions: int, days_before: int
) -> date | None:
    """The last day for the next insertion, even if it has passed. None once notice is complete.

    Weeks run from Sunday to Saturday. An insertion that comes too late counts for nothing.
    """
    last_days = last_days_to_publish(hearing_on, insertions, days_before)
    if not last_days:
        return None
    timely = [day for day in published if day <= last_days[-1]]
    if not timely:
        return last_days[0]
    if any(_run(timely, _sunday(day)) >= insertions for day in timely):
        return None
    latest = _sunday(max(timely))
    return min(last_days[_run(timely, latest)], latest + 2 * WEEK - timedelta(days=1))


def publication_fault(
    published: Collection[date], hearing_on: date, insertions: int, days_before: int
) -> str:
    """What is wrong with the insertions so far. One that is yet to come is no fault."""
    if next_insertion_by(published, hearing_on, insertions, days_before) is None or not published:
        return ""
    last_day, latest = hearing_on - timedelta(days=days_before), max(published)
    if latest > last_day:
        return (
            f"The last insertion must be at least {days_before} days before the hearing: "
            f"by {long_date(last_day)}."
        )
    run = _run(published, _sunday(latest))
    if _sunday(latest) + WEEK * (insertions - run) > last_day:
        return f"Too few weeks are left for {insertions} insertions by {long_date(last_day)}."
    if run < len(set(published)):
        return f"The {insertions} insertions must be in consecutive weeks, one in each."
    return ""


def public_notice_by(starts_at: datetime, hours: int) -> datetime:
    """Hours that really pass, whatever the clocks do in between."""
    return (starts_at.astimezone(UTC) - timedelta(hours=hours)).astimezone(starts_at.tzinfo)


def majority_of(count: int) -> int:
    return count // 2 + 1


def has_quorum(sitting: int, seats: int) -> bool:
    """A majority of the seats, filled or not. A member who is recused does not sit."""
    return sitting >= majority_of(seats)


def carries(ayes: int, sitting: int) -> bool:
    """A majority of those who sit. So an abstention is not a yes, and a tie fails."""
    return ayes >= majority_of(sitting)
