"""Emergency suspension of access (§ 266-23). It needs no notice, and no petition holds it."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from idde.access import letters, standing
from idde.access.models import Suspension
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.wording import long_date


def may_be_suspended(discharge: Discharge) -> bool:
    """A threat is enough, so no violation need have been found."""
    return discharge.is_open and discharge.has_addressee and not standing.is_suspended(discharge)


@official_act(by=Role.DIRECTOR, when=may_be_suspended)
def suspend(
    discharge: Discharge,
    act: Act,
    *,
    dangers: Sequence[str],
    grounds: str,
    terms: str,
    release_terms: str,
    is_threatened: bool = False,
    ordered_on: date | None = None,
    told: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    """It binds at once. An order first given orally binds from then, and the letter confirms it."""
    if not dangers:
        raise Refused("Say what is in imminent and substantial danger.", "dangers")
    on = act.true_date(ordered_on or act.today, "ordered_on")
    if on < act.today and not told:
        raise Refused("Only an oral order can bear an earlier date. Say how it was given.", "told")
    if discharge.filed_on and on < discharge.filed_on:
        act.warn(f"That is before this case was opened, on {long_date(discharge.filed_on)}.")
    if discharge.state == Discharge.State.REPORTED:
        discharge.investigate()
    mind_the_reporter(discharge, act, grounds, terms, release_terms)
    order = discharge.suspensions.create(
        ordered_on=on,
        told=told,
        is_threatened=is_threatened,
        dangers=list(dangers),
        grounds=grounds,
        terms=terms,
        release_terms=release_terms,
    )
    order.documents.set(act.file(uploads, Document.Purpose.EVIDENCE))
    order.letter = letters.write(
        discharge,
        act,
        letters.SUSPENSION,
        "Emergency order suspending access to the storm sewer",
        f"Your access to the storm sewer is suspended. You must stop now: {terms}",
        order=order,
    )
    order.save()
    section = discharge.law.discharge.sections.suspension
    text = f"Suspended access to the storm sewer, for the danger to {order.endangered} ({section})."
    act.record("access.suspended", f"{text} {grounds}", on=on, terms=terms, told=told)
    if discharge.by_mail and not told:
        act.warn("The order binds now, but its letter is on paper. Hand it over today.")


@official_act(
    by=Role.REVIEWER, when=lambda case: standing.is_suspended(case) and not standing.disobeyed(case)
)
def record_disobedience(
    discharge: Discharge, act: Act, *, on: date, findings: str, uploads: Sequence[Upload] = ()
) -> None:
    """The Town may then take the steps that are needed to prevent or minimize the harm."""
    order = discharge.suspensions.in_force().get()
    order.disobeyed_on = act.true_date(on, "on", not_before=order.ordered_on)
    order.disobedience = findings
    order.save()
    order.documents.add(*act.file(uploads, Document.Purpose.EVIDENCE, dated=on))
    was_served = order.letter and order.letter.deliveries.filter(served_on__lte=on).exists()
    if not (order.told or was_served):
        act.warn("The record does not show that they had been given the order by then.")
    mind_the_reporter(discharge, act, findings)
    text = f"Found that {order}, was not obeyed. {findings}"
    act.record("access.disobeyed", text, on=on)
    act.email_staff("A suspension order was not obeyed", text, urgent=True)


@official_act(by=Role.DIRECTOR, when=standing.is_suspended)
def lift(discharge: Discharge, act: Act, *, reason: str) -> None:
    order = discharge.suspensions.in_force().get()
    order.ended_on, order.ending, order.ended_because = act.today, Suspension.Ending.LIFTED, reason
    order.save()
    mind_the_reporter(discharge, act, reason)
    act.record("access.lifted", f"Lifted {order}. {reason}")
    title, summary = "Suspension of access lifted", "The suspension order is lifted."
    letters.write(discharge, act, letters.LIFTING, title, summary, order=order)
