"""The end of an abatement, and the correction of its record."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Max, Min

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from casework.remembering import remembered
from idde.abatement import gate
from idde.abatement.models import Abatement, Entry
from idde.discharges import hooks
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.wording import long_date


@remembered
def is_under_way(discharge: Discharge) -> bool:
    return discharge.abatements.under_way().exists()


@remembered
def last_days(discharge: Discharge) -> list[date | None]:
    return list(discharge.abatements.standing().values_list("finished_on", flat=True))


@remembered
def _any_stands(discharge: Discharge) -> bool:
    return discharge.abatements.standing().exists()


def _still(discharge: Discharge, abatement: Abatement) -> Abatement:
    if found := discharge.abatements.standing().filter(pk=abatement.pk).first():
        return found
    raise Refused("That abatement has been struck.", "abatement")


def _save(discharge: Discharge, act: Act, abatement: Abatement) -> None:
    abatement.save()
    for follow in hooks.ON_ABATEMENT:
        follow(discharge, act)


def _last_day(act: Act, abatement: Abatement, day: date) -> date:
    last_entry = abatement.entries.standing().aggregate(on=Max("on"))["on"]
    return act.true_date(day, "finished_on", not_before=last_entry or abatement.entered_on)


def mark_finished(discharge: Discharge, act: Act, abatement: Abatement, on: date) -> None:
    abatement.finished_on = _last_day(act, abatement, on)
    act.record("abatement.finished", f"Finished the abatement: {abatement.description}", on=on)
    _save(discharge, act, abatement)


@official_act(by=Role.REVIEWER, when=is_under_way)
def finish(
    discharge: Discharge,
    act: Act,
    *,
    finished_on: date,
    description: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    """The time to give notice of the cost runs from this day (§ 266-30C)."""
    abatement = discharge.abatements.under_way().get()
    mind_the_reporter(discharge, act, description)
    abatement.description = description or abatement.description
    mark_finished(discharge, act, abatement, finished_on)
    act.file(uploads, Document.Purpose.PHOTO, dated=finished_on)


def _dates(abatement: Abatement) -> str:
    end = f"finished on {long_date(day)}" if (day := abatement.finished_on) else "not finished"
    return f"begun on {long_date(abatement.entered_on)}, and {end}"


def earliest_entry(discharge: Discharge, ground: str) -> date | None:
    """Emergency steps follow the breach of an order. Nothing precedes the case itself."""
    if ground == Abatement.Ground.SUSPENSION:
        return discharge.suspensions.aggregate(on=Min("disobeyed_on"))["on"] or discharge.filed_on
    return discharge.filed_on


def _move_first_entry(discharge: Discharge, act: Act, abatement: Abatement, day: date) -> None:
    since = earliest_entry(discharge, abatement.ground)
    abatement.entered_on = act.true_date(day, "entered_on", not_before=since)
    second = abatement.entries.correctable().aggregate(on=Min("on"))["on"]
    if second and second < day:
        raise Refused(f"There was a further entry on {long_date(second)}.", "entered_on")
    if abatement.ground == Abatement.Ground.NOTICE:
        abatement.citation = gate.require(discharge, day, "entered_on")
    abatement.entries.filter(is_first=True).update(on=day)


@official_act(by=Role.DIRECTOR, when=_any_stands)
def redate(
    discharge: Discharge,
    act: Act,
    *,
    abatement: Abatement,
    entered_on: date,
    finished_on: date | None,
    reason: str,
) -> None:
    """With no last day, the work is under way again."""
    abatement = _still(discharge, abatement)
    was = _dates(abatement)
    if entered_on != abatement.entered_on:
        _move_first_entry(discharge, act, abatement, entered_on)
    if abatement.finished_on and not finished_on:
        if not discharge.is_open:
            raise Refused("Work cannot be under way on a closed case. Reopen it.", "finished_on")
        if is_under_way(discharge):
            raise Refused("Another abatement is under way. Finish it first.", "finished_on")
    abatement.finished_on = finished_on and _last_day(act, abatement, finished_on)
    if _dates(abatement) == was:
        raise Refused("Neither date differs from the record.")
    summary = f"The abatement was {_dates(abatement)}. The record had it {was}. {reason}"
    act.record("abatement.redated", summary)
    _save(discharge, act, abatement)


@official_act(by=Role.DIRECTOR, when=_any_stands)
def strike(discharge: Discharge, act: Act, *, abatement: Abatement, reason: str) -> None:
    abatement = _still(discharge, abatement)
    abatement.struck_on = act.today
    abatement.entries.standing().update(struck_on=act.today)
    if letter := abatement.letter:
        service.cancel(letter, act.today)
        if letter.deliveries.exclude(served_on=None).exists():
            act.warn("Its letter has gone out. Tell those who got it of the mistake.")
    act.record("abatement.struck", f"Struck as entered in error: {abatement}. {reason}")
    _save(discharge, act, abatement)


@official_act(by=Role.DIRECTOR, when=lambda case: case.entries.correctable().exists())
def strike_entry(discharge: Discharge, act: Act, *, entry: Entry, reason: str) -> None:
    if not discharge.entries.correctable().filter(pk=entry.pk).update(struck_on=act.today):
        raise Refused("That is already struck, or goes only with its abatement.", "entry")
    act.record("abatement.entry_struck", f"Struck as entered in error: {entry}. {reason}")


def before_closing(discharge: Discharge, act: Act, outcome: str) -> None:
    if is_under_way(discharge):
        raise Refused("An abatement is under way. Record its last day first.")
