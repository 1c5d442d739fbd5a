"""Recording a screening, and following it up."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, acting_on, official_act
from casework.documents.models import Upload
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.town.law import current_law
from casework.town.models import StoredProfile
from idde.discharges import opening
from idde.discharges.models import Discharge
from idde.outfalls.inventory import refuse_future
from idde.outfalls.models import Outfall, Screening
from standards.screening import Measured, rate
from standards.wording import long_date

SCREENER = Role.REVIEWER


class SentBefore(Refused):
    """The form's key has already made a screening, which says something else."""


@transaction.atomic
def screen(
    outfall: Outfall,
    user: User,
    *,
    key: UUID,
    screened_on: date,
    dry_hours: int,
    flow: str,
    rain_in: Decimal | None = None,
    indicators: Mapping[str, Mapping[str, Any]] | None = None,
    readings: Mapping[str, Measured] | None = None,
    obvious: bool = False,
    notes: str = "",
    photos: Sequence[Upload] = (),
) -> Screening:
    """The same entries under the same key give back the first screening, and add none."""
    if SCREENER not in user.powers():
        raise PermissionDenied
    outfall = Outfall.objects.select_for_update().get(pk=outfall.pk)
    entries = {
        "outfall": outfall,
        "screened_by": user,
        "screened_on": screened_on,
        "dry_hours": dry_hours,
        "rain_in": rain_in,
        "flow": flow,
        "indicators": dict(indicators or {}),
        "readings": {name: str(value) for name, value in (readings or {}).items()},
        "obvious": obvious,
        "notes": notes,
    }
    if earlier := Screening.objects.filter(key=key).first():
        _check_repeat(earlier, entries, photos)
        return earlier
    _check_date(outfall, screened_on)
    screening = Screening(key=key, profile=StoredProfile.current(), **entries)
    screening.was_dry = dry_hours >= screening.rules.dry_hours
    screening.rating = rate(
        (seen["severity"] for seen in screening.indicators.values()),
        exceedances=len(screening.exceedances),
        obvious=obvious,
    )
    screening.is_lead = screening.points_to_a_discharge()
    screening.save()
    screening.photos.set(photos)
    return screening


def _check_repeat(earlier: Screening, entries: dict[str, Any], photos: Sequence[Upload]) -> None:
    same_photos = {p.sha256 for p in photos} == {p.sha256 for p in earlier.photos.all()}
    if not same_photos or any(getattr(earlier, name) != value for name, value in entries.items()):
        raise SentBefore(
            "This form was already saved once, with other entries. Save again to keep these as "
            "a second screening, and then strike the first if it was wrong."
        )


def _check_date(outfall: Outfall, day: date) -> None:
    refuse_future(day, "screened_on")
    if day < current_law().discharge.adopted_on:
        message = f"{long_date(day)} is before the ordinance was adopted. Check the year."
        raise Refused(message, "screened_on")
    if outfall.retired_on and day > outfall.retired_on:
        message = f"This outfall was retired on {long_date(outfall.retired_on)}. Restore it first."
        raise Refused(message, "screened_on")


def _locked(screening: Screening) -> Screening:
    return Screening.objects.select_for_update().get(pk=screening.pk)


def _free(screening: Screening) -> Screening:
    screening = _locked(screening)
    if screening.struck_on:
        raise Refused("That screening was struck.")
    if screening.discharge_id:
        raise Refused("That screening has already been followed up.")
    return screening


def _note(act: Act, screening: Screening, code: str, words: str) -> None:
    summary = f"{screening}, rated {screening.rating}: {words}"
    act.record(code, summary, staff_only=True, screening=screening.pk)


@transaction.atomic
def open_investigation(screening: Screening, user: User) -> Discharge:
    """Once only. The Town learned of the discharge on the day of the screening."""
    if SCREENER not in user.powers():
        raise PermissionDenied
    screening = _free(screening)
    outfall = screening.outfall
    discharge, act = opening.begin(
        user,
        Discharge.Source.SCREENING,
        address=", ".join(filter(None, (str(outfall), outfall.location))),
        place=outfall.place,
        on=screening.screened_on,
    )
    screening.discharge, screening.opened_it = discharge, True
    screening.save()
    _note(act, screening, "screening.tied", "this case was opened from it.")
    marked = "".join(f" {m.reading.title}: {m}." for m in screening.measurements if m.is_lead)
    text = f"{screening} rated the outfall {screening.rating}.{marked}"
    act.email_staff("Opened from a screening", text, urgent=True)
    return discharge


@transaction.atomic
def set_aside(screening: Screening, user: User, *, reason: str) -> None:
    """Decide that a lead needs no case. One can still be opened from it."""
    if SCREENER not in user.powers():
        raise PermissionDenied
    waiting = Screening.objects.to_follow_up().filter(pk=_locked(screening).pk)
    today = timezone.localdate()
    if not waiting.update(set_aside_on=today, set_aside_by=user, set_aside_because=reason):
        raise Refused("That screening is not waiting to be followed up.")


@official_act(by=SCREENER, when=lambda discharge: discharge.is_open)
def tie(discharge: Discharge, act: Act, *, screening: Screening) -> None:
    """A report that staff have gone out to look into is under investigation."""
    screening = _free(screening)
    screening.discharge = discharge
    screening.save()
    opening.start_investigating(discharge, act)
    _note(act, screening, "screening.tied", "added to this case.")


@official_act(by=SCREENER)
def untie(discharge: Discharge, act: Act, *, screening: Screening) -> None:
    screening = _locked(screening)
    if screening.discharge_id != discharge.pk:
        raise Refused("That screening is not part of this case.")
    if screening.opened_it:
        raise Refused("The case was opened from that screening. Close the case instead.")
    screening.discharge = None
    screening.save()
    _note(act, screening, "screening.untied", "taken off this case.")


def may_strike(screening: Screening, user: User) -> bool:
    """The Director or the screener, but nobody whom its case concerns."""
    powers = screening.discharge.roles_of(user) if screening.discharge else user.powers()
    return Role.DIRECTOR in powers or (SCREENER in powers and user == screening.screened_by)


@transaction.atomic
def strike(screening: Screening, user: User, *, reason: str) -> None:
    """It stays on file and counts for nothing. A case that it is part of goes on."""
    screening.refresh_from_db()
    if not may_strike(screening, user):
        raise PermissionDenied
    if screening.discharge:  # The case is locked first, as it is in every act.
        with acting_on(screening.discharge, user) as act:
            _note(act, screening, "screening.struck", f"struck as entered in error. {reason}")
    standing = Screening.objects.standing().filter(pk=screening.pk, discharge=screening.discharge)
    if not standing.update(struck_on=timezone.localdate(), struck_by=user, struck_because=reason):
        raise Refused("That screening was struck, or changed, a moment ago. Look at it again.")
    screening.refresh_from_db()
