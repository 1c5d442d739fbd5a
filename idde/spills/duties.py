"""The two periods of § 266-28, counted afresh whenever what they rest on changes."""

from datetime import date, timedelta

from casework.acts import Act
from casework.deadlines.models import Deadline
from casework.refusals import Refused
from idde.facilities.duties import judge
from idde.spills.models import CONFIRMATION, NOTICE, Spill
from standards.calendar import Period
from standards.wording import long_date, sentence


def keep(spill: Spill, act: Act) -> None:
    """Call after any change."""
    rules, body = spill.law.discharge, spill.law.town.body
    notice, letter = spill.notice, spill.confirmation
    spill.notice_deadline = _counted(
        act,
        spill.notice_deadline,
        NOTICE,
        rules.spills.notice,
        starts_on=None if spill.hazardous else spill.learned_on,
        title=f"Tell the {body} of the spill",
        section=rules.sections.spill_notice,
        basis="The release was known",
    )
    spill.confirmation_deadline = _counted(
        act,
        spill.confirmation_deadline,
        CONFIRMATION,
        rules.spills.confirmation,
        starts_on=notice.given_on if notice and notice.is_oral else None,
        title="Mail a written confirmation of the spill",
        section=rules.sections.spill_confirmation,
        basis=f"The {body} was told",
    )
    for deadline, done_on in (
        (spill.notice_deadline, notice.given_on if notice else None),
        (spill.confirmation_deadline, letter.mailed_on if letter else None),
    ):
        if deadline:
            judge(deadline, done_on, act.today, ended=not spill.is_open)
    # A preview shows only what is still to be done.
    act.outcome.deadlines[:] = [d for d in act.outcome.deadlines if d.status == d.Status.OPEN]


def _counted(
    act: Act,
    standing: Deadline | None,
    kind: str,
    period: Period,
    *,
    starts_on: date | None,
    **words: str,
) -> Deadline | None:
    """The deadline that runs from that day, in place of any that ran from another."""
    if standing and standing.starts_on == starts_on:
        return standing
    if standing:
        standing.close(Deadline.Status.SUPERSEDED if starts_on else Deadline.Status.VOID, act.today)
        if act.case.notices.filter(kind="spill_duties", canceled_on=None).exists():
            act.warn(
                f"“{standing.title}” is no longer due on {long_date(standing.due_on)}. "
                "A letter went out before this change, so send another."
            )
    if not starts_on:
        return None
    party = Deadline.OwedBy.PARTY
    return act.start_deadline(kind, period, starts_on=starts_on, owed_by=party, **words)


def check_order(spill: Spill, field: str) -> None:
    """Nothing can have been done about a release before it was known."""
    too_early = sentence(f"is before it was known, on {spill.learned}")
    for notification in spill.notifications.standing():
        delay = notification.delay
        if notification.given_on < spill.learned_on or (delay and delay.total_seconds() < 0):
            raise Refused(f"{notification}, {too_early}", field)
    steps = [("Containment", spill.contained_on), ("The cleanup", spill.cleaned_on)]
    steps += [("The confirmation", c.mailed_on) for c in spill.confirmations.standing()]
    steps += [("A check of the record", c.checked_on) for c in spill.record_checks.standing()]
    for name, day in steps:
        if day and day < spill.learned_on:
            raise Refused(f"{name}, on {long_date(day)}, {too_early}", field)


def _slow_call(spill: Spill) -> str:
    """How long the call took, if that is worth pointing out. The ordinance sets no figure."""
    call = spill.dispatch_call
    assert call
    if call.delay is None:
        days = (call.given_on - spill.learned_on).days
        return {0: "", 1: "on the day"}.get(days, f"{days} days")
    patience = timedelta(minutes=spill.law.discharge.spills.dispatch_flag_minutes)
    return call.delay_in_words if call.delay > patience else ""


def shortfalls(spill: Spill) -> list[str]:
    """Where the record shows that § 266-28 was not followed."""
    found, body = [], spill.law.town.body
    lapsed = Deadline.Status.LAPSED
    if spill.hazardous and not spill.dispatch_call:
        found.append("No call to emergency dispatch is on record")
    elif spill.hazardous and (delay := _slow_call(spill)):
        found.append(f"Emergency dispatch was called {delay} after it was known")
    if spill.notice_was_late:
        found.append(f"The {body} was told late")
    elif spill.notice_deadline and spill.notice_deadline.status == lapsed:
        found.append(f"The {body} was not told in time")
    if spill.confirmation_was_late:
        found.append("The written confirmation was mailed late")
    elif spill.confirmation_deadline and spill.confirmation_deadline.status == lapsed:
        found.append("No written confirmation has arrived")
    checks = [check for check in spill.record_checks.all() if not check.struck_on]
    if spill.from_business and checks and not checks[-1].seen:
        found.append("The on-site record was not produced")
    return found
