"""Following a notice's demands until each is met."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from casework.remembering import remembered
from idde.citations import deadlines
from idde.citations.models import Citation, Citations, Demand, Demands
from idde.citations.owners import owners_to_copy
from idde.discharges import hooks
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.wording import in_a_row, long_date


def owed(discharge: Discharge) -> Demands:
    return Demand.objects.on(discharge).tasks().owed()


def left_to_party(discharge: Discharge, citation: Citation) -> list[Demand]:
    """The party is no longer pressed for what the Town has since done itself."""
    is_abated = bool(hooks.abated_since(discharge, citation.served_on or citation.signed_on))
    return [demand for demand in citation.owed if not (is_abated and demand.abates)]


def settled(discharge: Discharge) -> Demands:
    return Demand.objects.on(discharge).tasks().settled()


def extendable(discharge: Discharge) -> Citations:
    unmet = Demand.objects.owed().values("citation")
    return discharge.citations.in_force().filter(pk__in=unmet, cure__isnull=False)


@remembered
def _any_owed(discharge: Discharge) -> bool:
    return discharge.is_open and owed(discharge).exists()


def write_news(
    discharge: Discharge, act: Act, title: str, news: str, reason: str, **context: Any
) -> None:
    """A letter that says what has changed, and what is still owed."""
    mind_the_reporter(discharge, act, reason)
    notices = discharge.citations.in_force().in_full()
    act.notify(
        "discharge_notice_news",
        title,
        news,
        copies=owners_to_copy(discharge, act),
        news=news,
        reason=reason,
        unmet=[(c, demands) for c in notices if (demands := left_to_party(discharge, c))],
        **context,
    )


def _still(among: Demands, chosen: Sequence[Demand]) -> list[Demand]:
    found = list(among.filter(pk__in=[demand.pk for demand in chosen]))
    if not chosen:
        raise Refused("Choose at least one demand.", "demands")
    if len(found) < len(chosen):
        raise Refused("One of those demands has been dealt with meanwhile.", "demands")
    return found


def _named(demands: Sequence[Demand]) -> str:
    return in_a_row(f"“{demand}”" for demand in demands)


@official_act(by=Role.REVIEWER, when=_any_owed)
def record_met(
    discharge: Discharge,
    act: Act,
    *,
    demands: Sequence[Demand],
    met_on: date,
    reason: str,
    uploads: Sequence[Upload] = (),
) -> None:
    demands = _still(owed(discharge), demands)
    for demand in demands:
        act.true_date(met_on, "met_on", not_before=demand.citation.signed_on)
        demand.settle(Demand.Outcome.MET, met_on)
    deadlines.keep(discharge, act)
    act.file(uploads, Document.Purpose.PHOTO, dated=met_on)
    news = f"Met as of {long_date(met_on)}: {_named(demands)}."
    act.record("discharge.demands_met", f"{news} {reason}", on=met_on)
    write_news(discharge, act, "Compliance recorded", news, reason)


@official_act(by=Role.DIRECTOR, when=_any_owed)
def drop(discharge: Discharge, act: Act, *, demands: Sequence[Demand], reason: str) -> None:
    demands = _still(owed(discharge), demands)
    for demand in demands:
        demand.settle(Demand.Outcome.DROPPED, act.today)
    deadlines.keep(discharge, act)
    news = f"No longer required: {_named(demands)}."
    act.record("discharge.demands_dropped", f"{news} {reason}")
    write_news(discharge, act, "Notice of violation eased", news, reason)


@official_act(by=Role.DIRECTOR, when=lambda case: case.is_open and settled(case).exists())
def restore(discharge: Discharge, act: Act, *, demands: Sequence[Demand], reason: str) -> None:
    """For a demand that was settled in error."""
    demands = _still(settled(discharge), demands)
    for demand in demands:
        demand.settle("", None)
    deadlines.keep(discharge, act)
    if extendable(discharge).filter(demands__in=demands, cure__due_on__lte=act.today).exists():
        act.warn("The date to comply has come, and the party was told this was settled. Extend it.")
    news = f"Still required, although we wrote otherwise: {_named(demands)}."
    act.record("discharge.demands_restored", f"{news} {reason}")
    write_news(discharge, act, "Correction to our letter", news, reason)


@official_act(by=Role.DIRECTOR, when=lambda case: case.is_open and extendable(case).exists())
def extend(
    discharge: Discharge, act: Act, *, citation: Citation, due_on: date, reason: str
) -> None:
    """The time to appeal does not move."""
    current = extendable(discharge).filter(pk=citation.pk).first()
    if not (current and current.cure):
        raise Refused("That notice no longer has a date to extend.", "citation")
    if act.future_date(due_on, "due_on") <= current.cure.due_on:
        raise Refused(f"Set a day after {long_date(current.cure.due_on)}.", "due_on")
    deadlines.set_cure(act, current, due_on, "More time was given", act.today)
    news = f"The last day to comply with the {current.in_a_sentence}, is now {long_date(due_on)}."
    act.record("discharge.cure_extended", f"{news} {reason}")
    write_news(discharge, act, "More time to comply", news, reason, extended=True)
