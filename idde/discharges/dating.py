"""The day that a case runs from: the first on which the Town knew of the discharge."""

from datetime import date

from casework.acts import Act, official_act
from casework.people.models import STAFF
from casework.refusals import Refused
from idde.discharges import hooks
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge, Observation
from standards.wording import long_date


def _first_word(discharge: Discharge) -> date:
    reported = [day for find in hooks.REPORTED_ON for day in find(discharge)]
    merged = Discharge._base_manager.filter(merged_into=discharge)
    return min([discharge.learned_on, *reported, *merged.values_list("learned_on", flat=True)])


def _first_step(discharge: Discharge) -> date:
    entries = discharge.observations.standing().values_list("observed_on", flat=True)
    steps = (*entries, discharge.confirmed_on, discharge.closed_on)
    return min(filter(None, steps), default=date.max)


def keep(discharge: Discharge, act: Act) -> None:
    """Call after a report or a merge. The case never opens after work that was done on it."""
    day = min(_first_word(discharge), _first_step(discharge))
    if day != discharge.filed_on:
        summary = f"The case now runs from {long_date(day)}."
        act.record("discharge.runs_from", summary, former=discharge.filed_on, corrected=day)
        discharge.filed_on = day


def keep_corrected(discharge: Discharge, act: Act, field: str) -> None:
    """The same after a correction, which a step already taken may show to be wrong."""
    word, step = _first_word(discharge), _first_step(discharge)
    if word > step:
        raise Refused(f"{long_date(word)} is after a later step, on {long_date(step)}.", field)
    keep(discharge, act)
    if discharge.merged_into:
        discharge.save()
        with act.also(discharge.merged_into) as (kept, there):
            keep(kept, there)


@official_act(by=STAFF, when=lambda discharge: discharge.state != Discharge.State.MERGED)
def redate(discharge: Discharge, act: Act, *, on: date, reason: str) -> None:
    """The sighting or the call that opened the case moves too. The case keeps its number."""
    act.true_date(on, "on")
    if on == discharge.learned_on == discharge.filed_on:
        raise Refused("That is the date that it has now.", "on")
    discharge.observations.standing().filter(kind=Observation.Kind.SIGHTING).update(observed_on=on)
    for hook in hooks.BEFORE_REDATING:
        hook(discharge, on)
    former, discharge.learned_on = discharge.learned_on, on
    if (first := _first_word(discharge)) < on:
        raise Refused(
            f"A report or a merged case shows that it was known on {long_date(first)}. "
            "If that is wrong, correct the report or undo the merge.",
            "on",
        )
    mind_the_reporter(discharge, act, reason)
    summary = f"Corrected the day that the {discharge.law.town.body} learned of it. {reason}"
    act.record("discharge.redated", summary, former=former, corrected=on)
    keep_corrected(discharge, act, "on")
