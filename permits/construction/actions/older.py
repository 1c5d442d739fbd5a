"""Permits that were granted before the portal. Nothing here writes to anyone or starts a clock.

A `source` says where the facts came from, such as "row 7 of permits.csv".
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from casework.acts import Act
from casework.cases.succession import Successor, install
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.construction.models import Permit
from standards.wording import in_a_row, long_date

State = Permit.State


def not_in_the_future(act: Act, **days: date | None) -> None:
    """An older record may be far older than the ordinance, so no day is too early."""
    for name, day in days.items():
        if day and day > act.today:
            raise Refused(f"{long_date(day)} is in the future. Check the year.", name)


def check_dates(permit: Permit, act: Act) -> None:
    approved_on, issued_on, closed_on = permit.filed_on, permit.issued_on, permit.closed_on
    not_in_the_future(act, issued_on=issued_on, approved_on=approved_on, closed_on=closed_on)
    status = permit.state_label.lower()
    if permit.state == State.HELD and issued_on:
        raise Refused("A permit that is held has not been issued. Clear the date.", "issued_on")
    if not (issued_on or (approved_on and permit.state in (State.HELD, State.VOID))):
        name = "approved_on" if permit.state == State.HELD else "issued_on"
        raise Refused(f"A permit that is {status} needs this date.", name)
    if issued_on and approved_on and issued_on < approved_on:
        raise Refused(f"That is before its approval, on {long_date(approved_on)}.", "issued_on")
    if closed_on and permit.state not in (State.CLOSED, State.VOID):
        raise Refused(f"It has a date of closing, but its status is {status}.", "closed_on")
    if closed_on and issued_on and closed_on < issued_on:
        raise Refused(f"That is before it was issued, on {long_date(issued_on)}.", "closed_on")


def enter_permit(
    permit: Permit, act: Act, *, holder: Successor, parcels: Sequence[Parcel], source: str
) -> None:
    """Number and save a permit as it stands. Its `filed_on` is the day of its approval.

    It takes a number of that year, so that this year's numbers count only this year's permits.
    """
    permit.filed_on = permit.filed_on or permit.issued_on
    check_dates(permit, act)
    assert permit.filed_on
    if not holder.address and permit.state not in (State.CLOSED, State.VOID):
        raise Refused("An open permit needs an address for its letters.", "mailing_address")
    permit.kind, permit.imported_on = "permit", act.today
    if permit.is_halted:
        permit.older_halt, permit.resumes_as = permit.state, State.UNDER_CONSTRUCTION
    permit.take_number(permit.filed_on)
    if permit.old_id == permit.number:
        permit.old_id = ""
    permit.save()
    permit.parcels.add(*parcels)
    install(act, holder, permit.filed_on)
    summary = f"Imported from {source}, as {permit.state_label.lower()}."
    dates: dict[str, Any] = {"issued_on": permit.issued_on, "closed_on": permit.closed_on}
    act.record("permit.imported", summary, old_id=permit.old_id, **dates)
    permit.save()


def record_changes(act: Act, changes: Mapping[str, tuple[Any, Any]], source: str) -> None:
    """Each change is a pair, of what the record said and what it now says, under its title."""
    act.record(
        f"{act.case.kind}.reimported",
        f"Changed by {source}: {in_a_row([title.lower() for title in changes])}.",
        was={title: was for title, (was, _) in changes.items()},
        now={title: now for title, (_, now) in changes.items()},
    )
