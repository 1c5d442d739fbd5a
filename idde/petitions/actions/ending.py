"""The ways in which a petition ends without a hearing, and the mending of wrong entries."""

from collections.abc import Sequence
from datetime import date

from django.core.exceptions import PermissionDenied

from casework.acts import Act, can, official_act, settle
from casework.documents.models import Document, Upload
from casework.hearings.actions import voted
from casework.people.models import Role
from casework.refusals import Refused
from idde.petitions import parties, timeliness
from idde.petitions.actions import filing, ruling
from idde.petitions.models import Petition
from standards.wording import long_date


def _end(petition: Petition, act: Act, on: date, title: str, summary: str, reason: str) -> None:
    settle(petition.concerns)
    ruling.wind_up(petition, on)
    petition.withdraw()
    petition.save()
    parties.record_on_both(petition, act, petition.result or "withdrawn", f"{summary} {reason}", on)
    parties.write(petition, act, "petition_news", title, summary, reason=reason)
    act.email_staff(title, summary, Role.CLERK, Role.REVIEWER)
    if petition.decision.stands:
        with act.also(petition.concerns) as (discharge, on_discharge):
            petition.contest.withdrawn(discharge, on_discharge, petition.decision)


@official_act(by=filing.PARTY_OR_CLERK, when=can(Petition.withdraw))
def withdraw(
    petition: Petition,
    act: Act,
    *,
    reason: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Only the petitioner can, and not so as to escape a vote that has been taken."""
    if Role.APPLICANT in petition.roles_of(act.officer) and not petition.is_brought_by(act.officer):
        raise PermissionDenied
    if item := voted(petition):
        day = long_date(item.meeting.day)
        raise Refused(f"The board voted on it on {day}, so it can no longer be withdrawn.")
    on = act.arrival(received_on, not_before=petition.filed_on)
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    summary = f"{petition.number} was withdrawn on {long_date(on)}, and will not be heard."
    _end(petition, act, on, f"{petition.noun.capitalize()} withdrawn", summary, reason)


def is_moot(petition: Petition) -> bool:
    return petition.is_pending and not petition.decision.stands


@official_act(by=Role.CLERK, when=is_moot)
def close_as_moot(petition: Petition, act: Act) -> None:
    """What it contests was taken back, or was reversed on someone else's petition."""
    petition.result = Petition.Result.MOOT
    summary = f"{petition.number} is closed, because {petition.contested} no longer stands."
    _end(petition, act, act.today, "No hearing is needed", summary, "")


def is_clerks_entry(petition: Petition) -> bool:
    return petition.is_pending and petition.on_paper


@official_act(by=Role.CLERK, when=is_clerks_entry)
def strike(petition: Petition, act: Act, *, reason: str) -> None:
    """It was entered on the wrong decision or in the wrong name, or was no petition at all."""
    petition.result = Petition.Result.STRUCK
    summary = f"{petition.number} was entered in error, and is struck."
    _end(petition, act, act.today, "An entry is struck", summary, reason)


@official_act(by=Role.CLERK, when=is_clerks_entry)
def correct_receipt(petition: Petition, act: Act, *, on: date, reason: str) -> None:
    """The paper truly arrived on another day, from which the time to hear it is counted anew."""
    assert petition.filed_on
    act.true_date(on, "on", not_before=petition.decision.decided_on)
    if on == petition.filed_on:
        raise Refused("The record already shows that date.", "on")
    if (hearing := petition.heard_on or petition.hearing_on) and hearing < on:
        raise Refused(f"That is after its hearing, on {long_date(hearing)}.", "on")
    was, petition.filed_on = long_date(petition.filed_on), on
    with act.also(petition.concerns) as (_, on_discharge):
        filing.hold(petition, on_discharge)
    timeliness.start_hearing_period(petition, act)
    summary = f"{petition.number} was received on {long_date(on)}, not {was}."
    parties.record_on_both(petition, act, "redated", f"{summary} {reason}")
    summary = f"{summary} {timeliness.lateness(petition)}".strip()
    parties.write(petition, act, "petition_news", "Date corrected", summary, reason=reason)


def may_reinstate(petition: Petition) -> bool:
    return petition.state == Petition.State.WITHDRAWN and petition.decision.stands


@official_act(by=Role.CLERK, when=may_reinstate)
def reinstate(petition: Petition, act: Act, *, reason: str) -> None:
    """It was ended in error. Its date of receipt and its stay are as they were."""
    filing.refuse_if_repeated(petition.decision, petition.addressee)
    settle(petition.concerns)
    hearing_on = petition.hearing_on
    petition.revive()
    if petition.designee:
        petition.set_hearing(hearing_on)
    petition.result = ""
    petition.save()
    timeliness.note_hearing(petition, act, petition.heard_on)
    summary = f"{petition.number} was ended in error, and is pending again."
    parties.record_on_both(petition, act, "reinstated", f"{summary} {reason}")
    title = f"{petition.noun.capitalize()} reinstated"
    parties.write(petition, act, "petition_news", title, summary, reason=reason)
    with act.also(petition.concerns) as (_, on_discharge):
        filing.hold(petition, on_discharge)
