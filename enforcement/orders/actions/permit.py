"""Suspending, revoking and reinstating a permit (§§ 266-9D, 266-14F and G)."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Max

from casework.acts import Act, official_act
from casework.documents.models import Upload
from casework.people.models import Role
from enforcement.orders import issuing, warning
from enforcement.orders.actions.ending import retract_one
from enforcement.orders.models import ON_THE_PERMIT, Kind, Order
from enforcement.violations.models import Step, Violation
from permits.construction.models import Permit
from standards.wording import long_date


def may_revoke(violation: Violation) -> bool:
    """Each violation has its own order, even if another has already halted the permit."""
    permit = issuing.permit_of(violation)
    if not (violation.is_open and permit and (permit.is_in_force or permit.is_halted)):
        return False
    return not violation.orders.standing(Kind.REVOCATION).exists()


def may_suspend(violation: Violation) -> bool:
    return may_revoke(violation) and not violation.orders.standing(Kind.SUSPENSION).exists()


@official_act(by=Role.DIRECTOR, when=may_revoke)
def give_notice(violation: Violation, act: Act, *, grounds: str, not_before: date) -> None:
    """The written notification that must come first. It replaces any earlier one."""
    issuing.refuse_if_held(violation, Kind.INTENT)
    act.future_date(not_before, "not_before")
    for earlier in violation.orders.standing(Kind.INTENT):
        issuing.end(earlier, act, Order.Ending.RETRACTED, "A new notice replaces it.")
    order = Order(violation=violation, kind=Kind.INTENT, issued_on=act.today, grounds=grounds)
    order.not_before = not_before
    summary = f"We may suspend or revoke the permit on or after {long_date(not_before)}."
    order.letter = issuing.write(order, act, "intent", order.title, summary)
    order.save()
    act.record(Kind.INTENT.code, f"{order.title} ({order.section}). {grounds}")


@official_act(by=Role.DIRECTOR, when=may_suspend)
def suspend(
    violation: Violation,
    act: Act,
    *,
    grounds: str,
    release_terms: str,
    uploads: Sequence[Upload] = (),
) -> None:
    order = _after_notice(violation, act, Kind.SUSPENSION, grounds)
    order.release_terms = release_terms
    issuing.issue(order, act, "Your permit is suspended. No work may be done under it.", uploads)


@official_act(by=Role.DIRECTOR, when=may_revoke)
def revoke(violation: Violation, act: Act, *, grounds: str, uploads: Sequence[Upload] = ()) -> None:
    """A suspension stands beneath it, and governs again if the revocation alone is reversed."""
    order = _after_notice(violation, act, Kind.REVOCATION, grounds)
    issuing.issue(order, act, "Your permit is revoked. No work may be done under it.", uploads)


def _after_notice(violation: Violation, act: Act, kind: Kind, grounds: str) -> Order:
    issuing.refuse_if_held(violation, kind)
    notified_on = warning.served_on(violation, act.today)
    if violation.ended_on:
        act.warn(f"The record shows that the violation ended on {long_date(violation.ended_on)}.")
    running = Step.objects.owed().filter(
        citation__violation=violation, deadline__due_on__gte=act.today
    )
    if last_day := running.aggregate(last=Max("deadline__due_on"))["last"]:
        act.warn(f"The notice of violation gives them until {long_date(last_day)}, to correct it.")
    return Order(
        violation=violation,
        kind=kind,
        issued_on=act.today,
        grounds=grounds,
        notified_on=notified_on,
    )


@official_act(by=Role.DIRECTOR, when=lambda v: v.orders.standing(*ON_THE_PERMIT).exists())
def reinstate(violation: Violation, act: Act, *, reason: str) -> None:
    """Retract this violation's suspension and revocation. Another violation's still stand."""
    for order in violation.orders.standing(*ON_THE_PERMIT):
        retract_one(order, act, reason)
    for spent in violation.orders.standing(Kind.INTENT):
        issuing.end(spent, act, Order.Ending.RETRACTED, "The permit was reinstated.")
    if (permit := issuing.permit_of(violation)) and not permit.is_in_force:
        why = ", under another violation's order" if permit.is_halted else ""
        act.warn(f"Permit {permit.number} is still {permit.state_label.lower()}{why}.")


@official_act(by=Role.DIRECTOR, when=lambda permit: bool(permit.older_halt))
def retract_older_order(permit: Permit, act: Act, *, reason: str) -> None:
    """Retract the order that halted a permit before its import. Any later order still stands."""
    permit.older_halt = ""
    summary = f"The order from before the permit was imported is retracted. {reason}"
    act.record("permit.older_order_retracted", summary)
    issuing.follow_orders(permit, act)
    act.notify("older_order_retracted", "Order retracted", summary, reason=reason)
