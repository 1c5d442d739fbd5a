"""Keeping the list of outfalls. Any staff member may."""

from datetime import date
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.utils import timezone

from casework.people.models import User
from casework.refusals import Refused
from idde.outfalls.models import Outfall
from standards.wording import long_date


def refuse_future(day: date | None, name: str) -> None:
    if day and day > timezone.localdate():
        raise Refused(f"{long_date(day)} is in the future. Check the year.", name)


def add(user: User, **particulars: Any) -> Outfall:
    return describe(Outfall(), user, **particulars)


def describe(outfall: Outfall, user: User, **particulars: Any) -> Outfall:
    """Set any of an outfall's fields, or its `place`."""
    if not user.powers():
        raise PermissionDenied
    for name, value in particulars.items():
        setattr(outfall, name, value)
    refuse_future(outfall.screened_before, "screened_before")
    if outfall.priority and not outfall.priority_reason:
        raise Refused("Say why it is a priority.", "priority_reason")
    if outfall.priority_reason and not outfall.priority:
        raise Refused("Mark it as a priority, or clear this reason.", "priority_reason")
    try:
        with transaction.atomic():
            outfall.save()
    except IntegrityError as error:
        message = f"Another outfall, in use or retired, already has the ID {outfall.code}."
        raise Refused(message, "code") from error
    return outfall


def retire(outfall: Outfall, user: User, *, reason: str) -> None:
    """It leaves the schedule, and keeps its ID and its screenings."""
    if not outfall.retired_on:
        describe(outfall, user, retired_on=timezone.localdate(), retired_because=reason)


def restore(outfall: Outfall, user: User) -> None:
    describe(outfall, user, retired_on=None, retired_because="")
