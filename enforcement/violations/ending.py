"""A violation's first and last days, and how its case ends."""

from datetime import date

from casework.acts import Act, can, official_act
from casework.decisions.models import Decision, Verdict
from casework.notices import certified, service
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.violations import citing, hooks, opening, remedying
from enforcement.violations.investigating import is_open, mind_the_complainant
from enforcement.violations.models import Step, Violation
from standards.wording import long_date


def _span(violation: Violation) -> str:
    last = f"to {long_date(violation.ended_on)}" if violation.ended_on else "and continuing"
    return f"from {long_date(violation.began_on)}, {last}"


def _end_steps(violation: Violation, on: date) -> list[Step]:
    for step in (ended := list(violation.steps.owed())):
        step.settle(Step.Outcome.ENDED, on)
    return ended


def _revive_steps(violation: Violation, act: Act) -> list[Step]:
    """But not those of a notice that the board reversed."""
    ended = violation.steps.filter(outcome=Step.Outcome.ENDED)
    reversed_ = Decision.OnAppeal.REVERSED
    return remedying.revive(act, ended.exclude(citation__decision__on_appeal=reversed_))


def _tell(violation: Violation, act: Act, title: str, reason: str) -> None:
    """Someone who never heard of the investigation is not told of its end."""
    mind_the_complainant(violation, act, reason)
    if violation.known_on:
        summary, owed = f"Please read the letter: {title.lower()}.", list(violation.steps.owed())
        act.notify("violation_standing", title, summary, reason=reason, owed=owed)


@official_act(by=Role.REVIEWER, when=is_open)
def set_days(
    violation: Violation, act: Act, *, began_on: date, ended_on: date | None, reason: str
) -> None:
    """Each day from the first to the last is an offense (§ 266-14I). With no last, it goes on."""
    if (began_on, ended_on) == (violation.began_on, violation.ended_on):
        raise Refused("Those are the dates already on record.")
    was, had_ended = _span(violation), violation.ended_on is not None
    violation.began_on = act.true_date(began_on, "began_on")
    if violation.initiated_on and began_on < violation.initiated_on:
        raise Refused(
            f"The activity is on record as begun on {long_date(violation.initiated_on)}. Correct "
            "that first, with the description.",
            "began_on",
        )
    title = "The dates of the violation are corrected"
    if ended_on:
        opening.refuse_if_a_notice_waits(violation)
        violation.end(act.true_date(ended_on, "ended_on", not_before=began_on))
        if ended := _end_steps(violation, ended_on):
            act.warn(f"This ends the steps that were not verified: {len(ended)} in all.")
        title = title if had_ended else "The violation has ended"
    elif had_ended:
        violation.resume()
        _revive_steps(violation, act)
        title = "The violation continues"
    act.record(
        "violation.days",
        f"Found to have existed {_span(violation)}. The record had it {was}. {reason}",
        began_on=began_on,
        ended_on=ended_on,
    )
    hooks.changed(violation, act)
    _tell(violation, act, title, reason)


@official_act(by=Role.REVIEWER, when=is_open)
def describe(
    violation: Violation,
    act: Act,
    *,
    title: str,
    address: str,
    nature: str,
    initiated_on: date | None,
    reason: str,
) -> None:
    """Correct what was entered on opening. A notice keeps the words that it was signed with."""
    new = {"title": title, "address": address, "nature": nature, "initiated_on": initiated_on}
    was = {name: getattr(violation, name) for name in new}
    if new == was:
        raise Refused("Nothing differs from the entry as it stands.")
    violation.title, violation.address, violation.nature = title, address, nature
    opening.set_initiation(violation, act, initiated_on)
    mind_the_complainant(violation, act, title, nature)
    violation.reindex()
    # For staff only, since what is being taken out may be a complainant's name.
    summary = f"Corrected the description. {reason}"
    act.record("violation.described", summary, staff_only=True, former=was, corrected=new)


def obstacles(violation: Violation) -> list[str]:
    return list(filter(None, (check(violation) for check in hooks.BEFORE_CLOSING)))


def _check_nothing_is_left(violation: Violation) -> None:
    opening.refuse_if_a_notice_waits(violation)
    if left := obstacles(violation):
        raise Refused(" ".join(left))


def _stop_chasing_letters(violation: Violation, act: Act) -> None:
    letters = certified.on(violation)
    letters.come_back().update(followed_up_on=act.today)
    for delivery in letters.unmailed():
        service.cancel(delivery.notice, act.today)
        act.warn(f"The unmailed certified letter to {delivery.name} is canceled.")


@official_act(by=Role.DIRECTOR, when=can(Violation.close))
def close(violation: Violation, act: Act, *, reason: str) -> None:
    """It happened, it is over, and the Town wants nothing more."""
    _check_nothing_is_left(violation)
    violation.close(act.today, reason)
    _stop_chasing_letters(violation, act)
    act.record("violation.closed", f"Closed. {reason}")
    hooks.changed(violation, act)
    _tell(violation, act, "The violation is closed", reason)


def _dismiss(violation: Violation, act: Act, on: date, reason: str) -> None:
    violation.dismiss(on, reason)
    _end_steps(violation, on)
    _stop_chasing_letters(violation, act)
    act.record("violation.dismissed", f"Dismissed. {reason}", on=on)
    hooks.changed(violation, act)


@official_act(by=Role.DIRECTOR, when=is_open)
def dismiss(violation: Violation, act: Act, *, reason: str) -> None:
    """There was no violation, or the Town withdraws the charge."""
    _check_nothing_is_left(violation)
    if stay := violation.stay:
        act.warn(f"{stay} is pending. Tell the clerk, since there may be nothing left to hear.")
    _dismiss(violation, act, act.today, reason)
    _tell(violation, act, "The violation is dismissed", reason)


@official_act(by=Role.DIRECTOR, when=can(Violation.reopen))
def reopen(violation: Violation, act: Act, *, reason: str) -> None:
    if violation.decisions.filter(code=hooks.NOTICE, on_appeal=Decision.OnAppeal.REVERSED):
        act.warn(
            f"The {violation.law.appeals.body} reversed its notice. Reopen it only if a court has "
            "set that aside. For new conduct, open a new violation."
        )
    violation.reopen()
    if violation.is_continuing:
        _revive_steps(violation, act)
    act.record("violation.reopened", f"Reopened. {reason}")
    hooks.changed(violation, act)
    _tell(violation, act, "The violation is reopened", reason)


def on_verdict(violation: Violation, act: Act, decision: Decision, verdict: Verdict) -> bool:
    """A reversal dismisses it whatever is pending. Anything else is the Director's to carry out."""
    if verdict.outcome != Decision.OnAppeal.REVERSED:
        return False
    if violation.state != Violation.State.DISMISSED:
        citing.withdraw_unmailed(violation, act)
        reason = f"The {decision.appeal_body} reversed the notice in {verdict.appeal.number}."
        _dismiss(violation, act, verdict.filed_on, reason)
        _tell(violation, act, "The violation is dismissed", reason)
    return True
